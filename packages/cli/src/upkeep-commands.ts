import { InvalidArgumentError, Option } from 'commander';
import {
  allProjectsFlag,
  changeFlags,
  commonFlags,
  memoryRootFlag,
  moment,
  onlyHereFlag,
  path,
  repeatable,
  wholeNumber,
} from './flags.ts';
import { type CommandSpec, DIR, type GroupSpec } from './program.ts';
import { setting } from './repeats.ts';

const GLOB = "tried on a file's name, an entry's words and its heading";

const withoutAgent = () => commonFlags().filter(({ long }) => long !== '--agent');
const storeFlags = () => [
  repeatable('--agent <name>', 'only the store of this agent or subagent, or shared or team'),
  ...withoutAgent(),
];

/** A date stands for the end of that day. As in the log, a time is in UTC unless it says otherwise. */
function endOf(value: string): Date {
  const [, day, time, zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::[\d.]+)?)(Z|[+-]\d\d:\d\d)?)?$/.exec(value) ?? [];
  const start = moment(day ?? value);
  const end = new Date(`${day}T${`${time ?? '23:59'}${time && time.length > 5 ? '' : ':59.999'}`}${zone}`);
  if (day && Number.isNaN(end.getTime())) throw new InvalidArgumentError('Write a time as 2026-01-31T14:30.');
  return day ? end : start;
}

const fromMemory =
  (name: 'move' | 'share' | 'pin' | 'forget' | 'restore'): CommandSpec['load'] =>
  async () => ({
    run: (await import('./commands/memory-change.ts'))[name],
  });
const fromAgent =
  (name: 'add' | 'rename' | 'retire'): CommandSpec['load'] =>
  async () => ({
    run: (await import('./commands/agent.ts'))[name],
  });

export const MEMORY: GroupSpec = {
  name: 'memory',
  description: 'list, search, tidy, correct and restore memories',
  examples: ['list --demo', 'tidy --dry-run'],
  byDefault: 'browse',
  commands: [
    {
      name: 'list',
      description: 'show each memory with its owner, type and age, and how full each index is',
      flags: () => [...storeFlags(), allProjectsFlag()],
      examples: ['--demo --agent forge'],
      load: () => import('./commands/memory-list.ts'),
    },
    {
      name: 'search',
      description: 'find who knows about something, in all stores',
      operands: { '<words...>': 'in any language; a last one that starts with / or . names the directory' },
      flags: () => [
        ...storeFlags(),
        allProjectsFlag(),
        setting(new Option('--limit <n>', 'how many to show (default: 20)').argParser(wholeNumber(1))),
      ],
      examples: ['deploy staging --demo --limit 5'],
      load: () => import('./commands/memory-search.ts'),
    },
    {
      name: 'recall',
      description: 'give an agent the memories that bear on each prompt and do not load',
      operands: { '[words...]': 'a prompt to try; a last one that starts with / or . names the directory' },
      flags: () => [
        ...changeFlags(),
        ...commonFlags(),
        new Option('--auto', 'add the hook that does so with each prompt'),
        new Option('--no-auto', 'take it away'),
      ],
      examples: ['--auto --demo --yes', 'when do we deploy --demo --agent forge'],
      load: () => import('./commands/memory-recall.ts'),
    },
    {
      name: 'edit',
      description: 'correct a memory in your editor, and keep its index line true',
      operands: { '<glob>': GLOB, ...DIR },
      flags: () => [...changeFlags(), ...storeFlags()],
      examples: ['deploy-pipeline-14.md --demo'],
      load: () => import('./commands/memory-edit.ts'),
    },
    {
      name: 'forget',
      description: 'take wrong memories out of every index, search and recall; restore brings them back',
      operands: { '<glob>': GLOB, ...DIR },
      flags: () => [...changeFlags(), ...storeFlags()],
      examples: ["'deploy-*' --demo --yes"],
      load: fromMemory('forget'),
    },
    {
      name: 'move',
      description: 'hand memories over to another agent, with their links',
      operands: { '<glob>': GLOB, ...DIR },
      flags: () => [
        ...changeFlags(),
        ...storeFlags(),
        new Option('--to <agent>', 'the agent or subagent that gets them').makeOptionMandatory(),
        onlyHereFlag(),
      ],
      examples: ["'deploy-*' --to atlas --demo --yes"],
      load: fromMemory('move'),
    },
    {
      name: 'share',
      description: 'keep memories once, in a store that every agent gets',
      operands: { '[glob]': `${GLOB}; without one, only deliver that store`, ...DIR },
      flags: () => [
        ...changeFlags(),
        ...storeFlags(),
        new Option('--team', 'share through .claude/memory/ in the repo, with all who can read it'),
        onlyHereFlag(),
      ],
      examples: ["'deploy-*' --demo --yes", '--team --dry-run'],
      load: fromMemory('share'),
    },
    {
      name: 'pin',
      description: 'make entries standing, so that they are the last to be folded',
      operands: { '<glob>': GLOB, ...DIR },
      flags: () => [...changeFlags(), ...storeFlags(), new Option('--remove', 'take the pin away')],
      examples: ["'deploy-*' --demo --yes"],
      load: fromMemory('pin'),
    },
    {
      name: 'tidy',
      description: 'make room in full indexes and mend their links, deleting nothing',
      flags: () => [
        ...changeFlags(),
        ...storeFlags(),
        allProjectsFlag(),
        new Option('--plan-out <file>', 'write what needs judgement to a file that you can edit').argParser(
          path,
        ),
        new Option('--plan <file>', 'apply the verdicts in such a file').argParser(path),
      ],
      examples: ['--demo --yes'],
      load: () => import('./commands/memory-tidy.ts'),
    },
    {
      name: 'log',
      description: 'show when each memory was added, changed or deleted, and on which machine',
      operands: { '[glob]': GLOB, ...DIR },
      flags: storeFlags,
      examples: ["'deploy-*' --demo"],
      load: () => import('./commands/memory-log.ts'),
    },
    {
      name: 'restore',
      description: "bring memories back, if they were forgotten, or from sync's history or a transcript",
      operands: { '<glob>': GLOB, ...DIR },
      flags: () => [
        ...changeFlags(),
        ...storeFlags(),
        new Option('--at <when>', 'as they were then: a date, a time or a span such as 3d').argParser(endOf),
      ],
      examples: ["'deploy-*' --demo --yes"],
      load: fromMemory('restore'),
    },
    {
      name: 'browse',
      description: 'search, correct, move, pin and tidy on a terminal, and list elsewhere (the default)',
      flags: storeFlags,
      examples: ['--demo'],
      load: async () => ({ run: (await import('./commands/memory-list.ts')).browse }),
    },
  ],
};

export const AGENT: GroupSpec = {
  name: 'agent',
  description: 'add, rename and retire agents, each with its memory',
  examples: ['add scribe --demo --yes'],
  commands: [
    {
      name: 'add',
      description: 'make an agent that has its own store from its first session',
      operands: { '<name>': 'also the name of its directory', ...DIR },
      flags: () => [
        ...changeFlags(),
        ...withoutAgent(),
        new Option('--like <agent>', "start with this agent's or subagent's set-up, and none of its memory"),
        memoryRootFlag(),
      ],
      examples: ['scribe --like forge --demo --yes'],
      load: fromAgent('add'),
    },
    {
      name: 'rename',
      description: 'rename an agent or a subagent, which keeps its memory',
      operands: { '<name>': 'the present one', '<new name>': 'also for its directory or definition', ...DIR },
      flags: () => [...changeFlags(), ...withoutAgent()],
      examples: ['forge smith --demo --yes'],
      load: fromAgent('rename'),
    },
    {
      name: 'retire',
      description: 'archive an agent or a subagent with its store, or hand its memories over',
      operands: { '<name>': 'or the store of one that has gone', ...DIR },
      flags: () => [
        ...changeFlags(),
        ...withoutAgent(),
        new Option('--to <agent>', 'the agent or subagent that takes over its memories'),
        onlyHereFlag(),
      ],
      examples: ['forge --to atlas --demo --yes'],
      load: fromAgent('retire'),
    },
  ],
};

export const SYNC: CommandSpec = {
  name: 'sync',
  description: 'keep a history of private memory, and merge it with other machines through git',
  flags: () => [
    ...changeFlags(),
    ...withoutAgent(),
    allProjectsFlag(),
    new Option('--remote <url>', 'a private git repository, remembered on this machine (or MEMFLEET_REMOTE)'),
    new Option('--fleet <name>', 'the fleet to join or start in the remote (default: found by origin)'),
    new Option('--allow-project-remote', "allow the project's own repository, which may be public"),
    new Option('--purge', 'also mask the credentials in all of the history, here and in the remote'),
    new Option('--deletions <answer>', 'what to do if many memories were deleted here by no command').choices(
      ['send', 'restore'],
    ),
    repeatable('--user-store <subagent>', 'also sync this store, which all projects share'),
    new Option('--no-user-store', 'stop syncing such stores'),
    onlyHereFlag(),
    new Option('--auto', 'also sync when a session starts and ends'),
    new Option('--no-auto', 'stop doing so'),
    new Option('--background').hideHelp(),
  ],
  examples: ['--demo --yes', '--dry-run'],
  load: () => import('./commands/sync.ts'),
};

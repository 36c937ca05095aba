import {
  changeFlags,
  commonFlags,
  coreFlags,
  distillFlags,
  initFlags,
  memoryRootFlag,
  migrateFlags,
  onlyHereFlag,
  pointerFlags,
  probeFlags,
  reportFlags,
  slimFlags,
  splitFlags,
  undoFlags,
} from './flags.ts';
import { LINT } from './lint-command.ts';
import { type CommandSpec, DIR, type GroupSpec } from './program.ts';
import { AGENT, MEMORY, SYNC } from './upkeep-commands.ts';

export const COMMANDS: (CommandSpec | GroupSpec)[] = [
  {
    name: 'slim',
    description: 'give each subagent a cached brief, in place of all the instructions',
    flags: () => [...changeFlags(), ...commonFlags(), ...slimFlags()],
    examples: ['--demo --dry-run', "--demo --to 'Data model=builder' --yes"],
    load: () => import('./commands/slim.ts'),
  },
  {
    name: 'migrate',
    description: 'give each agent its own memory, and keep its persona from its subagents',
    flags: () => [
      ...changeFlags(),
      ...commonFlags(),
      ...migrateFlags(),
      ...splitFlags(),
      ...pointerFlags(),
      ...distillFlags(),
    ],
    examples: ['--demo --yes', '--dry-run --diff'],
    load: () => import('./commands/migrate.ts'),
  },
  {
    name: 'split',
    description: 'give each agent its own memory store, and move each memory to its owner',
    flags: () => [...changeFlags(), ...commonFlags(), ...splitFlags(), onlyHereFlag()],
    examples: ['--demo --dry-run', "--demo --assign 'deploy-*=forge' --accept-suggestions --yes"],
    load: () => import('./commands/split.ts'),
  },
  {
    name: 'pointers',
    description: 'replace persona and memory imports with plain paths',
    flags: () => [...changeFlags(), ...commonFlags(), ...pointerFlags()],
    examples: ['--demo --dry-run --diff'],
    load: () => import('./commands/pointers.ts'),
  },
  {
    name: 'distill',
    description: 'give personas to the main thread only, whole or cut to a budget',
    flags: () => [...changeFlags(), ...commonFlags(), ...distillFlags()],
    examples: ['--demo --dry-run --budget 6000'],
    load: () => import('./commands/distill.ts'),
  },
  {
    name: 'port',
    description: 'turn OpenClaw workspaces into Claude Code agents',
    operands: {
      '[openclaw dir]': '~/.openclaw, or one workspace',
      '[dir]': 'where agents/ goes (default: the current directory)',
    },
    flags: () => [...changeFlags(), ...commonFlags(), memoryRootFlag(), ...coreFlags()],
    examples: ['--demo --yes'],
    load: () => import('./commands/port.ts'),
  },
  MEMORY,
  AGENT,
  SYNC,
  { ...LINT, load: () => import('./commands/lint.ts') },
  {
    name: 'report',
    description: 'show what every agent and subagent is given, and what it costs',
    flags: () => [...commonFlags(['text', 'json', 'markdown', 'html']), ...reportFlags()],
    examples: ['--demo', '--demo --usage --since 2w', '--demo --show subagent --agent atlas'],
    load: () => import('./commands/report.ts'),
  },
  {
    name: 'probe',
    description: 'check that your own client really sends what report shows',
    flags: () => [...commonFlags(), ...probeFlags()],
    examples: ['--demo --yes'],
    load: () => import('./commands/probe.ts'),
  },
  {
    name: 'init',
    description: 'write a config, and set up the Claude Code plugin or a GitHub workflow',
    flags: () => [...changeFlags(), ...commonFlags(), ...initFlags()],
    examples: ['--demo --plugin --yes', '--demo --package github:you/memfleet --yes'],
    load: () => import('./commands/init.ts'),
  },
  {
    name: 'eject',
    description: 'take memfleet out of the project, and leave each agent its persona and its memories',
    // Agents share scripts, briefs and stores, so they all leave together.
    flags: () => [...changeFlags(), ...commonFlags().filter(({ long }) => long !== '--agent')],
    examples: ['--demo --dry-run --diff'],
    load: () => import('./commands/eject.ts'),
  },
  {
    name: 'undo',
    description: 'take back your last change, or an earlier one',
    operands: {
      '[n]': 'the number of a change in --list (default: your newest)',
      ...DIR,
    },
    flags: () => [...changeFlags(), ...commonFlags(), ...undoFlags()],
    examples: ['--list', '--demo --merge-back --yes', '1 --demo --dry-run'],
    load: () => import('./commands/undo.ts'),
  },
];

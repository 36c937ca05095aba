import { basename, resolve } from 'node:path';
import { BASELINE_NAME } from '@memfleet/base/files';
import { InvalidArgumentError, Option } from 'commander';
import { setting } from './repeats.ts';

export interface CommonFlags {
  demo?: boolean;
  demoIsProject?: boolean;
  agent?: string[];
  format: string;
  bare?: boolean;
  allProjects?: boolean;
}

export interface ChangeFlags extends CommonFlags {
  yes?: boolean;
  dryRun?: boolean;
  diff?: boolean;
  onlyHere?: boolean;
}

export const repeatable = (flags: string, description: string, parse = (value: string) => value) =>
  new Option(flags, `${description} (repeatable)`).argParser((value, earlier: string[] | false = []) => {
    if (value === '') throw new InvalidArgumentError('It cannot be empty.');
    return [...(earlier || []), parse(value)];
  });

export const wholeNumber = (least: number) => (value: string) => {
  if (/^\d{1,9}$/.test(value) && Number(value) >= least) return Number(value);
  throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
};

/** From the caller's directory. A `~/` that the shell did not expand is left for the planner. */
export const path = (value: string) => (value.startsWith('~/') ? value : resolve(value));

export const commonFlags = (formats = ['text', 'json']) => [
  repeatable('--agent <name>', 'only this agent'),
  setting(new Option('--format <format>', 'how to print the result').choices(formats).default('text')),
  new Option('--demo', 'use a generated sample fleet in a temp dir, or reopen one that [dir] names'),
];

export const changeFlags = () => [
  new Option('-y, --yes', 'apply the plan without asking'),
  new Option('--dry-run', 'only show the plan'),
  new Option('--diff', 'show every line that changes'),
];

/** The flags, of any command, that concern one project. */
const OF_ONE_PROJECT = [
  ...['agent', 'demo', 'plan', 'planOut', 'baseline', 'writeBaseline', 'fix', 'explain'],
  ...['fleet', 'allowProjectRemote', 'purge', 'deletions', 'userStore', 'onlyHere'],
];

export const allProjectsFlag = () =>
  new Option('--all-projects', 'every project that Claude Code has a store for on this machine').conflicts(
    OF_ONE_PROJECT,
  );

export const onlyHereFlag = () =>
  new Option(
    '--only-here',
    'go on although agents in another checkout on this machine lose or gain memories',
  );

const pairs =
  (howToWriteIt: string) =>
  (value: string, earlier: Record<string, string> = {}): Record<string, string> => {
    const [, left, right] = /^(.+)=([^=]+)$/s.exec(value) ?? [];
    if (!left || !right) throw new InvalidArgumentError(`Write it as ${howToWriteIt}.`);
    return { ...earlier, [left]: right };
  };

export const migrateFlags = () => [
  new Option('--no-wizard', 'on a terminal, show the plan and ask, in place of the wizard'),
  new Option('--slim', 'also give subagents briefs, as `slim` does'),
  ...placingFlags().map((flag) => flag.implies({ slim: true })),
  repeatable('--add-agent <dir>', 'count this directory, from the root of the repo, as an agent'),
  new Option('--rename <old=new>', 'give an agent another name (repeatable)').argParser(
    pairs('<old name>=<new name>'),
  ),
  setting(
    new Option('--layout <layout>', 'what a directory with a settings.json beside its CLAUDE.md is').choices([
      'launch-dir',
      'config-dir',
    ]),
  ),
];

export const memoryRootFlag = () =>
  setting(new Option('--memory-root <dir>', "where the agents' new stores go").argParser(path));

export const splitFlags = () => [
  new Option(
    '--assign <glob=agent>',
    'give matching memories to an agent, to a,b or to all (repeatable)',
  ).argParser(pairs('<glob>=<agent>, with several agents as a,b or all')),
  new Option('--plan-out <file>', 'write the owners to a file that you can edit').argParser(path),
  new Option('--plan <file>', 'take the owners from such a file').argParser(path),
  new Option('--accept-suggestions', 'follow the suggested owners that are confident'),
  setting(
    new Option(
      '--unassigned <copy|keep|shared|agent>',
      'what becomes of memories with no owner (default: copy)',
    ),
  ),
  new Option('--shared', 'keep standing and unowned memories once, in a store that every agent gets'),
  repeatable('--from <dir>', 'also copy the memories of another store to their owners', path),
  new Option('--empty-from', 'move them instead, if nothing else uses that store'),
  repeatable('--keep-store <agent>', 'if split asks whose a store is: this agent keeps it'),
  repeatable('--new-store <agent>', 'if split asks whose a store is: this agent gets a new one'),
  new Option(
    '--former-store <dir=agent>',
    "if split asks whose a store was: this agent's, or none (repeatable)",
  ).argParser(pairs('<dir>=<agent> or <dir>=none')),
  repeatable(
    '--merge-subagent <name>',
    "merge a subagent's stores in several launch dirs into one, with memory: user",
  ),
  new Option('--compact', 'fold old and unread entries out of an index that is full, as `memory tidy` does'),
  new Option('--main-only', 'take memory away from subagents'),
  memoryRootFlag(),
  new Option('--local', 'write settings.local.json in place of settings.json'),
];

export const pointerFlags = () => [
  repeatable('--only <glob>', 'rewrite only the imports of these files'),
  repeatable('--move <glob>', 'also rewrite the imports of these files, or move this inline section'),
  repeatable('--keep <glob>', 'leave the imports of these files, or this inline section'),
  new Option('--inline', 'also move persona sections that are written into a CLAUDE.md'),
  repeatable('--section <heading>', 'with --inline, move the sections of this heading too').implies({
    inline: true,
  }),
  new Option('--all', 'rewrite the imports of conventions too'),
];

export const coreFlags = () => [
  setting(new Option('--budget <chars>', 'the size of a core (default: 9500)').argParser(wholeNumber(1_000))),
  new Option('--full', 'deliver every line, over as many hooks as it takes').conflicts('budget'),
];

export const distillFlags = () => [
  ...coreFlags(),
  repeatable(
    '--include <path>',
    'also deliver this file or glob, which a CLAUDE.md only asks the agent to read',
  ),
  repeatable('--pin <passage>', 'always put the passages with this text or id in the core'),
  repeatable('--drop <passage>', 'leave the passages with this text or id out of the core'),
  new Option('--force', 'replace a core that was edited by hand'),
  setting(
    new Option(
      '--via <channel>',
      'how the main thread gets its own text (default: as before, at first hook)',
    ).choices(['hook', 'style']),
  ),
];

/** A heading and a glob may both hold a `=`, and a list of subagents has none. */
const sectionPlaces = (value: string, earlier: Record<string, string> = {}): Record<string, string> => {
  const [, section, place] = /^(.+?)=(paths:.+|[^=]+)$/s.exec(value) ?? [];
  if (!section || !place)
    throw new InvalidArgumentError(
      'Write it as <section>=<subagents>, =main, =keep, =auto, =demand or =paths:<glob>.',
    );
  return { ...earlier, [section]: place };
};

const droppedParts = (value: string, earlier: { subagent: string; part: string }[] = []) => {
  const [, subagent, part] = /^([^=]+)=(.+)$/s.exec(value) ?? [];
  if (subagent && part) return [...earlier, { subagent, part }];
  throw new InvalidArgumentError('Write it as <subagent>=skills, =agents, =memory or =mcp:<server>.');
};

/** The flags of `slim` that `migrate` takes too. */
const placingFlags = () => [
  new Option(
    '--to <section=place>',
    'who gets a section: reviewer,tester or main, keep, auto; or move it: demand, paths:<glob> (repeatable)',
  ).argParser(sectionPlaces),
  repeatable('--omit <subagent>', 'give this subagent only the sections with hard rules'),
  new Option('--on-demand', 'also make the instructions themselves smaller, with pointers and scoped rules'),
];

export const slimFlags = () => [
  setting(
    new Option(
      '--budget <chars>',
      'act once subagents inherit more than this (default: lint.inheritedBudget, 10000)',
    ).argParser(wholeNumber(1)),
  ),
  new Option('--only <subagents>', 'from now on, brief only these: reviewer,tester (repeatable)').argParser(
    (value, earlier: string[] = []) => [...earlier, ...value.split(',').map((name) => name.trim())],
  ),
  new Option('--all', 'brief every subagent, spawned or not, and take back --only and --omit').conflicts(
    'only',
  ),
  repeatable('--keep <section>', 'give this section to every subagent'),
  ...placingFlags(),
  new Option(
    '--drop <subagent=part>',
    'take away skills, agents, memory or mcp:<server> (repeatable)',
  ).argParser(droppedParts),
  new Option('--plan-out <file>', 'write who gets each section to a file that you can edit').argParser(path),
  new Option('--plan <file>', 'take that from such a file').argParser(path),
];

const startFlags = () => [
  new Option('--subagent <type>', 'the type of subagent (default: general-purpose)'),
  new Option('--bare', 'as if claude were started with --bare'),
];

const clientFlag = (purpose: string, conflicts: string[]) =>
  setting(new Option('--client <name>', `${purpose}, such as codex or gemini`).conflicts(conflicts));

const program = (value: string) => (basename(value) === value ? value : resolve(value));

const UNIT_MS = { h: 3_600_000, d: 86_400_000, w: 7 * 86_400_000 };

export function moment(value: string): Date {
  const [, count, unit] = /^(\d{1,4})([hdw])$/.exec(value) ?? [];
  if (unit) return new Date(Date.now() - Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS]);
  const date = new Date(value);
  // `Date` takes February 30 for a day in March.
  if (/^\d{4}-\d\d-\d\d$/.test(value) && date.toJSON()?.startsWith(value)) return date;
  throw new InvalidArgumentError('Give a span such as 12h, 30d or 2w, or a date such as 2026-01-31.');
}

export const reportFlags = () => [
  new Option('--usage', 'give what the sessions really cost, from their transcripts').conflicts([
    'show',
    'subagent',
    'sections',
  ]),
  setting(
    new Option('--since <when>', 'the start of that period: a span or a date (default: 30d)')
      .argParser(moment)
      .implies({ usage: true }),
  ),
  new Option(
    '--changed <when>',
    "compare the spawns before and after this time (default: memfleet's last change)",
  )
    .argParser(moment)
    .implies({ usage: true }),
  new Option(
    '--out <file>',
    'with --format html, where the page goes (default: stdout, or memfleet-report.html on a terminal)',
  ).argParser(path),
  new Option('--with-text', 'with --format html, put the text itself in the page, memory too'),
  setting(
    new Option('--spawns <n>', 'spawns a day, for agents that have no transcripts').argParser(wholeNumber(0)),
  ),
  clientFlag('show what this client loads', [
    'usage',
    'since',
    'spawns',
    'sections',
    'show',
    'subagent',
    'bare',
  ]),
  new Option('--sections', 'give the size of each section of the instructions').conflicts([
    'show',
    'subagent',
  ]),
  new Option('--show <thread>', "print the text that one agent's thread is given").choices([
    'main',
    'subagent',
  ]),
  ...startFlags(),
];

export const probeFlags = () => [
  new Option('-y, --yes', 'run the client and your hooks without asking'),
  new Option('--mcp', 'also start the MCP servers that are programs, and size their text'),
  setting(
    new Option('--claude <path>', 'the client to run (default: claude on the PATH)').argParser(program),
  ),
  clientFlag('probe this client', ['mcp', 'bare', 'claude']),
  setting(
    new Option('--program <path>', 'with --client, its executable (default: on the PATH)').argParser(program),
  ),
  setting(
    new Option('--timeout <seconds>', 'how long to wait for each agent (default: 30)').argParser(
      wholeNumber(1),
    ),
  ),
  ...startFlags(),
];

export const lintFlags = () => [
  setting(
    new Option('--max-warnings <n>', 'fail if there are more warnings than this').argParser(wholeNumber(0)),
  ),
  new Option(
    '--baseline [file]',
    `leave out the findings in this file, unless they have grown (default: ${BASELINE_NAME})`,
  ).argParser(path),
  new Option('--write-baseline [file]', 'accept all of the findings for now, in such a file')
    .argParser(path)
    .conflicts(['fix', 'agent']),
  new Option('--fix', 'plan the fixes that keep the meaning'),
  new Option('--explain <rule>', 'describe a rule, with a bad and a good example'),
];

export const undoFlags = () => [
  new Option('--list', 'show the changes made so far, newest first').conflicts(['yes', 'mergeBack', 'force']),
  new Option('--all', 'list each sync and each renewal of briefs too')
    .implies({ list: true })
    .conflicts(['yes', 'mergeBack', 'force']),
  new Option('--force', 'undo a change that this checkout lacks, or that another checkout still relies on'),
  new Option('--merge-back', 'also move the memories saved since to the store that each agent returns to'),
];

export const initFlags = () => [
  new Option('--plugin', 'also enable the Claude Code plugin, on this machine'),
  new Option('--workflow', 'also write a GitHub workflow'),
  setting(
    new Option(
      '--package <spec>',
      'what the workflow installs: a name and version, a git URL or a tarball',
    ).implies({ workflow: true }),
  ),
];

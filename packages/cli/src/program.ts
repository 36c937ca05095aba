import { Command, type Option } from 'commander';
import {
  changeFlags,
  commonFlags,
  coreFlags,
  distillFlags,
  initFlags,
  lintFlags,
  memoryRootFlag,
  migrateFlags,
  pointerFlags,
  probeFlags,
  reportFlags,
  splitFlags,
  undoFlags,
} from './flags.ts';
import { DESCRIPTION, VERSION } from './version.ts';

export type SmallBin = 'split' | 'pointers' | 'distill' | 'lint';

interface CommandSpec {
  name: string;
  description: string;
  flags(): Option[];
  /** In place of the one `[dir]` that most commands take. */
  operands?: Record<string, string>;
  examples: string[];
  /** Lazy, so that each command pays only for its own code. */
  load(): Promise<{ run(...operandsAndFlags: never[]): Promise<unknown> }>;
}

const COMMANDS: CommandSpec[] = [
  {
    name: 'migrate',
    description: 'split, pointers and distill as one plan; on a terminal, the wizard',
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
    flags: () => [...changeFlags(), ...commonFlags(), ...splitFlags()],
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
    description: 'deliver what pointers name to the main thread only, whole or as a capped core',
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
  {
    name: 'lint',
    description: 'find context that is lost, leaked or paid for too often',
    flags: () => [
      ...commonFlags(['text', 'json', 'sarif', 'github', 'markdown']),
      ...lintFlags(),
      ...changeFlags(),
    ],
    examples: ['--demo', '--demo --format github --max-warnings 0', '--explain hook-cap'],
    load: () => import('./commands/lint.ts'),
  },
  {
    name: 'report',
    description: 'show what every agent and subagent is given, and what it costs',
    flags: () => [...commonFlags(['text', 'json', 'markdown']), ...reportFlags()],
    examples: ['--demo', '--demo --show subagent --agent atlas'],
    load: () => import('./commands/report.ts'),
  },
  {
    name: 'probe',
    description: 'run your own client against a local recorder, and compare what it sends with the model',
    flags: () => [...commonFlags(), ...probeFlags()],
    examples: ['--demo --yes'],
    load: () => import('./commands/probe.ts'),
  },
  {
    name: 'init',
    description: 'write a config, and a GitHub workflow that lints',
    flags: () => [...changeFlags(), ...commonFlags(), ...initFlags()],
    examples: ['--demo --workflow --yes'],
    load: () => import('./commands/init.ts'),
  },
  {
    name: 'undo',
    description: 'reverse the last change that memfleet made to this fleet',
    flags: () => [...changeFlags(), ...commonFlags(), ...undoFlags()],
    examples: ['--list', '--demo --merge-back --yes'],
    load: () => import('./commands/undo.ts'),
  },
];

function configure(command: Command, spec: CommandSpec, invocation: string): Command {
  const { operands = { '[dir]': 'any directory in the fleet (default: the current one)' } } = spec;
  for (const [name, description] of Object.entries(operands)) command.argument(name, description);
  for (const flag of spec.flags()) command.addOption(flag);
  return command
    .description(spec.description)
    .addHelpText(
      'after',
      `\nExamples:\n${spec.examples.map((example) => `  ${invocation} ${example}`).join('\n')}`,
    )
    .action(async (...args) => void (await (await spec.load()).run(...(args as never[]))));
}

export function createProgram(only: SmallBin | undefined, firstArgument: string | undefined): Command {
  const name = only ? `memfleet-${only}` : 'memfleet';
  const program = new Command(name)
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('Add --help for usage.');
  const single = COMMANDS.find((spec) => spec.name === only);
  if (single) return configure(program, single, name);

  program
    .description(DESCRIPTION)
    .addHelpText('after', '\nExamples:\n  memfleet migrate --demo\n  memfleet lint');
  const named = COMMANDS.find((spec) => spec.name === firstArgument);
  for (const spec of named ? [named] : COMMANDS)
    configure(program.command(spec.name), spec, `memfleet ${spec.name}`);
  return program;
}

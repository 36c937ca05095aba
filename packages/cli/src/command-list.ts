import {
  changeFlags,
  commonFlags,
  coreFlags,
  distillFlags,
  initFlags,
  memoryRootFlag,
  migrateFlags,
  pointerFlags,
  probeFlags,
  reportFlags,
  splitFlags,
  undoFlags,
} from './flags.ts';
import { LINT } from './lint-command.ts';
import type { CommandSpec } from './program.ts';

export const COMMANDS: CommandSpec[] = [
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
  LINT,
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

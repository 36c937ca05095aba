import { Command, type Option } from 'commander';
import { watchRepeats } from './repeats.ts';
import { printAside } from './terminal/output.ts';
import { DESCRIPTION, VERSION } from './version.ts';

export interface CommandSpec {
  name: string;
  description: string;
  flags(): Option[];
  /** Replaces the single `[dir]` operand that most commands take. */
  operands?: Record<string, string>;
  examples: string[];
  /** Lazy, so that each command pays only for its own code. */
  load(): Promise<{ run(...operandsAndFlags: never[]): Promise<unknown> }>;
}

/** A command that only has others below it. */
export interface GroupSpec extends Pick<CommandSpec, 'name' | 'description' | 'examples'> {
  commands: CommandSpec[];
  /** The one that runs when none is named. */
  byDefault?: string;
}

export const DIR = { '[dir]': 'any directory in the fleet (default: the current one)' };

const examplesText = (invocation: string, examples: string[]) =>
  `\nExamples:\n${examples.map((example) => `  ${invocation} ${example}`).join('\n')}`;

function configure(command: Command, spec: CommandSpec, invocation: string): Command {
  const { operands = DIR } = spec;
  for (const [name, description] of Object.entries(operands)) command.argument(name, description);
  for (const flag of spec.flags()) watchRepeats(command.addOption(flag), flag);
  return command
    .description(spec.description)
    .addHelpText('after', examplesText(invocation, spec.examples))
    .action(async (...args) => void (await (await spec.load()).run(...(args as never[]))));
}

const named = (name: string) =>
  new Command(name)
    .version(VERSION)
    .exitOverride()
    // Its errors quote the arguments.
    .configureOutput({ outputError: (text) => printAside(text.trimEnd().split(/\n(?=\(Did you mean)/)) })
    .showHelpAfterError('Add --help for usage.');

/** A small bin, such as `memfleet-lint`. */
export const programOfOne = (spec: CommandSpec): Command =>
  configure(named(`memfleet-${spec.name}`), spec, `memfleet-${spec.name}`);

/** How the help groups the commands. */
const JOBS = {
  'Start with these:': ['report', 'lint', 'slim', 'memory', 'undo'],
  'If you use several machines:': ['sync'],
  'If one repo has several agents:': ['migrate', 'agent', 'port'],
  'The steps of migrate, one at a time:': ['split', 'pointers', 'distill'],
  'Set up, check and remove:': ['init', 'probe', 'eject'],
};

export function programOf(commands: (CommandSpec | GroupSpec)[]): Command {
  const program = named('memfleet')
    .description(DESCRIPTION)
    .addHelpText(
      'after',
      `\nWith no command, memfleet leads to the step that would help this project most.\nEvery change is shown first. --demo tries a command on a generated project.\n${examplesText('memfleet', ['report', 'slim --demo', 'memory tidy --dry-run'])}`,
    );
  const order = Object.values(JOBS).flat();
  for (const spec of commands.toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name))) {
    const [job = 'Commands:'] = Object.entries(JOBS).find(([, names]) => names.includes(spec.name)) ?? [];
    const [command, invocation] = [program.commandsGroup(job).command(spec.name), `memfleet ${spec.name}`];
    if (!('commands' in spec)) {
      configure(command, spec, invocation);
      continue;
    }
    command.description(spec.description).addHelpText('after', examplesText(invocation, spec.examples));
    for (const own of spec.commands)
      configure(
        command.command(own.name, { isDefault: own.name === spec.byDefault }),
        own,
        `${invocation} ${own.name}`,
      );
  }
  // Set last, so that the commands below do not inherit it: their own lists keep the operands.
  return program.helpCommand(true).configureHelp({ subcommandTerm: (command) => command.name() });
}

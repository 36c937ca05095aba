import { accessSync, constants, existsSync } from 'node:fs';
import { createDemo, createProjectDemo, homeOfDemo } from '@memfleet/demo';
import { diskView, errorCode, MemfleetError } from '@memfleet/files';
import { type Environment, environmentOf, type Fleet, findRoot, loadFleet, NO_HOME } from '@memfleet/model';
import { assertNotInterrupted } from '@memfleet/undo';
import { dim, yellow } from '@memfleet/views/text';
import { quote } from 'shell-quote';
import type { CommonFlags } from './flags.ts';
import { printAside } from './terminal/output.ts';

export interface FleetLocation {
  root: string;
  environment: Environment;
  /** Another memfleet command on the same fleet, ready to paste. */
  commandLine(command: string, args?: string[]): string;
}

/** Brings a new demo to the state in which a command has something to do. */
export type PrepareDemo = (fleet: Fleet) => Promise<void>;

/** shell-quote also escapes `=`, `,` and `#` inside a word, which is safe but hard to read. */
function shellWord(word: string): string {
  if (/^[\w/-][\w./=,#-]*$/.test(word)) return word;
  if (!/\p{Cc}/u.test(word)) return quote([word]);
  // A control character is printed as an escape, which a shell reads back only in this form.
  const escaped = (char: string) =>
    [...Buffer.from(char)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  return `$'${word.replace(/[\p{Cc}\\']/gu, escaped)}'`;
}

export function placeAt(root: string, environment: Environment, { demo }: CommonFlags): FleetLocation {
  const where = demo ? ['--demo', root] : findRoot(diskView(), '.') === root ? [] : [root];
  return {
    root,
    environment,
    commandLine: (command, args = []) => ['memfleet', command, ...where, ...args].map(shellWord).join(' '),
  };
}

export const demoEnvironment = (home: string): Environment =>
  environmentOf({ HOME: home, USERPROFILE: home, PATH: process.env.PATH });

export const announceDemo = (root: string): void =>
  printAside([dim(`A sample fleet with a home of its own is in ${root}`), '']);

export async function locate(
  dir: string | undefined,
  flags: CommonFlags,
  prepareDemo?: PrepareDemo,
): Promise<FleetLocation> {
  if (!flags.demo) return placeAt(findRoot(diskView(), dir ?? '.'), environmentOf(), flags);

  const root = dir
    ? findRoot(diskView(), dir)
    : (flags.demoIsProject ? createProjectDemo() : createDemo()).repo;
  const home = homeOfDemo(root);
  if (!home)
    throw new MemfleetError('is not a demo fleet', {
      code: 'usage',
      file: root,
      nextStep: 'Leave out either --demo or the directory.',
    });
  const environment = demoEnvironment(home);
  if (!dir) {
    announceDemo(root);
    await prepareDemo?.(loadFleet({ dir: root, environment }));
  }
  return placeAt(root, environment, flags);
}

export async function openFleet(
  dir: string | undefined,
  flags: CommonFlags & { homeIsOptional?: boolean },
  prepareDemo?: PrepareDemo,
): Promise<{ fleet: Fleet; place: FleetLocation }> {
  const place = await locate(dir, flags, prepareDemo);
  // A container may give its user the home of another.
  if (flags.homeIsOptional && !canEnter(place.environment.home))
    place.environment = environmentOf({
      ...place.environment.variables,
      HOME: NO_HOME,
      USERPROFILE: NO_HOME,
    });
  return {
    place,
    fleet: loadFleet({
      dir: place.root,
      environment: place.environment,
      agents: flags.agent,
      bare: flags.bare,
    }),
  };
}

function canEnter(dir: string): boolean {
  try {
    accessSync(dir, constants.X_OK);
    return true;
  } catch (error) {
    return errorCode(error) === 'ENOENT';
  }
}

/** For a command that only reads, and so can go on. */
export function warnIfInterrupted({ root, environment }: FleetLocation): void {
  try {
    if (existsSync(environment.stateDir) && canEnter(environment.stateDir))
      assertNotInterrupted(environment.stateDir, root);
  } catch (error) {
    if (!(error instanceof MemfleetError)) throw error;
    printAside([[yellow('warning: '), `${error.message}. ${error.nextStep}`]]);
  }
}

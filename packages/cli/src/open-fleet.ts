import { accessSync, constants, existsSync } from 'node:fs';
import { diskView, errorCode, MemfleetError, plural, shellWord } from '@memfleet/base/files';
import { assertNotInterrupted } from '@memfleet/history';
import {
  assertSomethingToRead,
  type Environment,
  environmentOf,
  type Fleet,
  findRoot,
  isProject,
  loadFleet,
  NO_HOME,
  projectsBelow,
} from '@memfleet/model';
import { createDemo, createProjectDemo, homeOfDemo } from '@memfleet/sandbox/demo';
import { dim, yellow } from '@memfleet/views/text';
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

export function locationAt(
  root: string,
  environment: Environment,
  { demo }: Pick<CommonFlags, 'demo'>,
): FleetLocation {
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

/** The user's own fleet, and no demo. */
export const locateOwn = (dir = '.'): FleetLocation =>
  locationAt(findRoot(diskView(), dir), environmentOf(), {});

export async function locate(
  dir: string | undefined,
  flags: CommonFlags,
  prepareDemo?: PrepareDemo,
): Promise<FleetLocation> {
  if (!flags.demo) return locateOwn(dir);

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
  return locationAt(root, environment, flags);
}

export async function openFleet(
  dir: string | undefined,
  flags: CommonFlags,
  prepareDemo?: PrepareDemo,
): Promise<{ fleet: Fleet; location: FleetLocation }> {
  return openFleetAt(await locate(dir, flags, prepareDemo), flags);
}

export function openFleetAt(
  location: FleetLocation,
  flags: CommonFlags & { homeIsOptional?: boolean },
): { fleet: Fleet; location: FleetLocation } {
  // In a container, HOME may be another user's directory that cannot be read.
  if (flags.homeIsOptional && !canEnter(location.environment.home))
    location.environment = environmentOf({
      ...location.environment.variables,
      HOME: NO_HOME,
      USERPROFILE: NO_HOME,
    });
  return {
    location,
    fleet: loadFleet({
      dir: location.root,
      environment: location.environment,
      agents: flags.agent,
      bare: flags.bare,
    }),
  };
}

/** Says so if there are projects below this folder, since the user may think that the command covered them. */
export function noteProjectsBelow(fleet: Fleet): void {
  const count = projectsBelow(fleet).length;
  if (count > 0)
    printAside([
      [
        dim('note: '),
        `This leaves out ${plural(count, 'project')} below ${fleet.root}. --all-projects covers every project.`,
      ],
    ]);
}

/** For the commands that have `--all-projects`. They accept a folder that has only a store, too. */
export function assertProject(fleet: Fleet): void {
  noteProjectsBelow(fleet);
  if (!isProject(fleet)) assertSomethingToRead(fleet);
}

function canEnter(dir: string): boolean {
  try {
    accessSync(dir, constants.X_OK);
    return true;
  } catch (error) {
    return errorCode(error) === 'ENOENT';
  }
}

/** Warns about an interrupted apply. A command that only reads can continue despite it. */
export function warnIfInterrupted({ root, environment }: FleetLocation): void {
  try {
    if (existsSync(environment.stateDir) && canEnter(environment.stateDir))
      assertNotInterrupted(environment.stateDir, root);
  } catch (error) {
    if (!(error instanceof MemfleetError)) throw error;
    printAside([[yellow('warning: '), `${error.message}. ${error.nextStep}`]]);
  }
}

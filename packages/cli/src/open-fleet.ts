import { diskView, MemfleetError } from '@memfleet/files';
import { type Environment, environmentOf, type Fleet, findRoot, loadFleet } from '@memfleet/model';
import { quote } from 'shell-quote';
import type { CommonFlags } from './flags.ts';
import { printAside } from './terminal/output.ts';
import { dim } from './terminal/text.ts';

export interface Place {
  dir: string;
  environment: Environment;
  /** Another memfleet command on the same fleet, ready to paste. */
  commandLine(command: string): string;
}

/** `prepareDemo` brings a new demo to the state in which the command has something to do. */
export async function locate(
  dir: string | undefined,
  flags: CommonFlags,
  prepareDemo?: (fleet: Fleet) => Promise<void>,
): Promise<Place> {
  if (!flags.demo) {
    const root = findRoot(diskView(), dir ?? '.');
    const where = findRoot(diskView(), '.') === root ? '' : ` ${quote([root])}`;
    return {
      dir: dir ?? '.',
      environment: environmentOf(),
      commandLine: (command) => `memfleet ${command}${where}`,
    };
  }

  const { createDemo, homeOfDemo } = await import('@memfleet/demo');
  const root = dir ? findRoot(diskView(), dir) : createDemo().repo;
  const home = homeOfDemo(root);
  if (!home) {
    throw new MemfleetError('is not a demo fleet', {
      file: root,
      nextStep: 'Leave out either --demo or the directory.',
    });
  }
  const environment = environmentOf({ HOME: home, USERPROFILE: home, PATH: process.env.PATH });
  if (!dir) {
    printAside([dim(`A sample fleet with a home of its own is in ${root}`), '']);
    await prepareDemo?.(loadFleet({ dir: root, environment }));
  }
  return { dir: root, environment, commandLine: (command) => `memfleet ${command} --demo ${quote([root])}` };
}

export async function openFleet(
  ...[dir, flags, prepareDemo]: Parameters<typeof locate>
): Promise<{ fleet: Fleet; place: Place }> {
  const place = await locate(dir, flags, prepareDemo);
  return {
    fleet: loadFleet({
      dir: place.dir,
      environment: place.environment,
      agents: flags.agent,
      bare: flags.bare,
    }),
    place,
  };
}

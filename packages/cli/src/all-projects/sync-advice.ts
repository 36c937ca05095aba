import { basename } from 'node:path';
import { fingerprint, MemfleetError } from '@memfleet/base/files';
import { FleetQuestion } from '@memfleet/sync';
import { commandIn, type Project } from './projects.ts';

/** The same on each machine that has the project at the same path from the home, and different for two of one name. */
const suggestedFleet = (name: string) =>
  `${
    name === '~'
      ? 'home'
      : basename(name)
          .replace(/[^A-Za-z0-9]+/g, '_')
          .slice(0, 40)
  }-${fingerprint(name).slice(0, 6)}`;

/** An answer concerns one project, so it is given in a command for that project. `remote` is named if that would not find it. */
export function syncAdvice(
  { fleet, name }: Project,
  error: unknown,
  nextStep: string,
  remote?: string,
): string {
  if (error instanceof MemfleetError && error.code === 'remote-failed') return nextStep;
  const command = (...args: string[]) =>
    commandIn(fleet.root, ['sync'], [...(remote ? ['--remote', remote] : []), ...args]);
  if (!(error instanceof FleetQuestion))
    return `${nextStep}\nThis syncs that project alone, and takes its flags: ${command()}`.trim();
  const { join, start = suggestedFleet(name) } = error.answers;
  return [
    ...join.map((id) => `If they are this project's: ${command('--fleet', id)}`),
    `${join.length > 0 ? "To keep this project's apart" : 'Give it one name, on each machine'}: ${command('--fleet', start)}`,
  ].join('\n');
}

import { basename } from 'node:path';
import { fingerprint, MemfleetError } from '@memfleet/base/files';
import { FleetQuestion } from '@memfleet/sync';
import { commandIn, type Project } from './projects.ts';

/** Made from the project's path below the home directory, so that machines agree and namesakes differ. */
const suggestedFleet = (name: string) =>
  `${
    name === '~'
      ? 'home'
      : basename(name)
          .replace(/[^A-Za-z0-9]+/g, '_')
          .slice(0, 40)
  }-${fingerprint(name).slice(0, 6)}`;

/** The next step after an error, as a command for that project. Pass `remote` if the command must name it. */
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

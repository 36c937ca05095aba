// The flags with which a user who knows the truth answers memfleet's questions.
import type { Checkout, Project } from '../account.ts';
import { seatsIn } from '../judge.ts';
import { DEFAULT } from '../look.ts';
import type { World } from '../world.ts';

export const whoseStore = ({ account, seats }: World, checkout: Checkout, question: string): string[] =>
  seatsIn(seats, checkout)
    .filter(({ route, name }) => route !== DEFAULT && question.includes('-store ') && question.includes(name))
    .map(
      ({ route, person, name }) =>
        `--${account.holders.get(route) === person ? 'keep' : 'new'}-store=${name}`,
    );

export function howToSync(project: Project, question: string): string[] {
  // Agents delete one memory at a time, so many are gone only where a backup was put back.
  if (question.includes('--deletions')) return ['--deletions=restore'];
  if (!question.includes('--fleet') || project.sent.size > 0) return [];
  project.fleet = project.name;
  return ['--fleet', project.name];
}

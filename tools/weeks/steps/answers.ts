// The flags with which a user who knows the truth answers memfleet's questions.
import { join } from 'node:path';
import type { Checkout, Project, Seat } from '../account.ts';
import { seatsIn } from '../judge.ts';
import { textAt } from '../look.ts';
import type { Question } from '../memfleet.ts';
import type { World } from '../world.ts';

/** Only the memory that the question names is answered for, with any that one step saved beside it. */
function whoseMemory({ account, seats }: World, checkout: Checkout, path: string, example: string): string[] {
  const [, id = '', step] = /((m\d+)[\d-]*):/.exec(textAt(path) || example) ?? [];
  const owner = seatsIn(seats, checkout).find(({ person }) => person === account.memories.get(id)?.owner);
  const glob = textAt(path) ? example : `${step}[-:]*`;
  return owner ? [`--assign=${glob}=${owner.name}`] : [];
}

/** A question is about one store. Where it is about a whole project, each agent that it names is answered for. */
export function whoseStore(
  world: World,
  checkout: Checkout,
  { file, message, nextStep = '' }: Question,
): string[] {
  const { account, seats } = world;
  const example = /^an agent that is not here .* such as (.*), and may be/.exec(message)?.[1];
  if (example) return whoseMemory(world, checkout, join(file ?? '', example), example);
  const named = [...nextStep.matchAll(/--keep-store ([\w,]+)/g)].flatMap(([, names = '']) =>
    names.split(','),
  );
  // No flag is the true answer where the question is about only one of an agent's two directories.
  const here = seatsIn(seats, checkout);
  const hasUnnamedTwin = ({ person }: Seat) =>
    here.some((one) => one.person === person && !named.includes(one.name));
  if (here.some((seat) => named.includes(seat.name) && hasUnnamedTwin(seat))) return [];
  const holdersOf = (store: string) => account.holders.get(store.replace(checkout.home, '~')) ?? [];
  const holder = holdersOf(file ?? '').flatMap((one) => here.filter(({ person }) => person === one))[0];
  if (message.includes('until it was retired'))
    return here
      .filter(({ name }) => named.includes(name))
      .map(({ person, name }) => `--${holdersOf(file ?? '')[0] === person ? 'keep' : 'new'}-store=${name}`);
  if (nextStep.includes('--former-store')) return [`--former-store=${file}=${holder?.name ?? 'none'}`];
  return here
    .filter(({ name }) => named.includes(name))
    .map(({ person, name, store }) => {
      const isOwn = message.includes('belongs to this project')
        ? holdersOf(file?.endsWith('_shared') ? file : store)[0]?.startsWith(`${checkout.project.name}/`)
        : holder?.person === person;
      return `--${isOwn ? 'keep' : 'new'}-store=${name}`;
    });
}

export function howToSync(project: Project, { nextStep: question = '' }: Question): string[] {
  // Agents delete one memory at a time, so many are gone only where a backup was put back.
  if (question.includes('--deletions')) return ['--deletions=restore'];
  if (!question.includes('--fleet') || project.sent.size > 0) return [];
  project.fleet = project.name;
  return ['--fleet', project.name];
}

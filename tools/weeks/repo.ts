import { cpSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { save } from './agents.ts';
import { check } from './check.ts';
import { split } from './commands.ts';
import { isOf, reachableFrom } from './look.ts';
import type { Person, World } from './world.ts';

/** There are few names, so that a new agent often gets the name of an old one. */
const NAMES = ['ann', 'bob', 'cat', 'dan'];
/** Longer than a tick of the clock that stamps files. */
export const TICK_MS = 12;

export function freeName({ people, random }: World): string | undefined {
  return random.shuffled(NAMES).find((name) => !people.some((person) => person.name === name));
}

export const someAgent = ({ people, random }: World): Person | undefined =>
  random.shuffled(people.slice(1))[0];

export async function add(world: World, original?: Person): Promise<string | undefined> {
  const person: Person = { name: freeName(world), lacksShared: true };
  if (!person.name) return undefined;
  const dir = world.dirOf(person);
  await setTimeout(TICK_MS);
  mkdirSync(dir, { recursive: true });
  if (original) {
    cpSync(world.dirOf(original), dir, { recursive: true });
    person.borrowed = world.stores().get(original) as string;
    world.copiedStores.add(person.borrowed);
  } else {
    writeFileSync(join(dir, 'CLAUDE.md'), '# Agent\n\n@SOUL.md\n');
    writeFileSync(join(dir, 'SOUL.md'), `You are ${person.name}.\n`);
  }
  await setTimeout(TICK_MS);
  world.people.push(person);
  return `${person.name} is added${original ? `, as a copy of ${original.name}` : ''}`;
}

export const copy = (world: World) => add(world, someAgent(world));

/** An agent with no store of its own is known only by its directory, so nothing can tell its memories once that goes. */
function loseTrack(world: World, person: Person): void {
  const stores = world.stores();
  const isAlone = [...stores.values()].filter((store) => store === stores.get(person)).length === 1;
  const own = reachableFrom(stores.get(person) as string);
  // An undo can leave a copy alone on the store of its original.
  const isBorrowed = stores.get(person) === person.borrowed;
  for (const fact of world.facts)
    if (fact.owner === person && (!isAlone || isBorrowed || !own.some((one) => isOf(fact, one))))
      fact.owner = undefined;
}

export function rename(world: World): string | undefined {
  const [person, name] = [someAgent(world), freeName(world)];
  if (!person || !name) return undefined;
  const said = `${person.name} is renamed ${name}`;
  loseTrack(world, person);
  renameSync(world.dirOf(person), world.dirOf({ name }));
  person.name = name;
  return said;
}

export function remove(world: World): string | undefined {
  const person = someAgent(world);
  if (!person) return undefined;
  loseTrack(world, person);
  rmSync(world.dirOf(person), { recursive: true });
  world.people.splice(world.people.indexOf(person), 1);
  return `${person.name} is removed`;
}

export function move(world: World): string {
  const shared = world.stores().get(world.root);
  const users = [...world.stores()].filter(([, store]) => store === shared).map(([person]) => person);
  for (const fact of world.facts) if (fact.owner && users.includes(fact.owner)) fact.isAway = true;
  const target = join(world.sandbox.dir, world.fresh('place'), 'repo');
  mkdirSync(join(target, '..'));
  renameSync(world.repo, target);
  world.repo = target;
  world.hasMoved = true;
  return 'the repo moves';
}

/** Someone works and splits in a second checkout, and then merges that and removes it. */
export async function workElsewhere(world: World, kind: 'clone' | 'worktree'): Promise<string> {
  const checkout = join(
    kind === 'clone' ? world.sandbox.dir : join(world.repo, '.claude', 'worktrees'),
    world.fresh(kind),
  );
  const branch = kind === 'clone' ? 'main' : world.fresh('branch');
  world.commit();
  world.hasCloned ||= kind === 'clone';
  world.hasCrossedStores ||= kind === 'clone' && world.hasMoved;
  if (kind === 'clone') world.git('clone', '.', checkout);
  else world.git('worktree', 'add', '-b', branch, checkout);

  const stores = world.stores(checkout);
  // A clone is another project to the client, with a default store of its own.
  const savers = world.people.filter(
    (person) => kind === 'worktree' || stores.get(person) !== stores.get(world.root),
  );
  const isAlone = (person: Person) =>
    [...stores.values()].filter((store) => store === stores.get(person)).length === 1;
  const [saver] = world.random.shuffled(savers.filter(isAlone));
  const saved = saver && save(world, saver, checkout);
  if (kind === 'worktree') check(world, checkout);
  const ran = await split(world, checkout);

  world.commit(checkout);
  world.git('pull', '--ff-only', checkout, branch);
  rmSync(checkout, { recursive: true });
  world.git('worktree', 'prune');
  return `in a ${kind}, ${saved ?? 'nobody saves'}, then ${ran}; back home, ${await split(world)}`;
}

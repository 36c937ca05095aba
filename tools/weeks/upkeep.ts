import assert from 'node:assert';
import { setTimeout } from 'node:timers/promises';
import { planAddAgent, planRenameAgent, planRetireAgent } from '@memfleet/migrate';
import { listMemories, planMove, planPin, planShare, planTidy } from '@memfleet/upkeep';
import { pickReachable } from './agents.ts';
import { apply } from './commands.ts';
import { freeName, someAgent, TICK_MS } from './repo.ts';
import type { Fact, Person, World } from './world.ts';

/** An index is full from six lines on, so that folds come and go all the time. */
export const SMALL_INDEXES = { '.memfleetrc.json': { lint: { nearCap: 0.03 } } };

const nameOf = ({ name }: Person) => name ?? 'repo';

/** The commands refuse an agent whose memories are mixed with another's. */
function isSettled(world: World, person: Person): boolean {
  const stores = world.stores();
  const isAlone = [...stores.values()].filter((store) => store === stores.get(person)).length === 1;
  return (
    isAlone &&
    stores.get(person) !== person.borrowed &&
    !world.facts.some((fact) => fact.isAway && fact.owner === person)
  );
}

/** A memory that is in one place, as `memory list` names it. */
function pickMemory(world: World) {
  const { fact } = pickReachable(world) ?? {};
  const memories = listMemories(world.load()).memories.filter(
    ({ title }) => fact && title.includes(fact.mark),
  );
  return fact && !fact.isAway && !fact.hasForked && memories.length === 1 ? { fact, memories } : undefined;
}

/** An undo puts back the text that was there, so one that was edited since is in two places until a merge. */
function handTo(fact: Fact, next: Pick<Fact, 'owner' | 'isShared'>): () => void {
  const { owner, isShared, text, wording } = fact;
  Object.assign(fact, next);
  return () => {
    const isEdited = fact.text !== text || fact.wording !== wording;
    Object.assign(
      fact,
      isEdited || fact.isDeleted ? { owner: undefined, isShared: false } : { owner, isShared },
    );
  };
}

export async function moveMemory(world: World): Promise<string | undefined> {
  const [picked, to] = [pickMemory(world), world.random.pick(world.people)];
  if (!picked || !isSettled(world, to) || (picked.fact.owner === to && !picked.fact.isShared))
    return undefined;
  const plan = planMove(world.load(), picked.memories, { to: nameOf(to) });
  await apply(world, 'memory move', plan, handTo(picked.fact, { owner: to, isShared: false }));
  return `memory move ${picked.fact.mark} --to ${nameOf(to)}`;
}

export async function share(world: World): Promise<string | undefined> {
  const picked = pickMemory(world);
  if (!picked || picked.fact.isShared) return undefined;
  const plan = planShare(world.load(), picked.memories);
  const takeBack = handTo(picked.fact, { owner: picked.fact.owner, isShared: true });
  const lacking = world.people.filter(({ lacksShared }) => lacksShared);
  await apply(world, 'memory share', plan, () => {
    takeBack();
    for (const person of lacking) person.lacksShared = true;
  });
  for (const person of lacking) person.lacksShared = false;
  return `memory share ${picked.fact.mark}`;
}

export async function pin(world: World): Promise<string | undefined> {
  const picked = pickMemory(world);
  if (!picked) return undefined;
  await apply(world, 'memory pin', planPin(world.load(), picked.memories));
  return `memory pin ${picked.fact.mark}`;
}

export async function tidy(world: World): Promise<string> {
  const plan = planTidy(world.load());
  await apply(world, 'memory tidy', plan);
  assert.deepEqual(planTidy(world.load()).summary, [], 'A second tidy has something to do.');
  return `memory tidy: ${plan.summary.join(' ')}`;
}

export async function addAgent(world: World): Promise<string | undefined> {
  const [name, like] = [freeName(world), world.random.chance(0.5) ? someAgent(world)?.name : undefined];
  if (!name) return undefined;
  const person: Person = { name };
  await setTimeout(TICK_MS);
  await apply(world, 'agent add', planAddAgent(world.load(), name, { like }), () => {
    world.people.splice(0, Number.POSITIVE_INFINITY, ...world.people.filter((other) => other !== person));
    for (const fact of world.facts) if (fact.owner === person) fact.owner = undefined;
  });
  world.people.push(person);
  return `agent add ${name}${like ? ` --like ${like}` : ''}`;
}

export async function renameAgent(world: World): Promise<string | undefined> {
  const [person, next] = [someAgent(world), freeName(world)];
  const name = person?.name;
  if (!person || !name || !next || !isSettled(world, person)) return undefined;
  await setTimeout(TICK_MS);
  await apply(world, 'agent rename', planRenameAgent(world.load(), name, next), () => {
    person.name = name;
  });
  person.name = next;
  return `agent rename ${name} ${next}`;
}

export async function retireAgent(world: World): Promise<string | undefined> {
  const [person, other] = [someAgent(world), world.random.pick(world.people)];
  if (!person?.name || !isSettled(world, person)) return undefined;
  const heir = other !== person && isSettled(world, other) ? other : undefined;
  const plan = planRetireAgent(world.load(), person.name, { to: heir && nameOf(heir) });
  const own = world.facts.filter((fact) => fact.owner === person && !fact.isShared);
  const takeBacks = own.map((fact) => handTo(fact, { owner: heir ?? person }));
  await apply(world, 'agent retire', plan, () => {
    world.people.push(person);
    for (const takeBack of takeBacks) takeBack();
  });
  world.people.splice(world.people.indexOf(person), 1);
  return `agent retire ${person.name}${heir ? ` --to ${nameOf(heir)}` : ''}`;
}

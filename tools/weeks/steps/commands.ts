// memfleet's commands, each with what it asks for.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Memory, Seat } from '../account.ts';
import { memoriesOf, seatsIn } from '../judge.ts';
import { BADGE, DEFAULT } from '../look.ts';
import { type World, write } from '../world.ts';
import { howToSync, whoseStore } from './answers.ts';
import { vacate } from './by-hand.ts';
import { ownMemory } from './sessions.ts';
import { type Act, formOf } from './step.ts';

export const isGuest = ({ account, seats }: World, seat: Seat, text: string): boolean =>
  !account.isOwedThere(seat, account.memoryOf(text)) || account.isBorrowed(seats.get(seat.key) ?? seat, text);

function makeAllGuests({ seats }: World, memory: Memory): void {
  for (const { person, checkout } of seats.values())
    if (checkout.project === memory.project) memory.guests.add(person);
}

/** Each agent is to have all that it has had here and nobody else's, whatever git, cp or mv have done since. */
export const split: Act = (world, checkout, choices) => {
  const { account } = world;
  const { project, leftStores } = checkout;
  const command = formOf(choices, [['split'], ['migrate'], ['split'], ['migrate'], ['split', '--main-only']]);
  const from = leftStores.filter((dir) => existsSync(dir)).flatMap((dir) => ['--from', dir]);
  return world.command(
    checkout,
    [...command, ...from],
    (change) => {
      const seats = seatsIn(change.before, checkout);
      for (const { name } of seats) project.unsplit.delete(name);
      const left = leftStores.splice(0);
      checkout.adopted.push(...left);
      change.takeBack = () => leftStores.push(...left);
      // With a sync or a second checkout, a guest may have a copy of its own that this split does not see.
      const isAlone =
        project.sent.size === 0 &&
        [...world.checkouts.values()].filter((one) => one.project === project).length === 1;
      for (const seat of isAlone ? seats : [])
        for (const memory of memoriesOf(account, seat))
          if (memory.owner === seat.person && memory.savedIn === seat.dir)
            for (const { person } of seats) memory.guests.delete(person);
      return {
        takes: (seat, text) => isGuest(world, seat, text),
        brings: (seat) => (seat.checkout === checkout && account.had.get(seat.key)) || [],
        settles: (seat) => seat.checkout === checkout,
      };
    },
    (question) => whoseStore(world, checkout, question),
  );
};

/** Each store is to have all that the last sync of this project left in it, on whichever machine. */
export const sync: Act = (world, checkout) => {
  const { account } = world;
  const { sent, fleet } = checkout.project;
  const flags = ['--remote', world.bare('memories'), ...(fleet ? ['--fleet', fleet] : [])];
  const isTaken = (seat: Seat, text: string) => account.memoryOf(text).takenFrom.has(seat.person);
  return world.command(
    checkout,
    ['sync', ...flags],
    () => {
      const earlier = new Map(sent);
      const now = seatsIn(world.look(), checkout);
      /** The root's store and the shared one are the same on every machine, whatever their paths are there. */
      const roleOf = (seat: Seat, route: string) => {
        if (route !== seat.route) return 'shared';
        if (now.some(({ dir, store }) => dir === checkout.dir && store === seat.store)) return 'root';
        return route === DEFAULT ? `${checkout.id} ${route}` : route;
      };
      const getsShared = now.some((seat) => [...seat.routes.keys()].some((route) => route !== seat.route));
      for (const { decision, project, isShared } of account.memories.values()) {
        if (!decision || project !== checkout.project || (isShared && !getsShared)) continue;
        decision.isSent ||= decision.knownIn.has(checkout.home);
        if (decision.isSent) decision.knownIn.add(checkout.home);
      }
      for (const memory of account.memories.values()) {
        const { unshared } = memory;
        if (!unshared || memory.project !== checkout.project) continue;
        unshared.isSent ||= !unshared.unheardIn.has(checkout.home);
        if (unshared.isSent && unshared.unheardIn.delete(checkout.home)) makeAllGuests(world, memory);
      }
      for (const seat of now)
        for (const route of seat.routes.keys())
          sent.set(
            roleOf(seat, route),
            [...seat.texts].flatMap(([text, seen]) => (seen.route === route ? text : [])),
          );
      /** An agent that was made by hand has no hook for the shared store until the next split. */
      const isSharedPast = (seat: Seat, text: string) =>
        account.memoryOf(text).owner !== seat.person &&
        ![...seat.routes.keys()].some((route) => roleOf(seat, route) === 'shared') &&
        now.some((other) =>
          [...other.texts].some(
            ([latest, { route }]) =>
              roleOf(other, route) === 'shared' && account.withOlder([latest]).has(text),
          ),
        );
      return {
        takes(seat, text) {
          if (isTaken(seat, text)) account.had.get(seat.key)?.delete(text);
          return isGuest(world, seat, text) || isTaken(seat, text) || isSharedPast(seat, text);
        },
        brings: (seat) =>
          [...(seat.checkout === checkout ? seat.routes.keys() : [])]
            .flatMap((route) => earlier.get(roleOf(seat, route)) ?? [])
            .filter((text) => !isTaken(seat, text) && !isSharedPast(seat, text)),
      };
    },
    (question) => howToSync(checkout.project, question),
  );
};

const globOf = ({ id }: Memory, { name }: Seat) => [`*${id}:*`, '--agent', name];

export const move: Act = (world, checkout, choices) => {
  const [own, to] = [ownMemory(world, checkout, choices), world.seat(checkout, choices.who)];
  if (!own || !to || own.memory.isShared || own.seat.store === to.store) return false;
  const { memory, seat: from, texts } = own;
  return world.command(checkout, ['memory', 'move', ...globOf(memory, from), '--to', to.name], (change) => {
    world.account.decide(memory, checkout);
    change.takeBack = world.account.handOver(memory, to.person);
    // Another machine or checkout has it in the old place for now.
    if (checkout.project.sent.size === 0 && world.checkouts.size === 1) memory.guests.delete(from.person);
    return {
      takes: (seat, text) => world.account.memoryOf(text) === memory && isGuest(world, seat, text),
      brings: (seat) => (seat.key === to.key ? texts.map(([text]) => text) : []),
      settles: (seat, one) => seat.key === from.key && one === memory,
    };
  });
};

export const share: Act = (world, checkout, choices) => {
  const own = ownMemory(world, checkout, choices);
  if (!own || own.memory.isShared) return false;
  const { memory, seat: from, texts } = own;
  return world.command(checkout, ['memory', 'share', ...globOf(memory, from)], (change) => {
    world.account.decide(memory, checkout);
    memory.isShared = true;
    change.takeBack = () => {
      makeAllGuests(world, memory);
      const unheardIn = new Set(['A', 'B'].map((machine) => join(world.dir, machine)));
      unheardIn.delete(checkout.home);
      memory.unshared = { unheardIn, isSent: false };
      world.account.release(memory);
      memory.isShared = false;
    };
    return { brings: (seat) => (seat.checkout === checkout ? texts.map(([text]) => text) : []) };
  });
};

export const pin: Act = (world, checkout, choices) => {
  const own = ownMemory(world, checkout, choices);
  return (
    !!own &&
    !own.memory.isShared &&
    world.command(checkout, ['memory', 'pin', ...globOf(own.memory, own.seat)])
  );
};

export const tidy: Act = (world, checkout) => world.command(checkout, ['memory', 'tidy']);

export const fix: Act = (world, checkout) => world.command(checkout, ['lint', '--fix']);

/** It asks for no change in who reads what. */
export const eject: Act = (world, checkout) => world.command(checkout, ['eject']);

export const addAgent: Act = (world, checkout, choices) => {
  const { id, who = '', to = '' } = choices;
  const dir = vacate(world, checkout, to);
  if (!dir) return false;
  const like =
    formOf(choices, [false, true]) && who !== 'root' && world.seat(checkout, who) ? ['--like', who] : [];
  return world.command(checkout, ['agent', 'add', to, ...like], () => {
    write(join(dir, BADGE), `${to}-${id}`);
    return {};
  });
};

export const renameAgent: Act = (world, checkout, { who = '', to = '' }) => {
  if (who === 'root' || !world.seat(checkout, who) || !vacate(world, checkout, to)) return false;
  return world.command(checkout, ['agent', 'rename', who, to]);
};

export const retireAgent: Act = (world, checkout, { who = '', to }) => {
  const { account } = world;
  const [seat, heir] = [world.seat(checkout, who), to === who ? undefined : world.seat(checkout, to)];
  if (!seat || who === 'root') return false;
  return world.command(checkout, ['agent', 'retire', who, ...(heir ? ['--to', heir.name] : [])], (change) => {
    const read = memoriesOf(account, seat);
    const own = [...account.memories.values()].filter(
      ({ owner, isShared }) => owner === seat.person && !isShared,
    );
    for (const memory of heir ? [...own, ...read] : [])
      if (account.mayRead(seat, memory)) memory.guests.add(heir?.person as string);
    for (const memory of own) if (read.has(memory)) account.decide(memory, checkout);
    const takeBacks = own
      .filter((memory) => read.has(memory))
      .map((memory) => account.handOver(memory, heir?.person ?? 'nobody'));
    change.takeBack = () => {
      for (const takeBack of takeBacks) takeBack();
      if (existsSync(seat.dir)) write(join(seat.dir, BADGE), seat.person.split('/')[1] as string);
    };
    return {
      takes: (one) => one.person === seat.person,
      brings: (one) =>
        [...seat.texts].flatMap(([text, { route }]) =>
          one.key === heir?.key && route === seat.route ? text : [],
        ),
    };
  });
};

// Compares what agents load before and after a step with the account.
import type { Account, Checkout, Memory, Seat, Seats } from './account.ts';
import { DEFAULT } from './look.ts';

export class Fault extends Error {
  /** The same for faults that look alike. */
  readonly kind: string;
  readonly detail: string;

  constructor(kind: string, detail: string) {
    super(`${kind}: ${detail}`);
    this.kind = kind;
    this.detail = detail;
  }
}

/** What a command asks for. Any other change in who reads what is a fault. */
export interface Asked {
  /** This seat may stop reaching this text. */
  takes?(seat: Seat, text: string): boolean;
  /** Texts that this seat must reach afterwards. */
  brings?(seat: Seat): Iterable<string>;
  /** All who read this memory in this seat must have a right to it afterwards, and not only new readers. */
  settles?(seat: Seat, memory: Memory): boolean;
  /** The store that an undo puts this seat back on. */
  returnsTo?(seat: Seat): string | undefined;
}

const nameOf = ({ name, checkout }: Seat) => `${name} in ${checkout.id}`;

export const seatsIn = (seats: Seats, checkout: Checkout): Seat[] =>
  [...seats.values()].filter((seat) => seat.checkout === checkout);

export const memoriesOf = (account: Account, seat: Seat | undefined): Set<Memory> =>
  new Set([...(seat?.texts.keys() ?? [])].map((text) => account.memoryOf(text)));

/** Takes note of a state that has passed, or that the user's own step has made. */
export function accept(account: Account, seats: Seats): void {
  for (const seat of seats.values()) {
    const had = account.had.get(seat.key) ?? new Set();
    account.had.set(seat.key, had);
    for (const route of [seat.route, ...seat.routes.keys()])
      if (!account.holders.has(route)) account.holders.set(route, [seat.person]);
    for (const [text, { route }] of seat.texts) {
      const memory = account.memoryOf(text);
      if (account.isOwedThere(seat, memory) && !account.isBorrowed(seat, text)) had.add(text);
      // The client gives its default store to all who name no other.
      else if (route === DEFAULT) memory.guests.add(seat.person);
    }
  }
}

/** An agent is the store that it names. So a copy of an agent, with the original gone, is that agent renamed. */
export function acceptSuccessors(account: Account, seats: Seats): void {
  for (const seat of seats.values()) {
    const holders = account.holders.get(seat.route) ?? [];
    const mates = seatsIn(seats, seat.checkout);
    const isKin = holders[0]?.startsWith(`${seat.checkout.project.name}/`);
    if (
      seat.route === DEFAULT ||
      !isKin ||
      holders[0] === seat.person ||
      mates.some(({ person }) => holders.includes(person) && person !== seat.person)
    )
      continue;
    if (!holders.includes(seat.person)) holders.push(seat.person);
    for (const [text, { route }] of seat.texts)
      if (route === seat.route) account.memoryOf(text).guests.add(seat.person);
    // What the original saved on another machine is in the same store, and comes with the next sync.
    for (const { owner, guests } of account.memories.values())
      if (holders.includes(owner)) guests.add(seat.person);
  }
}

/** A seat that had a memory through the shared store, and now has it in its own, has been given a copy. */
export function acceptCopies(account: Account, before: Seats, after: Seats): void {
  for (const seat of after.values()) {
    const was = before.get(seat.key);
    for (const [text, { route }] of was?.texts ?? [])
      if (route !== was?.route && seat.texts.get(text)?.route === seat.route)
        account.memoryOf(text).isCopiedToAll = true;
  }
}

/** Two directories with one badge swap their keys when a rename changes their order, so the directory counts first. */
const formerSelf = (before: Seats, { key, dir, person }: Seat) =>
  [...before.values()].find((was) => was.dir === dir && was.person === person) ?? before.get(key);

function findLoss(account: Account, was: Seat | undefined, seat: Seat, asked: Asked): void {
  const has = account.withOlder(seat.texts.keys());
  const lacks = (text: string) => !has.has(text) && !account.deleted.has(text);
  for (const text of was?.texts.keys() ?? [])
    if (lacks(text) && account.mayRead(seat, account.memoryOf(text)) && !asked.takes?.(seat, text))
      throw new Fault('loss', `${nameOf(seat)} no longer reaches {${text}}`);
  for (const text of asked.brings?.(seat) ?? [])
    if (lacks(text) && account.isOwedThere(seat, account.memoryOf(text)))
      throw new Fault('loss, not brought', `${nameOf(seat)} should now reach {${text}}, and does not`);
}

function findLeak(account: Account, before: Seats, after: Seats, seat: Seat, asked: Asked): void {
  const was = formerSelf(before, seat);
  const mates = [...after.values()].filter(
    ({ store, person }) => store === seat.store && person !== seat.person,
  );
  const isPutThere = (one: Seat) =>
    formerSelf(before, one)?.store !== one.store && asked.returnsTo?.(one) !== one.store;
  const [mate] = mates;
  if (mate && isPutThere(seat))
    throw new Fault('leak of a store', `${nameOf(seat)} now uses the store of ${nameOf(mate)}`);

  const known = memoriesOf(account, was);
  for (const [text, { route, file }] of seat.texts) {
    const memory = account.memoryOf(text);
    if (account.mayRead(seat, memory)) continue;
    // The user has put two agents on one store, so what is given to one is given to both.
    const isGivenToMate = route === seat.route && mates.some((one) => account.mayRead(one, memory));
    const isSettled = asked.settles?.(seat, memory);
    if (!isSettled && (known.has(memory) || isGivenToMate)) continue;
    throw new Fault(
      known.has(memory) ? 'leak, not ended' : 'leak',
      `${nameOf(seat)} reaches {${text}}, which is ${memory.owner}'s, in ${file}`,
    );
  }
}

/** Throws the first loss or leak that a command has caused, in any checkout on any machine. */
export function judge(account: Account, before: Seats, after: Seats, asked: Asked): void {
  for (const seat of after.values()) findLeak(account, before, after, seat, asked);
  for (const seat of after.values()) findLoss(account, formerSelf(before, seat), seat, asked);
}

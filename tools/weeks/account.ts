// The player's own account of who should have what. Only steps write to it.
import { DEFAULT, type View } from './look.ts';

/** An agent as its user thinks of it: the same after a rename, and another in a clone of a template. */
export type Person = string;

export interface Project {
  name: string;
  /** Its bare repository, if it has one. */
  origin: string | undefined;
  /** The name that the user has given it in the remote, if sync has asked for one. */
  fleet?: string;
  /** The texts that the last sync left in each store, by route. */
  sent: Map<string, string[]>;
  /** Names of agents that no split has seen. Only its directory tells what such an agent saved, so they are not reused. */
  unsplit: Set<string>;
}

export interface Checkout {
  /** Such as `A/shop`. It stays the same when the directory moves. */
  id: string;
  home: string;
  dir: string;
  project: Project;
  /** Default stores that moves of the repo have left behind. */
  leftStores: string[];
  /** Those of them that a split has adopted. */
  adopted: string[];
}

/** One agent in one checkout, and what it loads. */
export interface Seat extends View {
  key: string;
  checkout: Checkout;
  person: Person;
  name: string;
  dir: string;
}

export type Seats = Map<string, Seat>;

export interface Memory {
  id: string;
  project: Project;
  owner: Person;
  isShared: boolean;
  /** A backup that was put back has it in the shared store. */
  isSharedAgain?: boolean;
  /** After its share was undone: the homes that still have it in the shared store, and whether a sync has sent the undo. */
  unshared?: { unheardIn: Set<string>; isSent: boolean };
  /** An eject or an undo has put a copy of it in each agent's own store. */
  isCopiedToAll?: boolean;
  /** Others whom a step gave it, such as those who read the store that it was saved in. A split may take it from them. */
  guests: Set<Person>;
  /** Former owners, from whom a sync may still take it on another machine. */
  takenFrom: Set<Person>;
  /** Where its owner saved it, until it is handed over. A transcript there shows that. */
  savedIn: string | undefined;
  /** After it was handed over or shared: the homes that can know that, and whether a sync has sent it to the others. */
  decision?: { knownIn: Set<string>; isSent: boolean; from: Person };
}

export class Account {
  readonly memories = new Map<string, Memory>();
  /** The text that each correction took the place of. */
  readonly replaced = new Map<string, string>();
  /** Texts that their owner has deleted. */
  readonly deleted = new Set<string>();
  /** By seat: each text that it has had a right to and has reached. git or mv may part them, until the next split. */
  readonly had = new Map<string, Set<string>>();

  /** By route: the agent that was first on that store, then any that has taken its place. */
  readonly holders = new Map<string, Person[]>();

  memoryOf(text: string): Memory {
    return this.memories.get(text.split('.')[0] as string) as Memory;
  }

  /** These texts, and all that they took the place of. */
  withOlder(texts: Iterable<string>): Set<string> {
    const all = new Set(texts);
    for (const text of all) all.add(this.replaced.get(text) ?? text);
    return all;
  }

  isOwed({ person, checkout }: Seat, { owner, isShared, project }: Memory): boolean {
    return person === owner || (isShared && project === checkout.project);
  }

  /** A machine cannot act on a decision that no sync has told it of. Until then, only the former owner counts there. */
  isOwedThere(seat: Seat, memory: Memory): boolean {
    const { decision } = memory;
    const isUnheard = decision && !decision.knownIn.has(seat.checkout.home) && decision.from !== seat.person;
    return this.isOwed(seat, memory) && !isUnheard;
  }

  /** Another agent's own copy of a shared memory, which this seat reads only because it is on that agent's store. */
  isBorrowed(seat: Seat, text: string): boolean {
    const memory = this.memoryOf(text);
    if (memory.owner === seat.person || seat.texts.get(text)?.route !== seat.route) return false;
    return seat.route === DEFAULT || seat.dir === seat.checkout.dir
      ? !memory.isCopiedToAll
      : !this.holders.get(seat.route)?.includes(seat.person);
  }

  decide(memory: Memory, { home }: Checkout): void {
    // The other machine may not have heard of the last decision either.
    const last = memory.decision;
    const from = last?.knownIn.size === 1 && last.knownIn.has(home) ? last.from : memory.owner;
    memory.decision = { knownIn: new Set([home]), isSent: false, from };
  }

  mayRead(seat: Seat, memory: Memory): boolean {
    return (
      this.isOwed(seat, memory) ||
      memory.guests.has(seat.person) ||
      (!!(memory.isSharedAgain || memory.unshared?.unheardIn.has(seat.checkout.home)) &&
        memory.project === seat.checkout.project)
    );
  }

  /** Nobody is owed this memory for having had it before. */
  release(memory: Memory): void {
    for (const texts of this.had.values())
      for (const text of texts) if (this.memoryOf(text) === memory) texts.delete(text);
    if (memory.project.sent.size > 0) memory.takenFrom.add(memory.owner);
  }

  /** Returns the function that takes it back. */
  handOver(memory: Memory, to: Person): () => void {
    const { owner, savedIn } = memory;
    const corrections = () =>
      [...this.replaced.keys()].filter((text) => this.memoryOf(text) === memory).length;
    const known = corrections();
    const give = (next: Person) => {
      this.release(memory);
      memory.guests.add(memory.owner);
      memory.owner = next;
    };
    give(to);
    memory.savedIn = undefined;
    return () => {
      give(owner);
      // An undo leaves a correction with the agent that made it, and says so.
      memory.savedIn = corrections() === known ? savedIn : undefined;
    };
  }
}

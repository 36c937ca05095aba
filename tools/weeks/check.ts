import assert from 'node:assert';
import {
  hasNewestText,
  hasNewestWords,
  isOf,
  reachableFrom,
  type Sighting,
  sharedWith,
  storesBelow,
} from './look.ts';
import type { Fact, World } from './world.ts';

/**
 * Checks that the newest text of every memory is reachable once from its owner's index, and from nobody else's. Returns
 * how many memories it checked.
 */
export function check(world: World, checkout = world.repo): number {
  const stores = world.stores(checkout);
  const seenBy = new Map([...stores].map(([person, store]) => [person, reachableFrom(store)]));
  const anywhere = storesBelow(world.sandbox.home).flatMap((store) => reachableFrom(store));
  let checked = 0;
  for (const fact of world.facts.filter(({ isDeleted }) => !isDeleted)) {
    const copies = anywhere.filter((sighting) => isOf(fact, sighting));
    const say = (fault: string) => `${JSON.stringify(fact)} ${fault}\n${copies.map(described).join('\n')}`;
    assert(
      copies.some((copy) => hasNewestText(fact, copy)),
      say('has lost its text'),
    );
    assert(
      copies.some((copy) => hasNewestWords(fact, copy)),
      say('has lost its wording'),
    );
    assert(
      copies.every(
        ({ line, text }) => !fact.hasFile || (line.includes(fact.mark) && text.includes(fact.mark)),
      ),
      say('is parted from its line'),
    );
    if (fact.isShared) {
      for (const person of world.people.filter(({ lacksShared }) => !lacksShared)) {
        const seen = [
          ...sharedWith(world.dirOf(person), world.sandbox.home),
          ...(seenBy.get(person) ?? []),
        ].filter((one) => isOf(fact, one));
        const newest = seen.filter((one) => hasNewestText(fact, one) && hasNewestWords(fact, one));
        assert(
          seen.length === 1 && newest.length === 1,
          say(`is shared, and reaches ${person.name ?? 'the root'} ${seen.length} times`),
        );
      }
      checked++;
      continue;
    }
    if (!fact.owner) continue;
    assert(
      fact.isAway ||
        !world.people.some((person) =>
          sharedWith(world.dirOf(person), world.sandbox.home).some((one) => isOf(fact, one)),
        ),
      say('is private, and in the shared store'),
    );

    for (const [person, sightings] of seenBy) {
      // Agents that have not been split yet share a store, which is what lint is for.
      const mayShare =
        stores.get(person) === stores.get(fact.owner) ||
        (fact.isAway && stores.get(person) === stores.get(world.root));
      if (!mayShare && !isLeftWithCopy(world, fact, stores.get(person)))
        assert(
          !sightings.some((sighting) => isOf(fact, sighting)),
          say(`reaches ${person.name ?? 'the root'}`),
        );
    }
    if (fact.isAway || !stores.has(fact.owner)) continue;
    const own = (seenBy.get(fact.owner) ?? []).filter((sighting) => isOf(fact, sighting));
    const newest = own.filter((sighting) => hasNewestText(fact, sighting) && hasNewestWords(fact, sighting));
    if (fact.hasForked)
      assert(
        own.some((sighting) => hasNewestText(fact, sighting)),
        say('does not reach its owner'),
      );
    else
      assert(
        (own.length === 1 || world.hasCrossedStores) && newest.length === 1,
        say(`reaches its owner ${own.length} times, ${newest.length} of them current`),
      );
    checked++;
  }
  return checked;
}

/** A copy of an agent reads the original's store until it is split, even after an undo has taken the original off it. */
const isLeftWithCopy = ({ copiedStores }: World, { isAway }: Fact, store = '') =>
  isAway && copiedStores.has(store);

const described = ({ index, line, text }: Sighting) =>
  `  ${index}: ${line} → ${JSON.stringify(text.split('\n').at(-2))}`;

import { join } from 'node:path';
import { formatNumber, listOf, plural, sumOf } from '@memfleet/files';
import { type Fleet, INDEX_NAME, linesCut, readIndex, showPath } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import type { Distribution } from './distribute.ts';
import type { Home } from './homes.ts';
import type { Decision } from './owners.ts';
import type { Store } from './store.ts';

export const memories = (count: number): string => plural(count, 'memory', 'memories');

export function describeHomes(draft: Draft, fleet: Fleet, homes: Home[]): void {
  const leaving = homes.filter(({ isNew }) => isNew);
  const [first] = leaving;
  if (!first) return;
  const names = listOf(leaving.map(({ agent }) => agent.name));
  draft.say(
    `Give ${names} ${leaving.length > 1 ? 'a memory store each' : 'a memory store of its own'}, in ${showPath(fleet, join(first.dir, '..'))}.`,
  );
  draft.note(
    'An agent gets its store and hooks only when it is started in its own directory, not in a subfolder of it.',
  );
}

export function describeDistribution(
  draft: Draft,
  fleet: Fleet,
  store: Store,
  decisions: Decision[],
  { given, copies, withdrawn }: Distribution,
): void {
  if (given.size > 0) {
    const shares = [...given].map(([agent, count]) => `${formatNumber(count)} to ${agent.name}`);
    draft.say(
      `Move ${memories(sumOf(given.values(), (count) => count))} to their owners: ${listOf(shares)}.`,
    );
  }
  if (copies.size > 0) {
    draft.say(
      `Leave ${memories(Math.max(...copies.values()))} with no known owner in the old store, with a copy in each agent's unsorted/.`,
    );
  }
  if (withdrawn > 0)
    draft.say(
      `Remove ${plural(withdrawn, 'unsorted copy', 'unsorted copies')} of memories that now have an owner.`,
    );
  if (given.size + copies.size === 0) return;

  const dangling = decisions.flatMap(({ memory }) => memory.entries.flatMap((entry) => entry.dangling));
  if (dangling.length > 0)
    draft.note(
      `The index links to ${plural(dangling.length, 'missing file')}: ${listOf(dangling)}. Those lines are kept.`,
    );
  if (store.unmovable.length > 0) {
    draft.warn(
      `These are not regular files, so they stay in ${showPath(fleet, store.dir)} only: ${listOf(store.unmovable)}.`,
    );
  }
}

export function warnOfFullIndexes(draft: Draft, fleet: Fleet, homes: Home[]): void {
  for (const { agent, dir } of homes) {
    const index = fleet.selected.includes(agent)
      ? readIndex({ ...fleet, files: draft.files }, dir)
      : undefined;
    const cut = index ? linesCut(index) : 0;
    if (cut > 0)
      draft.warn(
        `${showPath(fleet, join(dir, INDEX_NAME))} is still over its cap, so ${agent.name} misses its last ${plural(cut, 'line')}.`,
      );
  }
}

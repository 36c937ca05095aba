import { join } from 'node:path';
import { groupBy, unique } from '@memfleet/files';
import { type Agent, type Fleet, keyOfStore, mainRootOf, sightingsOf } from '@memfleet/model';
import { readRecord } from '@memfleet/store';
import { formerRootOf, Sessions } from '@memfleet/transcripts';
import type { Home } from '../homes.ts';
import type { SourceStore } from '../sources.ts';

/** The default stores that the fleet had at other paths, as far as its records tell. */
export function earlierDefaultStores(fleet: Fleet, dirs: string[]): string[] {
  return unique(dirs.flatMap((dir) => [...(readRecord(fleet.files, dir)?.sources.keys() ?? [])])).filter(
    keyOfStore,
  );
}

/** The fleet's sessions, with those from before the repo was moved or an agent renamed. */
export function sessionsOf(
  fleet: Fleet,
  { dir: source, claim }: SourceStore,
  homes: Home[],
): Sessions<Agent> {
  const stores = unique([
    source,
    ...earlierDefaultStores(fleet, [
      ...(claim?.otherProject ? [] : [source]),
      ...homes.map(({ dir }) => dir),
    ]),
  ]);
  const own = homes.filter(({ dir, identity }) => dir === identity);
  const roots = [
    ...stores.flatMap((dir) => formerRootOf(fleet, dir) ?? []),
    ...own.flatMap(({ dir }) => sightingsOf(fleet, dir).at(-1)?.project.checkout ?? []),
  ];
  // A place that several agents have had says nothing about who started there.
  const formerDirs = [
    ...groupBy(
      own.flatMap(({ agent, places }) => places.map((place) => ({ agent, place }))),
      ({ place }) => place,
    ),
  ].flatMap(([place, [only, ...others]]) =>
    only && others.length === 0 ? [[join(fleet.root, place), only.agent] as const] : [],
  );
  return new Sessions(
    fleet,
    unique(roots).filter((root) => root !== mainRootOf(fleet)),
    new Map(formerDirs),
  );
}

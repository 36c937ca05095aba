import { join } from 'node:path';
import { portablePath, unique } from '@memfleet/files';
import { type Agent, type Fleet, keyOfStore, mainRootOf, placeOf, wasMadeFor } from '@memfleet/model';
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
  const owners = homes.flatMap(({ agent, dir }) => {
    const owner = readRecord(fleet.files, dir)?.owner;
    return owner ? { agent, owner } : [];
  });
  const roots = [
    ...stores.flatMap((dir) => formerRootOf(fleet, dir) ?? []),
    ...owners.map(({ owner }) => owner.root),
  ];
  // If several agents once had the same place, the store's owner is sorted last and so wins.
  const formerDirs = owners
    .toSorted((a, b) => Number(a.agent === claim?.owner) - Number(b.agent === claim?.owner))
    .flatMap(({ agent, owner: { place, formerPlaces = [] } }) =>
      [place, ...formerPlaces].map((one) => [join(fleet.root, one), agent] as const),
    );
  const sightings = homes
    // Only these agents have a place that is a plain directory.
    .filter(({ agent }) => placeOf(fleet, agent) === portablePath(fleet.root, agent.dir))
    .flatMap(({ agent, dir, formerStores }) =>
      [dir, ...formerStores]
        .filter((store) => wasMadeFor(fleet, agent, store))
        .flatMap((store) => readRecord(fleet.files, store)?.owner?.firstSeen ?? [])
        .map(({ place, at }) => ({ agent, dir: join(fleet.root, place), at })),
    );
  return new Sessions(
    fleet,
    unique(roots).filter((root) => root !== mainRootOf(fleet)),
    new Map(formerDirs),
    sightings,
  );
}

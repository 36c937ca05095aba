import { join, relative, sep } from 'node:path';
import { isInside, listOf, memoize, unique } from '@memfleet/base/files';
import { gitRootOf } from '@memfleet/base/git';
import { checkoutsUsing } from '@memfleet/history';
import { type Fleet, kinshipWith, sightingsOf, storesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { readLedger, readStore } from '@memfleet/model/store';
import { formerRootOf, scanWrites, sessionsOfLostDirs, writesBy } from '@memfleet/model/transcripts';
import type { AgentStore } from './agent-stores.ts';
import type { SplitOptions } from './options.ts';
import { authorshipOf } from './owners/authorship.ts';
import { question } from './questions.ts';
import type { SourceStore } from './sources.ts';

const hasWritten = (fleet: Fleet, dir: string) =>
  readStore(fleet.files, dir).memories.length > 0 && writesBy(fleet, dir).length > 0;

/** Throws if a store may hold another checkout's memories, which this split could neither identify nor hand back. */
export function assertNoOtherWriter(
  fleet: Fleet,
  given: string[],
  sources: SourceStore[],
  options: SplitOptions,
): void {
  const left = sources.flatMap(({ dir, claim }) => (claim?.otherProject ? dir : []));
  const kept = unique([...given, ...[...storesOf(fleet), ...sources].map(({ dir }) => dir)]).filter(
    (dir) => !left.includes(dir),
  );
  if (!options.assign && !options.owners && !options.unassigned)
    for (const dir of left) assertNoLostWriter(fleet, dir, options);
  for (const { fleet: other, isSameProject, isSure } of checkoutsUsing(fleet, [...kept, ...left])) {
    const theirs = storesOf(other).map(({ dir }) => dir);
    const taken =
      !isSameProject &&
      kept.find(
        (dir) =>
          theirs.includes(dir) &&
          (hasWritten(other, dir) || hasOthersMemory(fleet, dir) || lostWriterOf(fleet, dir, options)),
      );
    if (taken)
      throw question(
        taken,
        `another project, in ${other.root}, may have saved memories in this store`,
        `Run \`memfleet split\` in ${other.root} first, which takes them to stores of its own.`,
      );
    const common =
      !isSure &&
      !options.onlyHere &&
      left.find((dir) => theirs.includes(dir) && [fleet, other].some((one) => hasWritten(one, dir)));
    if (common)
      throw question(
        common,
        `${other.root} uses this store too, and with no origin nothing shows whether that is the same project`,
        'Give the two the same origin, or different ones. With --only-here, each takes what its own sessions saved.',
      );
  }
}

/**
 * A launch dir that no longer exists, and whose sessions wrote to this store. It may have been this project's before a
 * move, or another project's.
 */
function lostWriterOf(fleet: Fleet, dir: string, { from = [] }: SplitOptions): string | undefined {
  const known = [
    fleet.root,
    ...sightingsOf(fleet, dir).map(({ project }) => project.checkout),
    ...[from].flat().flatMap((store) => formerRootOf(fleet, store) ?? []),
  ];
  const lost = sessionsOfLostDirs(fleet.files, fleet.environment.configDir).filter(
    (session) => !gitRootOf(fleet.files, session.dir) && !known.some((root) => isInside(root, session.dir)),
  );
  const [write] = scanWrites(
    fleet.files,
    lost.map((session) => ({ ...session, agent: session.dir })),
    { dirs: [dir], wantsText: () => false },
  ).writes;
  return write?.agent;
}

function assertNoLostWriter(fleet: Fleet, dir: string, options: SplitOptions): void {
  const writer = lostWriterOf(fleet, dir, options);
  if (writer)
    throw question(
      dir,
      `a session in ${writer}, which is gone, has saved memories in this store, and they may be this project's`,
      "If this project was there, name its memories with --assign '<glob>=<agent>'. If not, add --unassigned copy.",
    );
}

/**
 * Whether the ledger shows another project's memories in this store. That project's split leaves copies here while one
 * of its checkouts still names the store.
 */
function hasOthersMemory(fleet: Fleet, dir: string): boolean {
  const { ownerships } = readLedger(fleet.files, fleet.environment.stateDir);
  const staying = ownerships.get(dir)?.filter(({ stays }) => stays) ?? [];
  // The ledger names a root by its place, so find the root's store by the copy that it got at the same time.
  const times = new Set(staying.map(({ at }) => at));
  const holders = [...ownerships].flatMap(([store, all]) =>
    store !== dir && all.some(({ at }) => times.has(at)) ? store : [],
  );
  return unique([...staying.flatMap(({ owners }) => owners), ...holders]).some((owner) =>
    sightingsOf(fleet, owner).some(({ project }) => kinshipWith(fleet, project) === 'other'),
  );
}

/**
 * Throws while an agent's store has memories that another project saved. A project made from a clone of this repo can
 * have saved them from an agent that it has since removed or given another store, so no split of its own takes them out.
 */
export function assertNoFormerWriter(fleet: Fleet, agentStores: AgentStore[], options: SplitOptions): void {
  const { files, environment } = fleet;
  const dirs = agentStores.flatMap(({ dir }) => (files.stat(join(dir, INDEX_NAME))?.size ? dir : []));
  if (options.unassigned || dirs.length === 0) return;
  const isOtherProject = memoize((checkout: string) => kinshipWith(fleet, { checkout }) === 'other');
  const places = fleet.agents.flatMap(({ dir }) =>
    dir === fleet.root ? [] : sep + relative(fleet.root, dir),
  );
  const isNamesake = (dir: string) =>
    !isInside(fleet.root, dir) && places.some((place) => dir.endsWith(place));
  const sessions = sessionsOfLostDirs(files, environment.configDir, isNamesake).flatMap((session) => {
    const checkout = gitRootOf(files, session.dir);
    return checkout && isOtherProject(checkout) ? { ...session, agent: checkout } : [];
  });
  for (const dir of sessions.length > 0 ? dirs : []) {
    const { writes } = scanWrites(files, sessions, { dirs: [dir], wantsText: (file) => file === INDEX_NAME });
    const { ofFile, ofEntries } = authorshipOf(writes);
    const theirs = (writes.length > 0 ? readStore(files, dir).memories : []).flatMap((memory) => {
      const [write] = [...ofEntries(memory), ...ofFile(memory).filter(({ created }) => created)];
      return write ? { id: memory.id, checkout: write.agent } : [];
    });
    if (theirs[0])
      throw question(
        dir,
        `another project, in ${theirs[0].checkout}, has saved memories in this store: ${listOf(
          theirs.map(({ id }) => id),
          3,
        )}`,
        "Delete them there, or move them to that project's store. To go on with them in it, add --unassigned copy.",
      );
  }
}

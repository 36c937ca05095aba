import { basename, join } from 'node:path';
import { decode, excerpt, groupBy, listOf, MemfleetError, plural, unique } from '@memfleet/base/files';
import { findSecretsInEach } from '@memfleet/base/secrets';
import { conflictId } from '@memfleet/history/merge';
import { type Draft, sameBytes } from '@memfleet/history/plan';
import { type Fleet, type FleetStore, isUserStore, ROOT_PLACE, showPath } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  addToLedger,
  announcementsIn,
  conflictsIn,
  copyMemories,
  filesLinkedFrom,
  isFold,
  isNote,
  isPublic,
  labelled,
  MEMORY_MOVED,
  type Memory,
  mayBeCommitted,
  memoriesIn,
  noteOf,
  type Ownership,
  pathInStore,
  readStore,
  removeMoved,
  type Store,
  unfold,
  wordsOver,
} from '@memfleet/model/store';
import { linkUnsorted, ownUnsorted } from '@memfleet/split';
import { makeRoomIn } from './room.ts';
import type { Match } from './select.ts';

type Recipient = Pick<FleetStore, 'dir' | 'kind' | 'name' | 'agents'>;

type Arrival = Pick<Ownership, 'id' | 'version' | 'origin'>;

const inWords = (name: string) => (name === 'shared' || name === 'team' ? `the ${name} store` : name);

/** Moves the matches to one store, each with its entries, and with the files that only they lead to. */
export function handOver(
  draft: Draft,
  fleet: Fleet,
  matches: (Pick<Match, 'dir' | 'includes'> & { store: Pick<FleetStore, 'dir' | 'name'> })[],
  to: Recipient,
): void {
  const arrived: Arrival[] = [];
  for (const { store: owner, dir, includes } of matches) {
    unfold(draft, dir, includes);
    const store = readStore(draft.files, dir);
    const chosen = withOtherVersions(
      store,
      store.memories.filter((memory) => !isFold(store, memory.file) && includes({ store, memory })),
    );
    const { moving, cutLinks } = withAttachments(store, withoutLinesStillNeeded(store, chosen));
    // Marked as indexed, so that a file with no entry gets an index line in its new store.
    for (const memory of chosen) memory.isIndexed ||= isNote(memory.id);
    if (mayBeCommitted(fleet, to.dir)) assertNoCredential(store, moving);
    const target = readStore(draft.files, to.dir);
    const isPublished = mayBeCommitted(fleet, to.dir) && !isPublic(fleet, dir);
    if (isPublished) assertNoOtherMemory(store, chosen, target);
    const namesakes = namesakesIn(target, store, moving);

    const origins = new Map(moving.map((memory) => [memory, noteOf(store, memory)?.originSessionId]));
    const { renamed, receipts } = copyMemories(draft, store, moving, to.dir);
    removeMoved(draft, store, moving);
    if (dir !== owner.dir) linkUnsorted(draft, owner.dir, ownUnsorted(owner.dir, new Map()));
    for (const memory of moving) {
      const { as = memory.id, sent, kept = sent } = receipts.get(memory.id) ?? {};
      arrived.push({ id: as, version: kept, origin: origins.get(memory) });
    }

    for (const [id, { as = id, sent = '', kept = sent }] of receipts)
      draft.record({
        kind: MEMORY_MOVED,
        path: dir,
        details: { to: to.dir, name: to.name, as, sent, kept },
      });

    const from = dir === owner.dir ? inWords(owner.name) : `${owner.name}'s unsorted copies`;
    draft.say(`Move ${plural(moving.length, 'memory', 'memories')} from ${from} to ${inWords(to.name)}.`, {
      gives: [to.dir],
    });
    const attached = moving.filter((memory) => !chosen.includes(memory)).map(labelled);
    if (attached.length > 0)
      draft.note(`These files go along, since nothing else links to them: ${listOf(attached, 20)}.`);
    if (renamed.size > 0)
      draft.warn(
        `${to.name} has other text under the same names, so ${listOf([...renamed].map(([old, name]) => `${old} arrives as ${name}`))}.`,
      );
    if (cutLinks.length > 0)
      draft.note(
        `These links will break, since their two ends will be in different stores: ${listOf(cutLinks, 8)}.`,
      );
    if (namesakes.length > 0)
      draft.warn(
        `What arrives links to ${listOf(namesakes)}, and in ${inWords(to.name)} that may be another memory of the same name. Check those links.`,
      );
    const headings = wordsOver(
      store,
      moving.flatMap(({ entries }) => entries),
    ).map((text) => `"${text}"`);
    if (headings.length > 0)
      draft.note(`The headings and lead-ins over their entries go along: ${listOf(headings, 8)}.`);
    if (isPublished)
      draft.warn(
        `${showPath(fleet, to.dir)} is in the repo, so whoever can read a commit of it can read these memories. Commit it soon: git clean would delete them, and then only an undo brings them back.`,
      );
  }
  if (arrived.length === 0) return;
  if (isUserStore(fleet, to)) draft.warn(inOtherProjects(to, 'get'));
  recordDecision(draft, fleet, to, arrived);
  makeRoomIn(draft, fleet, to);
}

const inOtherProjects = ({ name }: Recipient, verb: 'get' | 'lose') =>
  `${name} has \`memory: user\`, so subagents of that name in your other projects ${verb} these memories too.`;

/** Warns of the readers outside this checkout who lose what leaves a store. */
export function warnOfOtherReaders(draft: Draft, fleet: Fleet, from: Recipient, to?: Recipient): void {
  if (isUserStore(fleet, from)) draft.warn(inOtherProjects(from, 'lose'));
  else warnOfTeammates(draft, fleet, from.dir, to?.dir);
}

export function warnOfTeammates(draft: Draft, fleet: Fleet, from: string, to?: string): void {
  if (isPublic(fleet, from) && !(to && isPublic(fleet, to)))
    draft.warn(
      `${showPath(fleet, from)} is in the repo, so whoever pulls a commit of this change loses these memories too.`,
    );
}

/** Adds the other side of each conflict that a sync has left open, since either may be the version to keep. */
function withOtherVersions(store: Store, chosen: Memory[]): Memory[] {
  const marksOn = ({ entries }: Memory) =>
    entries.flatMap(({ text }) => conflictsIn(text).map(({ id }) => id));
  const open = new Set(store.memories.flatMap(marksOn));
  if (open.size === 0) return chosen;
  const conflictsOf = (memory: Memory) => {
    if (!memory.file) return marksOn(memory);
    // Of two files, only the renamed one has a mark, which is made from the other's name. They are two different
    // memories unless one session began both.
    const origin = noteOf(store, memory)?.originSessionId;
    const marks = origin ? [...marksOn(memory), conflictId(memory.id)] : [];
    return marks.filter((id) => open.has(id)).map((id) => `${id} ${origin}`);
  };
  const moving = new Set(chosen.flatMap(conflictsOf));
  return unique([
    ...chosen,
    ...store.memories.filter((memory) => conflictsOf(memory).some((id) => moving.has(id))),
  ]);
}

const passagesOf = (memories: Memory[]) =>
  new Set(memories.flatMap(({ entries }) => entries.map(({ passage }) => passage)));

/** A line that announces a list stays with the part of the list that stays. The other part takes a copy along. */
function withoutLinesStillNeeded({ passages }: Store, chosen: Memory[]): Memory[] {
  const leaving = passagesOf(chosen);
  const lists = groupBy([...announcementsIn(passages)], ([, above]) => above);
  return chosen.filter(({ entries }) =>
    entries.every(({ passage }) => {
      const leaves = lists.get(passage)?.map(([item]) => leaving.has(item)) ?? [];
      return !(leaves.includes(true) && leaves.includes(false));
    }),
  );
}

/** Adds the files that have no entry and that only the chosen memories link to, which would become orphans. */
function withAttachments(store: Store, chosen: Memory[]) {
  const all = memoriesIn(store);
  const links = all.flatMap((from) =>
    filesLinkedFrom(from.store, from.memory).map((to) => ({
      from: from.memory.id,
      name: labelled(from.memory),
      to,
    })),
  );
  const linksFrom = groupBy(links, ({ from }) => from);
  const bare = new Map(
    all.filter(({ memory }) => memory.entries.length === 0).map(({ memory }) => [memory.id, memory]),
  );
  const moving = new Map(chosen.map((memory) => [memory.id, memory]));
  for (const id of moving.keys()) bare.delete(id);
  const reachedFrom = (ids: Iterable<string>) => {
    const reached = new Set(ids);
    for (const id of reached) for (const { to } of linksFrom.get(id) ?? []) if (bare.has(to)) reached.add(to);
    return reached;
  };
  const near = reachedFrom(moving.keys());
  const stillReached = reachedFrom([...linksFrom.keys()].filter((id) => !near.has(id)));
  for (const [id, memory] of bare) if (near.has(id) && !stillReached.has(id)) moving.set(id, memory);
  const cut = links.filter(({ from, to }) => moving.has(from) !== moving.has(to));
  return { moving: [...moving.values()], cutLinks: unique(cut.map(({ name, to }) => `${name} → ${to}`)) };
}

/** The target's files that the arrivals will link to, in place of a file that does not come along. */
function namesakesIn(target: Store, store: Store, moving: Memory[]): string[] {
  const bytesIn = ({ files, dir }: Store, file: string) => files.read(pathInStore(dir, file));
  const linked = new Set(
    moving.flatMap((one) => [
      ...filesLinkedFrom(store, one),
      ...one.entries.flatMap(({ dangling }) => dangling),
    ]),
  );
  for (const { id } of moving) linked.delete(id);
  return target.memories.flatMap(({ id }) =>
    linked.has(id) && !sameBytes(bytesIn(target, id), bytesIn(store, id)) ? id : [],
  );
}

/** An entry cannot go without the statement that announces its list, and that is a memory too, perhaps a private one. */
function assertNoOtherMemory({ dir, passages, memories }: Store, moving: Memory[], target: Store): void {
  const chosen = passagesOf(moving);
  const other = [...chosen]
    .flatMap((passage) => announcementsIn(passages).get(passage) ?? [])
    .find((above) => !chosen.has(above) && !target.passages.some(({ text }) => text === above.text));
  const id = memories.find(({ entries }) => entries.some(({ passage }) => passage === other))?.id;
  if (other)
    throw new MemfleetError(
      `the line over this list would enter the repo too: "${excerpt(other.text, 200)}"`,
      {
        code: 'unsafe-change',
        file: join(dir, INDEX_NAME),
        nextStep: `If it may, choose it too, as in '{${id},<your glob>}'. Or give the list a short lead-in of its own.`,
      },
    );
}

function assertNoCredential({ files, dir }: Store, memories: Memory[]): void {
  const texts = memories.flatMap(({ file, entries }) => [
    ...(file
      ? [
          {
            path: pathInStore(dir, file),
            text: decode(files.read(pathInStore(dir, file)) ?? new Uint8Array()),
          },
        ]
      : []),
    ...entries.map(({ text }) => ({ path: join(dir, INDEX_NAME), text })),
  ]);
  const found = findSecretsInEach(texts.map(({ text }) => text));
  const paths = unique(texts.filter((_, at) => found[at]?.length).map(({ path }) => path));
  if (paths.length > 0)
    throw new MemfleetError(
      `holds a credential, which must not enter the repo${paths.length > 1 ? `. So ${paths.length > 2 ? 'do' : 'does'} ${listOf(paths.slice(1).map((path) => basename(path)))}` : ''}`,
      {
        code: 'unsafe-change',
        file: paths[0],
        nextStep: 'Take the credential out, or leave that memory where it is.',
      },
    );
}

/** Records the new owner. Otherwise a later split would give these memories back to whoever wrote them. */
function recordDecision(
  draft: Draft,
  fleet: Fleet,
  { dir, kind, agents: [agent] }: Recipient,
  arrived: Arrival[],
): void {
  if (kind !== 'agent' || !agent) return;
  const owners = [agent.isRoot ? ROOT_PLACE : dir];
  const ownerships = arrived.map((one) => ({
    store: dir,
    ...one,
    owners,
    evidence: 'assigned',
    stays: true,
  }));
  addToLedger(draft, fleet.environment.stateDir, { ownerships });
}

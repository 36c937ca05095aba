import { listOf, plural, sumOf, unique } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { type Agent, type Fleet, showPath } from '@memfleet/model';
import {
  copyMemories,
  type Memory,
  receiptsFor,
  removeMemories,
  updateRecord,
  versionOf,
} from '@memfleet/model/store';
import type { StoreLayout } from './agent-stores.ts';
import { commonUnsorted, letRead, MOST_COPIES } from './common-unsorted.ts';
import type { SplitOptions } from './options.ts';
import type { StoreSurvey } from './owners/survey.ts';
import { recordDecisions } from './record-decisions.ts';
import { sendToShared } from './send-to-shared.ts';
import { type Share, sharesOf } from './shares.ts';
import { copyUnsorted, linkUnsorted, ownUnsorted, type Unsorted, withdrawUnsorted } from './unsorted.ts';
import { waitingFor } from './waiting.ts';

export interface Distribution {
  /** How many memories each agent was given as their owner. */
  given: Map<Agent, number>;
  /** The agents that can look up copies of memories with no owner, and how many. */
  copies: Map<Agent, number>;
  /** Where those copies are, if one set serves all agents. */
  commonDir: string | undefined;
  /** The agents that could see unowned memories and now get no copy of them, and how many. */
  denied: Map<Agent, number>;
  withdrawn: number;
  /** How many of the memories an earlier split already gave to their owners. The newer version replaces the older. */
  known: number;
  leaving: Set<Memory>;
}

/** Copies each memory of one store to its owners, and removes it from that store unless an owner still uses the store. */
export function distribute(
  draft: Draft,
  fleet: Fleet,
  survey: StoreSurvey,
  { agentStores, folders }: StoreLayout,
  options: SplitOptions,
): Distribution {
  const { store, source, decisions } = survey;
  const sentToShared = sendToShared(draft, fleet, survey);
  const rest = { ...survey, decisions: decisions.filter(({ isShared }) => !isShared) };
  const isMoving = !source.isKept && !options.onlyHere && decisions.some(({ owners }) => owners.length > 0);
  const waiting = isMoving
    ? waitingFor(fleet, store.dir, agentStores)
    : { agents: new Set<Agent>(), roots: [] };
  const all = sharesOf(fleet, rest, agentStores, options, waiting.agents);
  const { shares, leaving, awaited } = all;
  for (const memory of source.isKept ? [] : sentToShared)
    (waiting.roots.length > 0 ? awaited : leaving).add(memory);
  if (awaited.size > 0)
    draft.warn(
      `${showPath(fleet, store.dir)} keeps a copy of ${plural(awaited.size, 'memory', 'memories')}, since agents in ${listOf(waiting.roots)} still read that store. Once they have these settings, or are gone, split again to take the copies out. --only-here does so now.`,
    );
  for (const { name } of all.barred)
    draft.warn(
      `${name} gets nothing from ${showPath(fleet, store.dir)}: its own store is in the repo, where private memory could be committed.`,
    );

  const countsOf = (pick: (share: Share) => Memory[]) =>
    new Map(
      shares
        .filter((share) => pick(share).length > 0)
        .map((share) => [share.agentStore.agent, pick(share).length]),
    );
  const copiesFor = ({ owed }: Share) => (options.unassigned === 'keep' ? [] : owed);
  const common = commonUnsorted(draft, fleet, folders, store.dir);
  const usesOneCopy = sumOf(shares, (share) => copiesFor(share).length) > MOST_COPIES;
  const result: Distribution = {
    given: countsOf(({ own }) => own),
    copies: countsOf(copiesFor),
    commonDir: usesOneCopy ? common.dir : undefined,
    denied: countsOf((share) => (copiesFor(share).length > 0 ? [] : share.owed)),
    withdrawn: 0,
    known: sumOf(shares, ({ known }) => known),
    leaving,
  };

  // Moving an unowned memory from the root's old store to its new one does not give it an owner.
  const hasRealOwner = ({ owners, evidence, hasUnknownWriter }: StoreSurvey['decisions'][number]) =>
    owners.length > 0 && !hasUnknownWriter && !(source.wasRoots && evidence === 'default');
  const owned = new Set(decisions.filter(hasRealOwner).map(({ memory }) => memory.id));
  const withdraw = (unsorted: Unsorted) => {
    const { removed, edited } = withdrawUnsorted(draft, owned, unsorted);
    result.withdrawn += removed;
    if (edited.length > 0)
      draft.warn(
        `These copies now have an owner, and stay because they were edited: ${listOf(edited.map((path) => showPath(fleet, path)))}.`,
      );
    return removed > 0;
  };

  const hasShrunk = withdraw(common);
  const uncopied = usesOneCopy
    ? unique(unique(shares.map(copiesFor)).flat()).filter(({ id }) => !common.receipts.has(id))
    : [];
  copyUnsorted(draft, store, uncopied, common);
  if (hasShrunk || uncopied.length > 0)
    updateRecord(draft, common.dir, (record) =>
      Object.assign(receiptsFor(record, store.dir), { given: common.receipts }),
    );

  const soleOwned = new Set(
    decisions.filter(({ owners }) => owners.length === 1).map(({ memory }) => memory),
  );
  for (const share of shares) {
    const { agentStore, receipts, own, owed } = share;
    const { agent, dir } = agentStore;
    const hasNothingToRecord =
      !source.isAdopted && !agentStore.isNew && share.isFirstTime && own.length + owed.length === 0;
    if (hasNothingToRecord) continue;
    const unsorted = ownUnsorted(dir, receipts.unsorted);
    const hasWithdrawn = withdraw(unsorted);

    // A memory that was moved out, and is back in another wording, may be an older version. Then both are kept.
    for (const memory of own) {
      const { isMoved, isReturned, sent } = receipts.given.get(memory.id) ?? {};
      if (isMoved && !isReturned && sent !== versionOf(store, memory)) receipts.given.delete(memory.id);
    }
    const copied = copyMemories(draft, store, own, dir, { earlier: receipts.given });
    for (const memory of own) {
      const isMoved = (leaving.has(memory) && soleOwned.has(memory)) || undefined;
      receipts.given.set(memory.id, { ...copied.receipts.get(memory.id), isMoved });
    }
    if (copied.renamed.size > 0)
      draft.note(
        `${agent.name} has other files of the same names, so ${listOf([...copied.renamed].map(([old, name]) => `${old} arrives as ${name}`))}.`,
      );

    const getsCopies = result.copies.has(agent);
    if (getsCopies && !usesOneCopy) copyUnsorted(draft, store, owed, unsorted);
    if (getsCopies && usesOneCopy) letRead(draft, fleet, agent, common, options.local ?? false);
    if (getsCopies || hasWithdrawn) linkUnsorted(draft, dir, getsCopies && usesOneCopy ? common : unsorted);
    if (hasShrunk && common.receipts.size === 0) linkUnsorted(draft, dir, common);
    updateRecord(draft, dir, (record) => {
      record.sources.set(store.dir, receipts);
      if (source.isAdopted && !source.claim && (agent.isRoot || !source.wasRoots))
        record.adopted = unique([...record.adopted, store.dir]);
    });
  }
  removeMemories(draft, store, [...leaving]);
  recordDecisions(
    draft,
    fleet,
    { ...rest, decisions: rest.decisions.filter(hasRealOwner) },
    agentStores,
    all,
  );
  return result;
}

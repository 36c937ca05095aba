import { groupBy, listOf, unique } from '@memfleet/files';
import { type Agent, type Fleet, showPath } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import type { Home } from './homes.ts';
import { readLedger, writeLedger } from './ledger.ts';
import type { SplitOptions } from './options.ts';
import type { Survey } from './owners/survey.ts';
import { wouldEnterRepo } from './privacy.ts';
import type { Memory } from './store.ts';
import { copyMemories, removeMemories } from './transfer.ts';
import { copyUnsorted, withdrawUnsorted } from './unsorted.ts';

export interface Distribution {
  /** How many memories each agent was given as their owner. */
  given: Map<Agent, number>;
  /** The agents that got copies under `unsorted/`, and how many. */
  copies: Map<Agent, number>;
  /** The agents that knew memories with no owner and get no copy of them, and how many. */
  denied: Map<Agent, number>;
  withdrawn: number;
}

/** Gives each memory of one store to its owners, and takes it out of that store once none of them is left there. */
export function distribute(
  draft: Draft,
  fleet: Fleet,
  { store, decisions }: Survey,
  homes: Home[],
  { unassigned, from }: SplitOptions,
): Distribution {
  const selected = new Set(fleet.selected);
  const ledgers = new Map(homes.map((home) => [home.agent, readLedger(draft.files, home.dir)]));
  const receivedBy = new Map(
    [...ledgers].map(([agent, ledger]) => [agent, new Set(ledger[store.dir]?.owned)]),
  );
  const others = homes.filter(({ agent, dir }) => dir !== store.dir && selected.has(agent));
  const recipients = others.filter(({ dir }) => !wouldEnterRepo(fleet, store.dir, dir));
  for (const { agent } of others.filter((home) => !recipients.includes(home))) {
    if (decisions.some(({ owners }) => owners.length === 0 || owners.includes(agent)))
      draft.warn(
        `${agent.name} gets nothing from ${showPath(fleet, store.dir)}: its own store is in the repo, where private memory could be committed.`,
      );
  }
  const receiving = new Set(recipients.map(({ agent }) => agent));
  const isServed = (owner: Agent, { id }: Memory) => receiving.has(owner) || receivedBy.get(owner)?.has(id);

  const owned = decisions.filter(({ owners }) => owners.length > 0);
  const unowned = decisions.filter(({ owners }) => owners.length === 0).map(({ memory }) => memory);
  const leaving = new Set(
    owned
      .filter(
        ({ memory, owners }) =>
          owners.every((owner) => isServed(owner, memory)) && owners.some((owner) => receiving.has(owner)),
      )
      .map(({ memory }) => memory),
  );
  const byOwner = groupBy(
    owned.flatMap(({ memory, owners }) => owners.map((owner) => ({ owner, memory }))),
    ({ owner }) => owner,
  );

  const result: Distribution = { given: new Map(), copies: new Map(), denied: new Map(), withdrawn: 0 };
  draft.allow(store.dir);
  for (const { agent, dir, isNew, sources, knewSharedStore } of recipients) {
    const ledger = ledgers.get(agent) ?? {};
    const isFirstTime = !ledger[store.dir];
    const receipts = ledger[store.dir] ?? { owned: [], unsorted: {} };
    // What stays in the old store was handed over once. From then on each owner keeps its own version.
    const own = (byOwner.get(agent) ?? [])
      .map(({ memory }) => memory)
      .filter((memory) => leaving.has(memory) || !receivedBy.get(agent)?.has(memory.id));
    // Later on, what has no owner in the old store is mostly the root's, and is copied only if the user asks.
    const isOwed =
      (isFirstTime || unassigned === 'copy') &&
      (store.dir === from || (knewSharedStore && sources.includes(store.dir)));
    const owed = isOwed
      ? unowned.filter(({ id }) => !Object.hasOwn(receipts.unsorted, id) && !receivedBy.get(agent)?.has(id))
      : [];
    const copies = unassigned === 'keep' ? [] : owed;
    if (isFirstTime && !isNew && own.length + owed.length === 0) continue;
    if (owed.length > copies.length) result.denied.set(agent, owed.length);

    draft.allow(dir);
    const copiesBefore = Object.keys(receipts.unsorted).length;
    const edited = withdrawUnsorted(
      draft,
      owned.map(({ memory }) => memory),
      dir,
      receipts,
    );
    result.withdrawn += copiesBefore - Object.keys(receipts.unsorted).length - edited.length;
    const { renamed } = copyMemories(draft, store, own, dir);
    copyUnsorted(draft, store, copies, dir, receipts);
    receipts.owned = unique([...receipts.owned, ...own.map(({ id }) => id)]);
    writeLedger(draft, dir, { ...ledger, [store.dir]: receipts });

    if (own.length > 0) result.given.set(agent, own.length);
    if (copies.length > 0) result.copies.set(agent, copies.length);
    if (renamed.size > 0) {
      draft.note(
        `${agent.name} has other files of the same names, so ${listOf([...renamed].map(([old, name]) => `${old} arrives as ${name}`))}.`,
      );
    }
    if (edited.length > 0) {
      draft.warn(
        `These copies now have an owner, and stay because they were edited: ${listOf(edited.map((path) => showPath(fleet, path)))}.`,
      );
    }
  }
  removeMemories(draft, store, [...leaving]);
  return result;
}

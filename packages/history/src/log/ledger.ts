import fs from 'node:fs';
import { dirname } from 'node:path';
import { diskView } from '@memfleet/base/files';
import { checkoutIdOf } from '@memfleet/base/git';
import { mainRootOf } from '@memfleet/model';
import {
  LEDGER_ADDED,
  type LedgerEntry,
  ledgerFileIn,
  ledgerLine,
  MEMORY_MOVED,
  type Sighting,
} from '@memfleet/model/store';
import { attempt, makeDir, ownershipFor, type Plan } from '../plan/index.ts';
import type { UndoPlan } from '../undo/reverse.ts';

function appendToLedger(file: string, entry: LedgerEntry): void {
  attempt(file, () => {
    makeDir(dirname(file), 0o700);
    const owner = ownershipFor(file);
    fs.appendFileSync(file, Buffer.from(ledgerLine(entry, Date.now())), { mode: 0o600, flush: true });
    if (owner) fs.chownSync(file, owner.uid, owner.gid);
  });
}

export const ledgerEntriesIn = ({ operations = [] }: Pick<Plan, 'operations'>): LedgerEntry[] =>
  operations.flatMap(({ kind, details }): LedgerEntry[] =>
    kind === LEDGER_ADDED ? [JSON.parse(details?.entry ?? '{}')] : [],
  );

function withIdOf(root: string): (seen: Sighting) => Sighting {
  const files = diskView();
  const [checkout, id] = [mainRootOf({ files, root }), checkoutIdOf(files, root)];
  return (seen) =>
    seen.project.checkout === checkout ? { ...seen, project: { ...seen.project, id } } : seen;
}

/** Adds what a plan has decided, once its files are written. */
export function completeLedger(plan: Plan): void {
  const file = plan.operations?.find(({ kind }) => kind === LEDGER_ADDED)?.path;
  const entries = ledgerEntriesIn(plan);
  if (file)
    appendToLedger(file, {
      sightings: entries.flatMap(({ sightings = [] }) => sightings).map(withIdOf(plan.root)),
      ownerships: entries.flatMap(({ ownerships = [] }) => ownerships),
      pairings: entries.flatMap(({ pairings = [] }) => pairings),
      renamings: entries.flatMap(({ renamings = [] }) => renamings),
      arrivals: entries.flatMap(({ arrivals = [] }) => arrivals),
    });
}

/**
 * Records an undo in the ledger. Undoing a split keeps each memory's recorded owner. Undoing a move of a memory
 * withdraws the ownership that the move recorded.
 */
export function recordUndo({ root, entry, journal, released = [] }: UndoPlan, stateDir: string): void {
  const wasHandedOver =
    entry.status === 'applied' && journal.operations?.some(({ kind }) => kind === MEMORY_MOVED);
  const given = wasHandedOver ? ledgerEntriesIn(journal).flatMap(({ ownerships = [] }) => ownerships) : [];
  // Mark the shared store as released, or a later split would assume that git removed its hooks, and reconnect it.
  const targets = wasHandedOver ? journal.operations?.map(({ details }) => details?.to) : [];
  const unshared = ledgerEntriesIn(journal)
    .flatMap(({ sightings = [] }) => sightings)
    .flatMap((seen) => (targets?.includes(seen.store) ? { ...seen, isReleased: true } : []));
  const renamings = ledgerEntriesIn(journal).flatMap((one) => one.renamings ?? []);
  if (released.length + unshared.length + given.length + renamings.length > 0)
    appendToLedger(ledgerFileIn(stateDir), {
      renamings: renamings.map(({ store, from, to }) => ({ store, from: to, to: from })),
      sightings: [...released, ...unshared].map(withIdOf(root)),
      ownerships: given.map((one) => ({ ...one, owners: [] })),
    });
}

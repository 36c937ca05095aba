import { join } from 'node:path';
import { isInside, truePath } from '@memfleet/files';
import { type Fleet, ownerOf } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import { readRecord, receiptsFor, updateRecord } from '@memfleet/store';
import { type Home, inheritedStore } from './homes.ts';

/**
 * Writes each store's owner in its record, and updates that after a move or a rename. A directory that the user chose
 * gets no record.
 */
export function recordOwners(draft: Draft, fleet: Fleet, homes: Home[]): void {
  for (const { agent, dir, isNew, claim } of homes) {
    const isOurs = isInside(truePath(fleet.files, join(agent.configDir, 'memfleet')), dir);
    const isSettled = fleet.selected.includes(agent) && (isNew || claim.keeper === agent);
    if (!isSettled || !(isNew || isOurs || readRecord(draft.files, dir))) continue;
    const inherited = inheritedStore(fleet, agent);
    updateRecord(draft, dir, (record) => {
      record.owner = ownerOf(fleet, agent, dir);
      // This record finds the root's store again if the repo moves.
      if (inherited !== dir) receiptsFor(record, inherited);
    });
  }
}

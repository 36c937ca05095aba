import { join } from 'node:path';
import { diskView, readJsonObject, scalarText } from '@memfleet/base/files';
import { writePrivate } from './state.ts';

/** How the last syncs went, for lint. Nothing depends on it, so a damaged file counts as an empty one. */
export interface Status {
  /** When the last successful sync ended. Zero if there has been none. */
  syncedAt: number;
  /** When the first attempt since then began. */
  triedAt?: number;
  failure?: string;
}

const fileIn = (syncDir: string) => join(syncDir, 'status.json');

export function readStatus(syncDir: string): Status {
  const { syncedAt, triedAt, failure } = readJsonObject(diskView(), fileIn(syncDir));
  return {
    syncedAt: Number(syncedAt) || 0,
    triedAt: Number(triedAt) || undefined,
    failure: scalarText(failure) || undefined,
  };
}

export function noteSuccess(syncDir: string): void {
  writePrivate(fileIn(syncDir), { syncedAt: Date.now() });
}

/** Call this before a sync as well as after a failure, since a killed sync cannot record anything. */
export function noteAttempt(syncDir: string, failure?: string): void {
  const status = readStatus(syncDir);
  writePrivate(fileIn(syncDir), {
    ...status,
    triedAt: status.triedAt ?? Date.now(),
    failure: failure?.replace(/\s+/g, ' ') ?? status.failure,
  });
}

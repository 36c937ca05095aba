import { join } from 'node:path';
import { type FileView, parseStored, readText, toJsonText } from '@memfleet/files';
import type { Draft } from '@memfleet/plan';
import * as z from 'zod/mini';

const LEDGER_NAME = '.memfleet.json';

/** What one store has had from another, so that a later run brings back nothing that the agent has deleted. */
export interface Receipts {
  /** The ids of the memories that it was given as their owner. */
  owned: string[];
  /** Its copies under `unsorted/`, by id. An entry with no file has neither field. */
  unsorted: Record<string, { file?: string; sha256?: string }>;
}

/** By the directory of the store that they came from. */
export type Ledger = Record<string, Receipts>;

const FORMAT = {
  name: 'store ledger',
  version: 1,
  whenDamaged: 'Delete it. The next split may then copy unsorted memories again.',
  schema: z.object({
    version: z.literal(1),
    sources: z.record(
      z.string(),
      z.object({
        owned: z.array(z.string()),
        unsorted: z.record(
          z.string(),
          z.object({ file: z.optional(z.string()), sha256: z.optional(z.string()) }),
        ),
      }),
    ),
  }),
};

export function readLedger(files: FileView, storeDir: string): Ledger {
  const file = join(storeDir, LEDGER_NAME);
  const text = readText(files, file);
  return text === undefined ? {} : parseStored(FORMAT, file, text).sources;
}

export function writeLedger(draft: Draft, storeDir: string, sources: Ledger): void {
  draft.write(join(storeDir, LEDGER_NAME), toJsonText({ version: FORMAT.version, sources }), {
    private: true,
  });
}

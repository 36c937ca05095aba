import { join } from 'node:path';
import { type FileView, parseStored, readText, toJsonText, unique } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { openStore } from '@memfleet/model/store';
import * as z from 'zod/mini';

/** The doubts that were looked at and dismissed, so that they are not raised again. It holds no text and no path. */
const NAME = '.memfleet-kept.json';

const FORMAT = {
  name: 'list of kept entries',
  version: 1,
  whenDamaged: 'Delete it. `memfleet memory tidy` will then ask about those entries again.',
  schema: z.object({ version: z.literal(1), kept: z.array(z.string()) }),
};

export function readKept(files: FileView, dir: string): string[] {
  const text = readText(files, join(dir, NAME));
  return text === undefined ? [] : parseStored(FORMAT, join(dir, NAME), text).kept;
}

export function addKept(draft: Draft, dir: string, ids: string[]): void {
  const kept = unique([...readKept(draft.files, dir), ...ids]).sort();
  openStore(draft, dir);
  draft.write(join(dir, NAME), toJsonText({ version: FORMAT.version, kept }), { private: true });
}

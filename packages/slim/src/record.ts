import { isAbsolute, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isFile, parseStored, readText, toJsonText } from '@memfleet/files';
import type { Fleet } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import * as z from 'zod/mini';
import { followAgents } from './follow-agents.ts';
import { isPlace, type SectionPlace } from './places.ts';
import type { SlimRecord } from './record-types.ts';

const place = z.custom<SectionPlace>((value) => typeof value === 'string' && isPlace(value));
const path = z.string().check(z.refine((text) => !isAbsolute(text) && !text.split(/[/\\]/).includes('..')));
const FORMAT = {
  name: 'record of slim',
  version: 1,
  whenDamaged: 'Restore it from git.',
  schema: z.object({
    version: z.literal(1),
    via: z.optional(z.enum(['hook', 'style'])),
    isFine: z.optional(z.boolean()),
    isSorted: z.optional(z.boolean()),
    to: z.record(z.string(), place),
    files: z.array(
      z.object({
        path,
        place,
        home: path,
        extract: z.optional(path),
        copied: z.optional(z.array(z.string())),
      }),
    ),
  }),
};

const recordFile = ({ root }: Fleet): string => join(root, '.claude', 'memfleet', 'slim.json');

export const hasRecord = (fleet: Fleet): boolean => isFile(fleet.files, recordFile(fleet));

export const readRecord = (fleet: Fleet): SlimRecord => followAgents(fleet, storedRecord(fleet));

function storedRecord(fleet: Fleet): SlimRecord {
  const text = readText(fleet.files, recordFile(fleet));
  if (text === undefined) return { to: {}, files: [] };
  const { version: _, ...record } = parseStored(FORMAT, recordFile(fleet), text);
  return record;
}

/** `isNeeded` keeps a record that says nothing, since lint looks for the file. */
export function writeRecord(draft: Draft, fleet: Fleet, isNeeded: boolean, record: SlimRecord): void {
  const plain: SlimRecord = JSON.parse(JSON.stringify(record));
  if (!isDeepStrictEqual(plain, storedRecord(fleet)) || (isNeeded && !hasRecord(fleet)))
    draft.write(recordFile(fleet), toJsonText({ version: FORMAT.version, ...record }));
}

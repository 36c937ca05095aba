import { isAbsolute, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isFile, parseStored, readText, toJsonText } from '@memfleet/files';
import type { Via } from '@memfleet/installer';
import type { Fleet } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import * as z from 'zod/mini';
import { isPlace, type SectionPlace } from './places.ts';

/** A file that slim has made, or an import that it has turned into a pointer. Paths start at the root. */
export interface PlacedFile {
  path: string;
  place: SectionPlace;
  /** The instruction file that its text came through. */
  home: string;
  /** Of a former import: the rule file with the part that subagents still inherit. It may not exist. */
  extract?: string;
  /** Of a former import that is never edited: the sections that the extract repeats whole. */
  copied?: string[];
}

/** The choices that later runs reuse. The file is committed. */
export interface SlimRecord {
  via?: Via;
  /** Meeting the budget took the `FINE` grain, so later runs use it too and make the same copies. */
  isFine?: boolean;
  /** The last run that moved text was with `--on-demand`, so what is main-only belongs there. */
  isSorted?: boolean;
  /** The user's choices, by the words that named the sections. The last match wins. */
  to: Record<string, SectionPlace>;
  files: PlacedFile[];
}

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

export function readRecord(fleet: Fleet): SlimRecord {
  const text = readText(fleet.files, recordFile(fleet));
  if (text === undefined) return { to: {}, files: [] };
  const { version: _, ...record } = parseStored(FORMAT, recordFile(fleet), text);
  return record;
}

/** `isNeeded` keeps a record that says nothing, since lint looks for the file. */
export function writeRecord(draft: Draft, fleet: Fleet, isNeeded: boolean, record: SlimRecord): void {
  const plain: SlimRecord = JSON.parse(JSON.stringify(record));
  if (!isDeepStrictEqual(plain, readRecord(fleet)) || (isNeeded && !hasRecord(fleet)))
    draft.write(recordFile(fleet), toJsonText({ version: FORMAT.version, ...record }));
}

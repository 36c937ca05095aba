import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parseStored, readText, toJsonText } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import type { Fleet } from '@memfleet/model';
import * as z from 'zod/mini';
import { isPlace, type SectionPlace, withName } from './places.ts';

/** The choices that later runs reuse, in every clone. The file is committed. */
export interface SlimRecord {
  /** The place of each section, keyed by the name that the user gave for it. The last match wins. */
  to: Record<string, SectionPlace>;
  /** The only subagents that get a brief. */
  only?: string[];
  /** Subagents that have no brief, because the transcripts showed no spawn of them. */
  unspawned?: string[];
  /** Subagents that get only the sections with hard rules. */
  omit?: string[];
}

const names = z.optional(z.array(z.string()));
const FORMAT = {
  name: 'record of slim',
  version: 2,
  whenDamaged: 'If it is in a merge conflict, keep the choices of both sides. Otherwise restore it from git.',
  // The other fields of version 1 are read in `upgrade/record.ts`.
  schema: z.object({
    version: z.literal([1, 2]),
    to: z.record(z.string(), z.string().check(z.refine(isPlace))),
    only: names,
    unspawned: names,
    omit: names,
  }),
};

export const recordFile = ({ root }: Fleet): string => join(root, '.claude', 'memfleet', 'slim.json');

function stored(fleet: Fleet) {
  const text = readText(fleet.files, recordFile(fleet));
  return text === undefined ? undefined : parseStored(FORMAT, recordFile(fleet), text);
}

export function readRecord(fleet: Fleet): SlimRecord {
  const { version: _, ...record } = stored(fleet) ?? { to: {} };
  return record;
}

/** Removes the file if the record is empty. */
export function writeRecord(draft: Draft, fleet: Fleet, { to, only, unspawned, omit }: SlimRecord): void {
  const lists = Object.entries({ only, unspawned, omit }).filter(([, list]) => list?.length);
  const wanted = { version: FORMAT.version, to, ...Object.fromEntries(lists) };
  const earlier = stored(fleet);
  if (lists.length + Object.keys(to).length === 0) {
    if (earlier) draft.remove(recordFile(fleet));
  } else if (
    !isDeepStrictEqual(wanted, earlier) ||
    Object.keys(to).join() !== Object.keys(earlier?.to ?? {}).join()
  )
    draft.write(recordFile(fleet), toJsonText(wanted));
}

/** Lets the recorded choices follow a subagent to its new name. */
export function renameInRecord(draft: Draft, fleet: Fleet, name: string, next: string): void {
  const record = stored(fleet);
  if (record?.version !== FORMAT.version) return;
  const follow = (list: string[] | undefined) => list?.map((one) => (one === name ? next : one));
  writeRecord(draft, fleet, {
    to: Object.fromEntries(
      Object.entries(record.to).map(([key, place]) => [key, withName(place, name, next)]),
    ),
    only: follow(record.only),
    unspawned: follow(record.unspawned),
    omit: follow(record.omit),
  });
}

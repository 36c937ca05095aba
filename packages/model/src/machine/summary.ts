import { type FileView, readText } from '@memfleet/base/files';
import { INDEX_NAME } from '../claude-code/index.ts';
import { readIndex } from '../context/memory.ts';
import type { Fleet } from '../fleet/types.ts';
import { assertOnlyMemories, type FleetStore, fullFrom } from '../ownership/catalog.ts';
import { capIndex, entriesInStore, isNote, pathInStore, shareOfCap } from '../store/index.ts';

/** What a store's index and listing show. No topic file is opened. */
export interface StoreSummary extends Pick<FleetStore, 'name' | 'dir'> {
  /** The index's size as a share of the cap. */
  fullness: number;
  /** `tidy` would fold it. */
  isFull: boolean;
  /** The modification time of each Markdown file that is not empty, including the index. */
  times: number[];
}

export const fileTimesIn = (files: FileView, dir: string): number[] =>
  [INDEX_NAME, ...entriesInStore(files, dir).map(({ name }) => name)].filter(isNote).flatMap((name) => {
    const stat = files.stat(pathInStore(dir, name));
    return stat?.size ? stat.mtimeMs : [];
  });

export function summaryOf(fleet: Fleet, { name, dir, kind }: FleetStore): StoreSummary {
  assertOnlyMemories(fleet, dir);
  const index =
    kind === 'subagent'
      ? capIndex(readText(fleet.files, pathInStore(dir, INDEX_NAME))?.trim() ?? '')
      : readIndex(fleet, dir);
  const fullness = index?.text ? shareOfCap(index) : 0;
  return { name, dir, fullness, isFull: fullness >= fullFrom(fleet), times: fileTimesIn(fleet.files, dir) };
}

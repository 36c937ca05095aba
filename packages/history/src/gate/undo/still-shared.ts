import { join } from 'node:path';
import { excerpt, groupBy } from '@memfleet/base/files';
import { storesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { MEMORY_MOVED } from '@memfleet/model/store';
import { entriesAmong } from '../../merge/pieces.ts';
import { editsOf } from '../../merge/rewordings.ts';
import { plainContents } from '../../merge/tree.ts';
import type { Journal } from '../../plan/index.ts';
import type { Effect } from '../effect.ts';
import type { Harm } from './harm.ts';

/** The entries that a change has shared, and that its undo leaves in the shared store because they were edited there. */
export function stillShared({ before, after }: Effect, { operations = [], changes }: Journal): Harm[] {
  const moves = groupBy(
    operations.filter(({ kind }) => kind === MEMORY_MOVED),
    ({ details }) => details?.to,
  );
  const contents = plainContents();
  const entriesIn = (index: Uint8Array | undefined) =>
    entriesAmong(new Map([[INDEX_NAME, contents.add(index ?? '')]]), [], contents);

  return (moves.size > 0 ? storesOf(after) : []).flatMap(({ dir: store, kind }) => {
    const index = changes.find(({ path }) => path === join(store, INDEX_NAME));
    if (kind !== 'shared' || !index) return [];
    const names = new Set(moves.get(store)?.map(({ details }) => details?.as));
    const applied = entriesIn(index.after?.bytes);
    const { successors } = editsOf(applied, entriesIn(before.files.read(index.path)));
    const left = new Set(entriesIn(after.files.read(index.path)).map(({ wording }) => wording));
    return editsOf(entriesIn(index.before?.bytes), applied)
      .fresh.filter(({ file }) => names.size > 0 && (!file || names.has(file)))
      .map((piece) => successors.get(piece) ?? piece)
      .filter(({ wording }) => left.has(wording))
      .map(({ wording }) => ({
        store,
        words: `"${excerpt(wording.replace(/^[-*+] +/, ''), 50)}" has been edited here, and would stay shared`,
        cure: 'Take it back with `memfleet memory move`',
      }));
  });
}

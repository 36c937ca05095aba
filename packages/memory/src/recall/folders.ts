import { join } from 'node:path';
import { type FileView, memoize, readText } from '@memfleet/base/files';
import { readVisible } from '@memfleet/base/markdown';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { capIndex } from '@memfleet/model/store';
import type { SearchDocument } from '../search/documents.ts';

/** A folder of memories that an agent's main thread may read. */
export interface Folder {
  dir: string;
  /** How the client caps its index or, where hooks print it, the lines that arrive. */
  loads: 'capped' | 'raw' | string[];
}

/** Tells whether a memory's entry is in the part of its index that arrives. */
export function loadTestFor(files: FileView, folders: Folder[]): (document: SearchDocument) => boolean {
  const linesIn = memoize((dir: string) => {
    const { loads = [] } = folders.find((folder) => folder.dir === dir) ?? {};
    if (Array.isArray(loads)) return new Set(loads);
    const text = readText(files, join(dir, INDEX_NAME)) ?? '';
    const { loaded } = capIndex(
      loads === 'raw' || !/<!--|^\uFEFF?---/.test(text) ? text.trim() : readVisible(text),
    );
    return new Set(loaded.split('\n').map((line) => line.trim()));
  });
  return ({ dir, list, entry }) =>
    list === INDEX_NAME &&
    Boolean(entry?.text.split('\n').every((line) => !line.trim() || linesIn(dir).has(line.trim())));
}

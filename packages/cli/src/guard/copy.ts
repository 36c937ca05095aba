// The plugin runs from a copy, so that it outlives a move of memfleet's install. All projects share the copy, so it is in
// no project's plan: an undo in one must not take it from the others.
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { diskView, fileError, listBelow } from '@memfleet/base/files';
import { sameBytes } from '@memfleet/history/plan';
import type { Environment } from '@memfleet/model';

export const pluginCopyOf = ({ stateDir }: Environment): string => join(stateDir, 'plugin');

export function isCopyCurrent(source: string, copy: string): boolean {
  const files = diskView();
  return listBelow(files, source).every(({ name }) =>
    sameBytes(files.read(join(source, name)), files.read(join(copy, name))),
  );
}

/** Renames put it in place, so a running session never finds half a copy. */
export function copyPlugin(source: string, copy: string): void {
  let work: string | undefined;
  try {
    mkdirSync(dirname(copy), { recursive: true, mode: 0o700 });
    work = mkdtempSync(`${copy}.`);
    cpSync(source, join(work, 'new'), { recursive: true, dereference: true });
    if (existsSync(copy)) renameSync(copy, join(work, 'old'));
    renameSync(join(work, 'new'), copy);
  } catch (error) {
    throw fileError('write', copy, error);
  } finally {
    if (work) rmSync(work, { recursive: true, force: true });
  }
}

import fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { diskView, isInside } from '@memfleet/base/files';
import type { AgentContext, Instruction } from '@memfleet/model';

/**
 * A copied file's relative imports resolve from the copy, so the files that they name are copied too, if they fall
 * inside `dir`. Each new copy is added to `originals`, which maps copies to their originals.
 */
export function copyImports(
  { instructions }: AgentContext,
  dir: string,
  originals: Map<string, string>,
): void {
  const copies = new Map<Instruction, string>();
  for (const file of instructions) {
    const { importedBy, path, document } = file;
    const importer = importedBy && copies.get(importedBy.file);
    const copy = importer
      ? !importedBy.at.path.startsWith('~') && resolve(dirname(importer), importedBy.at.path)
      : !importedBy && [...originals].find(([, original]) => original === path)?.[0];
    // The real path, since a linked directory leads back to the user's own files.
    if (!copy || !document || !isInside(dir, diskView().realPath(copy))) continue;
    copies.set(file, copy);
    if (fs.existsSync(copy)) continue;
    fs.mkdirSync(dirname(copy), { recursive: true });
    fs.copyFileSync(path, copy);
    originals.set(copy, path);
  }
}

import { dirname, resolve } from 'node:path';
import { isInside } from '@memfleet/base/files';
import { applyEdits, type Edit } from '@memfleet/base/markdown';
import type { LoadedFile, UnfollowedImport } from '../view.ts';
import type { Mention, Walk } from '../walk.ts';

const MAX_HOPS = 5;
const AT_WORD = /(?<![^ \t\r\n])@[./A-Za-z][^ \t\r\n]*/g;
const CODE = /(`+)[\s\S]*?\1/g;

function mentionsIn(walk: Walk, file: LoadedFile): Mention[] {
  const { text } = file;
  const code = [...text.matchAll(CODE)];
  const mentions = [...text.matchAll(AT_WORD)]
    .filter(({ index }) => !code.some((span) => span.index <= index && index < span.index + span[0].length))
    .map(({ 0: word, index: start }) => ({ path: word.slice(1), start, end: start + word.length }));
  walk.skipOtherImports(file, 'form', mentions);
  return mentions;
}

/** Why the word cannot be imported, and the client's message. */
function failureOf(walk: Walk, root: string, at: Mention, target: string) {
  const { files } = walk;
  const realPath = walk.tryTo(() => files.realPath(target));
  if (/^(?:file|https?):\/\//.test(at.path) || !realPath || !isInside(files.realPath(root), realPath))
    return { reason: 'outside', message: 'Path traversal attempt' } as const;
  if (walk.isFile(target)) return undefined;
  const message = walk.tryTo(() => files.stat(target))
    ? 'EISDIR: illegal operation on a directory, read'
    : `ENOENT: no such file or directory, access '${target}'`;
  return { reason: 'missing', message } as const;
}

/** Gemini's default format. Each `@word` is replaced by the imported text or, if the import fails, by an error. */
export function importAsTree(walk: Walk, root: string, file: LoadedFile, chain: string[] = []): void {
  const edits: Edit[] = [];
  const mangle = (at: Mention, reason: UnfollowedImport['reason'], text: string) => {
    walk.skipImport(file, at, reason, text);
    edits.push({ start: at.start, end: at.end, text });
  };
  for (const at of mentionsIn(walk, file)) {
    const target = resolve(dirname(file.path), at.path);
    const failure = failureOf(walk, root, at, target);
    if (file.depth >= MAX_HOPS) {
      if (!failure) walk.skipImport(file, at, 'too-deep');
    } else if (failure) mangle(at, failure.reason, `<!-- Import failed: ${at.path} - ${failure.message} -->`);
    // The top-level file is not in the chain, so a cycle loads it a second time.
    else if (chain.includes(target)) mangle(at, 'cycle', `<!-- File already processed: ${at.path} -->`);
    else importAsTree(walk, root, walk.load(target, file.scope, { file, at }), [...chain, target]);
  }
  file.arrives = applyEdits(file.text, edits);
}

/** Gemini's `flat` format. Each file loads once, after its importer, and a file's imports load in reverse order. */
export function importFlat(walk: Walk, root: string, file: LoadedFile, seen: string[] = []): void {
  for (const at of mentionsIn(walk, file).reverse()) {
    const target = resolve(dirname(file.path), at.path);
    const failure = failureOf(walk, root, at, target);
    if (failure && walk.isFile(target)) walk.skipImport(file, at, failure.reason);
    if (failure || seen.includes(target)) continue;
    seen.push(target);
    importFlat(walk, root, walk.load(target, file.scope, { file, at }), seen);
  }
}

import { dirname, isAbsolute, resolve } from 'node:path';
import { isInside } from '@memfleet/base/files';
import type { LoadedFile } from '../view.ts';
import type { Mention, Walk } from '../walk.ts';

const MAX_HOPS = 8;
/** A code span or an `@word`. An unclosed code span runs to the end of the line. */
const CODE_OR_WORD = /(`+)(?!`).*?(?:(?<!`)\1(?!`)|$)|(?<![\p{L}\p{N}_.-])@([^\s`<]+)/gu;
const CLOSING_PUNCTUATION = /[.,:;!?)\]}>"']+$/;

function mentionsIn(text: string): Mention[] {
  let fence: string | undefined;
  return [...text.matchAll(/.+/g)].flatMap(({ 0: line, index: offset }) => {
    const mark = /^\s*(```|~~~)/.exec(line)?.[1];
    if (mark && (!fence || mark === fence)) fence = fence ? undefined : mark;
    if (mark || fence) return [];
    return [...line.matchAll(CODE_OR_WORD)].flatMap(({ 2: word = '', index }) => {
      const path = word.replace(CLOSING_PUNCTUATION, '');
      const start = offset + index;
      return /[./]/.test(path) && !path.startsWith('~') && !isAbsolute(path)
        ? { path, start, end: start + 1 + path.length }
        : [];
    });
  });
}

/** Loads a file's imports, and gives their real paths. An import loads once for each top-level file that leads to it. */
export function followImports(walk: Walk, root: string, file: LoadedFile, seen = [file.realPath]): string[] {
  const { realPath } = walk.files;
  const mentions = mentionsIn(file.text);
  walk.skipOtherImports(file, 'form', mentions);
  const named: string[] = [];
  for (const at of mentions) {
    const target = resolve(dirname(file.depth === 0 ? file.path : file.realPath), at.path);
    if (!walk.isFile(target)) {
      if (at.path.endsWith('.md')) walk.skipImport(file, at, 'missing');
    } else if (!isInside(realPath(root), realPath(target))) walk.skipImport(file, at, 'outside');
    else if (seen.includes(realPath(target))) named.push(realPath(target));
    else if (file.depth >= MAX_HOPS) walk.skipImport(file, at, 'too-deep');
    else {
      seen.push(realPath(target));
      named.push(
        realPath(target),
        ...followImports(walk, root, walk.load(target, file.scope, { file, at }), seen),
      );
    }
  }
  return named;
}

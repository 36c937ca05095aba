import { basename, extname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { decode, encodingProblem, isRecord, lineEndingOf, withoutBom } from '@memfleet/files';
import { diff3Merge } from 'node-diff3';
import { editJson, type JsonPath } from './json-edit.ts';

export interface Versions<Content> {
  /** Before the apply. Empty if the apply made the file. */
  original: Content;
  applied: Content;
  current: Content;
}

/** The file with the apply taken out and later edits kept, or undefined where the two cannot be told apart. */
export function withoutApply(path: string, versions: Versions<Uint8Array>): string | undefined {
  if (Object.values(versions).some(encodingProblem)) return undefined;
  const texts = {
    original: decode(versions.original),
    applied: decode(versions.applied),
    current: decode(versions.current),
  };
  return extname(path) === '.json' ? mergeJson(texts) : mergeLines(texts, basename(path) === 'MEMORY.md');
}

/** In a list, such as a memory index, each line stands alone, and so no two edits conflict. */
function mergeLines({ original, applied, current }: Versions<string>, isList: boolean): string | undefined {
  // Adding to a file gives its last line an ending, which is no edit of that line.
  const ending = lineEndingOf(current);
  const lines = (text: string) =>
    (text === '' || text.endsWith('\n') ? text : text + ending).split(/(?<=\n)/).filter(Boolean);
  let merged = '';
  for (const { ok, conflict } of diff3Merge(lines(current), lines(applied), lines(original))) {
    const resolved = conflict ? (isList ? mergeList : mergeBlock)(conflict.a, conflict.o, conflict.b) : ok;
    if (!resolved) return undefined;
    merged += resolved.join('');
  }
  return merged;
}

/** Lines added beside the apply's own are no conflict, as long as the apply's are still there. */
function mergeBlock(now: string[], written: string[], before: string[]): string[] | undefined {
  const at = written.length === 0 ? 0 : now.indexOf(written[0] as string);
  if (at === -1 || !isDeepStrictEqual(now.slice(at, at + written.length), written)) return undefined;
  return [...now.slice(0, at), ...before, ...now.slice(at + written.length)];
}

function mergeList(now: string[], written: string[], before: string[]): string[] {
  const [isNow, wasWritten, wasBefore] = [new Set(now), new Set(written), new Set(before)];
  return [
    ...before.filter((line) => isNow.has(line) || !wasWritten.has(line)),
    ...now.filter((line) => !wasWritten.has(line) && !wasBefore.has(line)),
  ];
}

/** By value, because the client rewrites a settings file in its own layout whenever it saves a permission. */
function mergeJson(texts: Versions<string>): string | undefined {
  const parsed = (text: string): unknown => JSON.parse(withoutBom(text).trim() || '{}');
  let merged = texts.current;
  const set = (path: JsonPath, value: unknown) => {
    merged = editJson(merged, path, value);
  };

  const revert = (path: JsonPath, original: unknown, applied: unknown, current: unknown): void => {
    if (isDeepStrictEqual(original, applied) || isDeepStrictEqual(original, current)) return;
    if (path.length > 0 && isDeepStrictEqual(applied, current)) {
      set(path, original);
    } else if (Array.isArray(current)) {
      const has = (list: unknown, item: unknown) =>
        Array.isArray(list) && list.some((other) => isDeepStrictEqual(item, other));
      for (const [index, item] of [...current.entries()].reverse()) {
        if (has(applied, item) && !has(original, item)) set([...path, index], undefined);
      }
      for (const item of Array.isArray(original) ? original : []) {
        if (!has(applied, item) && !has(current, item)) set([...path, -1], item);
      }
    } else if (isRecord(current)) {
      const [before, after] = [original, applied].map((value) => (isRecord(value) ? value : {}));
      for (const key of Object.keys({ ...before, ...after }))
        revert([...path, key], before?.[key], after?.[key], current[key]);
    }
    // Otherwise the user has set this value since, and theirs stands.
  };

  try {
    revert([], parsed(texts.original), parsed(texts.applied), parsed(texts.current));
    return merged;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

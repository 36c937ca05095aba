import { isDeepStrictEqual } from 'node:util';
import { isRecord, withoutBom } from '@memfleet/base/files';
import { editJson, type JsonPath } from './json-edit.ts';
import type { Merge } from './merge-text.ts';

/** Merges by value and not by line, because another program may have reformatted the file. */
export const mergeJson: Merge = (texts) => {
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
};

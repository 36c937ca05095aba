import { isDeepStrictEqual } from 'node:util';
import { isRecord, withoutBom } from '@memfleet/files';
import { editJson, type JsonPath } from './json-edit.ts';
import type { Versions } from './merge.ts';

const hooksIn = (entry: unknown): unknown[] =>
  isRecord(entry) && Array.isArray(entry.hooks) ? entry.hooks : [];
const commandOf = (hook: unknown) => (isRecord(hook) ? hook.command : undefined);
const commandsIn = (entries: unknown) =>
  Array.isArray(entries) ? entries.flatMap(hooksIn).map(commandOf) : [];

/** By value, because the client rewrites a settings file in its own layout whenever it saves a permission. */
export function mergeJson(texts: Versions<string>): string | undefined {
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
      const added = commandsIn(applied).filter(
        (command) => command && !commandsIn(original).includes(command),
      );
      for (const [index, item] of [...current.entries()].reverse()) {
        // A hook is known by its command, whatever has been added to it or beside it.
        const ours = [...hooksIn(item).entries()].filter(([, hook]) => added.includes(commandOf(hook)));
        const isAllOurs = ours.length > 0 && ours.length === hooksIn(item).length;
        if (isAllOurs || (has(applied, item) && !has(original, item))) set([...path, index], undefined);
        else for (const [at] of ours.reverse()) set([...path, index, 'hooks', at], undefined);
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

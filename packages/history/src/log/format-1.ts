import { basename, dirname, extname, join, posix } from 'node:path';
import { decode, memoizeWeakly, unique } from '@memfleet/base/files';
import { POINTER_EDIT, readInstructions } from '@memfleet/base/markdown';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { RECORD_NAME, STORE_EDIT, STORE_GIVEN } from '@memfleet/model/store';
import { type Change, type Journal, JSON_EDIT, type Operation } from '../plan/index.ts';

/** A journal of format 1 has only bytes, so its operations are worked out from what that memfleet is known to have written. */
export const operationsOf = memoizeWeakly(({ operations, changes }: Journal): Operation[] => {
  if (operations) return operations;
  const stores = unique(
    changes
      .filter(({ path }) => [INDEX_NAME, RECORD_NAME].includes(basename(path)))
      .map(({ path }) => dirname(path)),
  );
  return [
    ...stores.map((path) => ({ kind: STORE_EDIT, path })),
    ...changes.flatMap((change) =>
      extname(change.path) === '.json' ? inJson(change, stores) : inText(change),
    ),
  ];
});

const textOf = (state: Change['before']) => (state ? decode(state.bytes) : '');

function inJson({ path, before, after }: Change, stores: string[]): Operation[] {
  const isSettings = /^settings\b/.test(basename(path));
  if (!isSettings) return before && basename(path) !== RECORD_NAME ? [{ kind: JSON_EDIT, path }] : [];
  const storeIn = (state: Change['after']) => /"autoMemoryDirectory":\s*"~?([^"]+)"/.exec(textOf(state))?.[1];
  const named = storeIn(after) === storeIn(before) ? undefined : storeIn(after);
  const store = named && stores.find((dir) => dir.endsWith(join(named)));
  return [{ kind: JSON_EDIT, path }, ...(store ? [{ kind: STORE_GIVEN, path, details: { store } }] : [])];
}

/** Each new pointer is taken to have replaced the import with the same file name, if there was exactly one. */
function inText({ path, before, after }: Change): Operation[] {
  if (!before || !textOf(after).includes('read it when') || basename(path) === INDEX_NAME) return [];
  const original = textOf(before);
  const { imports } = readInstructions(original);
  return readInstructions(textOf(after)).pointers.map((pointer) => {
    const [only, ...others] = unique(
      imports
        .filter((one) => posix.basename(one.path) === posix.basename(pointer.path))
        .map(({ start, end }) => original.slice(start, end)),
    );
    return {
      kind: POINTER_EDIT,
      path,
      details: { pointer: pointer.path, ...(only && others.length === 0 && { import: only }) },
    };
  });
}

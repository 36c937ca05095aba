import { decode, encodingProblem, groupBy, sha256 } from '@memfleet/base/files';
import { structuredPatch } from 'diff';
import type { Change } from './plan.ts';

/** Past this many differing lines, finding the shortest diff takes too long. */
const MOST_EDITS = 2_000;

/** A unified diff, as lines. A file that arrives elsewhere unchanged is one line, not its text twice. */
export function diffLines(changes: readonly Change[], showPath: (path: string) => string): string[] {
  const hashOf = (state: Change['before']) => state && sha256(state.bytes);
  const removed = groupBy(
    changes.filter(({ after }) => !after),
    ({ before }) => hashOf(before),
  );
  const created = groupBy(
    changes.filter(({ before }) => !before),
    ({ after }) => hashOf(after),
  );

  // Edits to the user's own text come first, and generated scripts last.
  const rank = ({ before, path }: Change) =>
    before ? Number(path.endsWith('.json')) : 2 + Number(/\.[cm]js$/.test(path));
  return changes
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((change) => {
      const path = showPath(change.path);
      if (!change.after && created.has(hashOf(change.before))) return [];
      if (!change.before) {
        const hash = hashOf(change.after);
        const origins = removed.get(hash);
        const first = created.get(hash)?.[0];
        if (origins) return [`moved ${origins.map((origin) => showPath(origin.path)).join(', ')} → ${path}`];
        if (first && first !== change) return [`new ${path}, the same as ${showPath(first.path)}`];
      }
      return [
        `--- ${change.before ? path : '/dev/null'}`,
        `+++ ${change.after ? path : '/dev/null'}`,
        ...hunks(change),
      ];
    });
}

function hunks({ before, after }: Change): string[] {
  if ([before, after].some((state) => state && encodingProblem(state.bytes))) return ['(not text)'];
  const [old = '', next = ''] = [before, after].map((state) => state && decode(state.bytes));
  const patch = structuredPatch('', '', old, next, '', '', { context: 2, maxEditLength: MOST_EDITS });
  const marked = (mark: string, text: string) =>
    (text ? text.trimEnd().split('\n') : []).map((line) => mark + line);
  const lines = patch?.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]) ?? ['@@ the whole file @@', ...marked('-', old), ...marked('+', next)];
  return lines.map((line) => line.replace(/\r$/, ''));
}

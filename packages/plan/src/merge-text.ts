import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { lineEndingOf, unique, withLineEnding } from '@memfleet/files';
import { readInstructions, WHOLE_POINTER } from '@memfleet/markdown';
import { diff3Merge } from 'node-diff3';
import type { Versions } from './merge.ts';

export function mergeText(
  { original, applied, current }: Versions<string>,
  isList: boolean,
): string | undefined {
  const ending = lineEndingOf(current);
  // git may have changed the line endings since.
  const inStep = (text: string) => (lineEndingOf(applied) === ending ? text : withLineEnding(text, ending));
  const imports = importsReplacedIn(original, applied);
  const withImports = (text: string) =>
    text.replace(WHOLE_POINTER, (whole, start) => imports.get(start) ?? whole);
  const restored = withImports(current);
  if ([...imports.values()].some((written) => !restored.includes(written))) return undefined;
  return mergeLines(
    { original: inStep(original), applied: inStep(withImports(applied)), current: restored },
    isList,
  );
}

/**
 * People reword and move pointers. This gives, by the start of each new one, the import that it took the place of, or
 * else the pointer as it was written.
 */
function importsReplacedIn(original: string, applied: string): Map<string, string> {
  const added = [...applied.matchAll(WHOLE_POINTER)].filter(([, start = '']) => !original.includes(start));
  const written = added.length > 0 ? readInstructions(original).imports : [];
  const imports = new Map<string, string>();
  for (const [whole, start = '', path = ''] of added) {
    const candidates = unique(
      written
        .filter((one) => posix.basename(one.path) === posix.basename(path))
        .map((one) => original.slice(one.start, one.end)),
    );
    imports.set(start, candidates.length === 1 ? (candidates[0] as string) : whole);
  }
  return imports;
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

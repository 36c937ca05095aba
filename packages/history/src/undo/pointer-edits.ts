import { applyEdits, endOfPointer, MarkdownLimitError, readInstructions } from '@memfleet/base/markdown';
import { type Merge, mergeLines, type Operation } from '../plan/index.ts';

const wholePointersIn = (text: string) =>
  readInstructions(text).pointers.flatMap((pointer) => {
    const end = endOfPointer(text, pointer);
    return end === undefined ? [] : { ...pointer, end };
  });

/** People reword, rewrap and move pointers. Each becomes its import again where it stands, before the lines are merged. */
export const mergePointers =
  (operations: Operation[]): Merge =>
  (texts) => {
    try {
      const recorded = new Map(operations.map(({ details = {} }) => [details.pointer, details.import]));
      const earlier = new Set(wholePointersIn(texts.original).map(({ path }) => path));
      const replacements = new Map<string, string>();
      for (const { path, start, end } of wholePointersIn(texts.applied)) {
        if (!recorded.has(path) || earlier.has(path)) continue;
        // A pointer that replaced no import is reset to its wording at the apply, so that the line merge can take it
        // out.
        const written = recorded.get(path);
        replacements.set(
          path,
          written && texts.original.includes(written) ? written : texts.applied.slice(start, end),
        );
      }
      const restored = (text: string) =>
        applyEdits(
          text,
          wholePointersIn(text).flatMap(({ path, start, end }) => {
            const replacement = replacements.get(path);
            return replacement ? [{ start, end, text: replacement }] : [];
          }),
        );
      const current = restored(texts.current);
      if ([...replacements.values()].some((written) => !current.includes(written))) return undefined;
      return mergeLines({ original: texts.original, applied: restored(texts.applied), current });
    } catch (error) {
      if (error instanceof MarkdownLimitError) return undefined;
      throw error;
    }
  };

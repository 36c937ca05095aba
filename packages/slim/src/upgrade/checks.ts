import { excerpt, MemfleetError, portablePath, readText } from '@memfleet/base/files';
import { leftOutOfClones, privateAmong } from '@memfleet/base/git';
import { bodyStart } from '@memfleet/base/markdown';
import type { Draft } from '@memfleet/history/plan';
import type { Fleet } from '@memfleet/model';
import { fragmentsOf } from './copies.ts';
import { type Part, partsBelow } from './tree.ts';

/** Refuses to put text from a private file into another file that clones get. */
export function assertNonePrivate(fleet: Fleet, results: Part[], sources: string[]): void {
  const reasons = privateAmong(fleet, sources);
  const hidden = leftOutOfClones(
    fleet,
    results.map(({ file }) => file),
  );
  for (const result of results.filter(({ file }) => !hidden.has(file))) {
    const part = partsBelow(result).find(({ file }) => file !== result.file && reasons.has(file));
    if (part)
      throw new MemfleetError(
        `${reasons.get(part.file)}, so "${excerpt(part.text)}" cannot go into ${portablePath(fleet.root, result.file)}`,
        {
          code: 'unsafe-change',
          file: part.file,
          nextStep:
            'Move its private lines to CLAUDE.local.md, and the others to CLAUDE.md. Then run this again.',
        },
      );
  }
}

/** A move may change the targets of links and imports, and nothing else. */
const comparable = (text: string) =>
  fragmentsOf(
    text
      .slice(bodyStart(text))
      .replace(/\]\([^)\n]*\)+|\]:.*|\b(?:href|src)=(?:".*?"|'.*?')/g, ']')
      .replace(/@(?:\\ |\S)+/g, ''),
  );

/** Refuses a merge that loses a line. It compares plain lines, so that it does not share the merge's mistakes. */
export function assertLinesKept(
  draft: Draft,
  texts: [file: string, text: string][],
  results: string[],
): void {
  const kept = new Set(results.flatMap((file) => comparable(readText(draft.files, file) ?? '')));
  for (const [file, text] of texts) {
    // A title that was reworded in one file replaces that of the others.
    const lost = comparable(text).find((line) => !kept.has(line) && !line.startsWith('# '));
    if (lost)
      throw new MemfleetError(`"${excerpt(lost)}" would be lost`, {
        code: 'unsafe-change',
        file,
        nextStep: 'Move that passage by hand to the instruction file where it belongs. Then run this again.',
      });
  }
}

import { dirname, resolve } from 'node:path';
import { expandHome, isFile, isInside, readExactText } from '@memfleet/base/files';
import { readInstructions } from '@memfleet/base/markdown';
import type { Draft } from '@memfleet/history/plan';
import type { Fleet } from '@memfleet/model';
import type { AgentProblem } from '../../rule.ts';
import { locationOfImport, type SkippedImport } from '../../shared/imports.ts';

const MOST_CHARS = 260;
const MOST_ENDS = 20;
/** Where a path may end: before white space, markup or closing punctuation. */
const PATH_END = /(?<=\S)(?=\s|$|[*_`]+(?:\s|$)|[.,!?:;)\]]+(?:\s|$))/g;
/** A line that is one path, with a space in the name of a directory. Words in lower case may be prose. */
const WHOLE_LINE_PATH = /^(?:~|\.{1,2})?\/[^\s.]*(?: [^\s.@/a-z][^\s.@/]*)+\/[^@]*\.md$/;

/** An import of which the client reads only the start, or reads `%20` as it stands. */
export function cutShortProblem(fleet: Fleet, file: SkippedImport): AgentProblem | undefined {
  const { file: importer, at } = file.importedBy;
  const text = importer.document?.text ?? '';
  const rest = /^.*/.exec(text.slice(at.start + 1, at.start + MOST_CHARS))?.[0].trimEnd() ?? '';
  if (!/[ \\]|%20/.test(rest)) return undefined;

  const exists = (written: string) =>
    isFile(
      fleet.files,
      resolve(dirname(importer.realPath), expandHome(meant(written), fleet.environment.home)),
    );
  const candidates = [...rest.matchAll(PATH_END)]
    .slice(0, MOST_ENDS)
    .map(({ index }) => rest.slice(0, index));
  const found = candidates.find((written) => meant(written) !== at.path && exists(written));
  // A line that is only a path is reported even if the file is missing, since CI has no files in the home dir.
  const startsLine = /(?:^|\n)[\uFEFF \t>*+-]*$/.test(text.slice(Math.max(0, at.start - 20), at.start));
  const written = found ?? (startsLine && WHOLE_LINE_PATH.test(rest) ? rest : undefined);
  if (written === undefined) return undefined;

  const right = meant(written).replaceAll(' ', '\\ ');
  const next = written[at.end - at.start - 1];
  const cause = next
    ? `the path ends at the ${next === ' ' ? 'space' : 'backslash'}`
    : 'the client does not decode %20';
  const mend = (draft: Draft) => {
    const now = readExactText(draft.files, importer.realPath) ?? '';
    const starts = readInstructions(now).imports.filter(({ start }) => now.startsWith(written, start + 1));
    const mended = starts.reduceRight(
      (whole, { start }) => whole.slice(0, start + 1) + right + whole.slice(start + 1 + written.length),
      now,
    );
    draft.write(importer.realPath, mended);
  };
  return {
    ...locationOfImport(file),
    subject: written,
    severity: 'error',
    message: `@${written} loads nothing: ${cause}, so it looks for ${at.path}.`,
    fix: `Write @${right}`,
    autofix: found && isInside(fleet.root, importer.realPath) ? mend : undefined,
  };
}

const meant = (written: string) => written.replace(/\\ |%20/g, ' ').replaceAll('\\', '/');

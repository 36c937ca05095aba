import { dirname } from 'node:path';
import {
  abbreviateHome,
  groupBy,
  isInside,
  lineEndingOf,
  MemfleetError,
  portablePath,
  readExactText,
  unique,
  uniqueBy,
  withLineEnding,
} from '@memfleet/base/files';
import {
  applyEdits,
  type Edit,
  formatPointer,
  outline,
  POINTER_EDIT,
  parsing,
  readInstructions,
} from '@memfleet/base/markdown';
import type { Draft } from '@memfleet/history/plan';
import { type Agent, type Fleet, type Instruction, importChain } from '@memfleet/model';
import { type ImportedFile, isLive } from './survey.ts';
import type { Use } from './use.ts';

/** One import in one file, which any number of agents may load. */
interface Site {
  target: ImportedFile;
  uses: Use[];
}

/** Turns the imports of the files that are not kept into pointers. Returns the agents that see each file's pointers. */
export function rewriteImports(
  draft: Draft,
  fleet: Fleet,
  imported: ImportedFile[],
): Map<ImportedFile, Agent[]> {
  const leaving = imported.filter(({ keptBecause }) => !keptBecause);
  const sites = leaving.flatMap((target): Site[] => {
    const bySite = groupBy(
      target.uses,
      ({ file }) => `${file.importedBy.at.start} ${file.importedBy.file.realPath}`,
    );
    return [...bySite.values()].filter((uses) => uses.some(isLive)).map((uses) => ({ target, uses }));
  });
  const stranded = strandedImports(imported);

  for (const [importer, here] of groupBy(
    sites,
    ({ uses }) => (uses[0] as Use).file.importedBy.file.realPath,
  )) {
    const text = readExactText(draft.files, importer) ?? '';
    const edits = here.flatMap((site) => editsFor(draft, fleet, text, site));
    const lifted = liftedText(fleet, importer, text, here, stranded.get(importer) ?? []);
    const ending = lineEndingOf(text);
    const tail = lifted && withLineEnding(`${text.endsWith('\n') ? '' : '\n'}\n${lifted}\n`, ending);
    const rewritten = applyEdits(text, edits);
    assertReadsBack(importer, text, rewritten, here);
    draft.write(importer, rewritten + tail);
  }
  const byTarget = groupBy(sites, ({ target }) => target);
  return new Map(
    [...byTarget].map(([target, own]) => [
      target,
      unique(own.flatMap(({ uses }) => uses.map(({ agent }) => agent))),
    ]),
  );
}

/** An import that moves up to the end of another file. `heading` is the one that it stood under. */
interface Lift {
  importer: string;
  path: string;
  heading: string | undefined;
}

const sectionsOf = (text: string) =>
  outline(text).filter(({ depth }, at) => depth && !(at === 0 && depth === 1));

export const STAND_IN_HEADING = 'More instructions';

export const headingOver = ({ importedBy }: Instruction): string | undefined =>
  sectionsOf(importedBy?.file.document?.text ?? '')
    .findLast(({ start }) => start < (importedBy?.at.start ?? 0))
    ?.text.replaceAll('@', '');

/** The imports for the end of a file. They get a heading if they had one, or if the file's last is not theirs. */
function liftedText(fleet: Fleet, importer: string, text: string, sites: Site[], lifts: Lift[]): string {
  const sections = lifts.length > 0 ? parsing(importer, () => sectionsOf(text)) : [];
  const isInLast = sites.every(
    ({ uses }) => (uses[0] as Use).file.importedBy.at.start > (sections.at(-1)?.start ?? -1),
  );
  const marks = '#'.repeat(Math.min(2, ...sections.map(({ depth }) => depth as number)));
  const groups = groupBy(
    uniqueBy(lifts, ({ path }) => path),
    ({ heading }) => heading,
  );
  return [...groups]
    .sort(([a], [b]) => Number(a !== undefined) - Number(b !== undefined))
    .map(([heading = isInLast ? '' : STAND_IN_HEADING, own]) => {
      const imports = own.map(({ path }) => importOf(fleet, importer, path)).join('\n');
      return heading ? `${marks} ${heading}\n\n${imports}` : imports;
    })
    .join('\n\n');
}

/** Parses the result again. A stray backtick or HTML nearby can hide a pointer, or turn plain text into an import. */
function assertReadsBack(file: string, text: string, rewritten: string, sites: Site[]): void {
  const [before, after] = parsing(file, () => [readInstructions(text), readInstructions(rewritten)] as const);
  const gained = after.pointers.length - before.pointers.length;
  if (gained === sites.length && before.imports.length - after.imports.length === sites.length) return;
  throw new MemfleetError('an import here cannot become a pointer, because of the Markdown around it', {
    code: 'unsafe-change',
    file,
    line: sites.length === 1 ? sites[0]?.uses[0]?.file.importedBy.line : undefined,
    nextStep: 'Give each import a paragraph of its own, or leave it with --keep.',
  });
}

function editsFor(draft: Draft, fleet: Fleet, text: string, { target, uses }: Site): Edit[] {
  const { at, file } = (uses[0] as Use).file.importedBy;
  const [launchDir = fleet.root, ...otherLaunchDirs] = unique(uses.map(({ agent }) => agent.dir));
  const inRepo = isInside(fleet.root, target.path);
  const fromRoot = inRepo && otherLaunchDirs.length > 0;
  const path = inRepo
    ? portablePath(fromRoot ? fleet.root : launchDir, target.path)
    : homePath(fleet, target.path);
  const pointer = formatPointer({
    path,
    fromRoot,
    kind: target.kind === 'convention' ? 'reference' : target.kind,
  });

  // Code cannot hold a pointer, so there the import loses only its `@`, and the pointer follows.
  const isInCode = at.markupEnd !== undefined;
  const details = { pointer: path, ...(!isInCode && { import: text.slice(at.start, at.end) }) };
  draft.record({ kind: POINTER_EDIT, path: file.realPath, details });
  if (at.markupEnd !== undefined) {
    return [
      { start: at.start, end: at.start + 1, text: '' },
      { start: at.markupEnd, end: at.markupEnd, text: ` ${pointer}` },
    ];
  }
  return [{ start: at.start, end: at.end, text: (text[at.start - 1] === '`' ? ' ' : '') + pointer }];
}

/** Files that stay imports although their importer becomes a pointer, keyed by their new importer. */
function strandedImports(imported: ImportedFile[]): Map<string, Lift[]> {
  const leaving = new Set(imported.filter(({ keptBecause }) => !keptBecause).map(({ path }) => path));
  const lifts = imported
    .filter(({ keptBecause }) => keptBecause)
    .flatMap(({ path, uses }) =>
      [...groupBy(uses.filter(isLive), ({ agent }) => agent).values()].flatMap((own) => {
        if (!own.every(({ file }) => leaving.has(file.importedBy.file.realPath))) return [];
        const { file } = own[0] as Use;
        const importer = importChain(file).find(({ realPath }) => !leaving.has(realPath));
        const heading = headingOver(file);
        return importer && file.skipped !== 'cycle' ? [{ importer: importer.realPath, path, heading }] : [];
      }),
    );
  return groupBy(lifts, ({ importer }) => importer);
}

export function importOf(fleet: Fleet, importer: string, path: string): string {
  const written = isInside(fleet.root, path) ? portablePath(dirname(importer), path) : homePath(fleet, path);
  return `@${/^[\w.~/-]/.test(written) ? '' : './'}${written.replaceAll(' ', '\\ ')}`;
}

export const homePath = ({ files, environment }: Fleet, path: string): string =>
  abbreviateHome(path, files.realPath(environment.home));

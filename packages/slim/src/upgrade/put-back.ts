import {
  excerpt,
  isFile,
  isInside,
  lineEndingOf,
  listOf,
  memoize,
  portablePath,
  readExactText,
  unique,
  uniqueBy,
  withLineEnding,
} from '@memfleet/base/files';
import { isShallow, privateAmong } from '@memfleet/base/git';
import { isMarkdown } from '@memfleet/base/markdown';
import type { Draft } from '@memfleet/history/plan';
import { baseOf, withoutPersona } from '@memfleet/instructions';
import { contextOf, type Fleet, importChain } from '@memfleet/model';
import { assertLinesKept, assertNonePrivate } from './checks.ts';
import { expandExcerpts, withoutCopiesOf } from './copies.ts';
import { unmarked } from './marks.ts';
import { originalsOf } from './originals.ts';
import type { Moved } from './record.ts';
import { textOf } from './render.ts';
import { partsBelow, treeOf } from './tree.ts';
import { weave } from './weave.ts';

/** Merges the files that slim made back into their sources. Returns the made files that can be removed. */
export function putBack(draft: Draft, fleet: Fleet, moved: Moved[]): string[] {
  const { root, files } = fleet;
  const nameOf = (file: string) => portablePath(root, file);
  const currentOf = (file: string) => withoutPersona(readExactText(files, file) ?? '');
  const cleanOf = memoize((file: string) => unmarked(draft, fleet, moved, file, currentOf(file)));
  const bases = editableFilesOf(fleet, moved);
  /** The files that the text of each made file may have come from. The first gets what cannot be traced. */
  const sources = new Map(
    moved.map(({ path, home, extract }): [string, string[]] => {
      if (extract) return [extract, [files.realPath(path)]];
      const beside = [...bases.keys()].filter((file) => bases.get(file) === baseOf(fleet, home));
      return [path, unique([files.realPath(home), ...beside])];
    }),
  );
  const made = [...sources.keys()].filter((file) => isFile(files, file));
  const copies = made.filter((file) => moved.some(({ extract, isCopied }) => isCopied && extract === file));
  const merged = made.filter((file) => !copies.includes(file));
  const sourcesOf = (file: string) => sources.get(file) ?? [];
  const targets = unique([...bases.keys(), ...merged.flatMap(sourcesOf)]);

  const scope = {
    files,
    involved: new Set([...targets, ...sources.keys(), ...moved.map(({ path }) => path)]),
  };
  const read = originalsOf(fleet, moved);
  const originalOf = memoize((file: string) => {
    const text = read(file) ?? '';
    // git may have changed the line endings since.
    const ending = lineEndingOf(currentOf(file).includes('\n') ? currentOf(file) : text);
    return ending === lineEndingOf(text) ? text : withLineEnding(text, ending);
  });
  const pieceOf = memoize((file: string) => treeOf(file, cleanOf(file), scope));
  const resultOf = memoize((file: string) => treeOf(file, originalOf(file), scope, true));
  const partsOf = (file: string) => partsBelow(pieceOf(file));

  // A later run may have moved an excerpt again, so all the files that share a source are compared.
  for (const group of uniqueBy(merged, (file) => sourcesOf(file).join()).map(sourcesOf)) {
    const all = [...group, ...merged.filter((file) => sourcesOf(file).some((one) => group.includes(one)))];
    const known = group.flatMap((file) => partsBelow(resultOf(file)));
    for (const [copy, whole] of expandExcerpts(all.flatMap(partsOf), all.map(currentOf), known, merged))
      draft.warn(
        `"${excerpt(copy.text)}" in ${nameOf(copy.file)} differs from its copy in ${nameOf(whole.file)}. Both are kept: delete the outdated one.`,
      );
  }

  const linking = targets.filter((file) =>
    partsOf(file).some(({ references }) => references.some(({ target }) => merged.includes(target))),
  );
  for (const file of targets) weave(pieceOf(file), [resultOf(file)]);
  const receivers = new Set<string>();
  for (const file of merged) {
    const taken = weave(pieceOf(file), sourcesOf(file).map(resultOf));
    const own = sourcesOf(file).filter((one) => partsBelow(resultOf(one)).some((part) => taken.has(part)));
    for (const one of own) receivers.add(one);
    if (own.length > 0) draft.say(`Put ${nameOf(file)} back into ${listOf(own.map(nameOf))}.`);
  }

  const unordered = [...receivers].filter((file) => !originalOf(file)).map(nameOf);
  if (unordered.length > 0 && isShallow(fleet, root))
    draft.warn(
      `This clone lacks the history that has the old order of ${listOf(unordered)}. To get that order back, run \`git fetch --unshallow\` before this change.`,
    );

  const formerFiles = new Map(
    [...sources].filter(([file]) => !copies.includes(file)).map(([file, own]) => [file, own.map(resultOf)]),
  );
  const changed = targets.filter(
    (file) => receivers.has(file) || cleanOf(file) !== currentOf(file) || linking.includes(file),
  );
  assertNonePrivate(fleet, changed.map(resultOf), [...targets, ...merged]);
  for (const file of changed)
    draft.write(file, textOf(resultOf(file), cleanOf(file), originalOf(file), formerFiles));

  const edited = copies.filter((file) => {
    const [document] = sourcesOf(file) as [string];
    const known = [treeOf(document, currentOf(document), scope), resultOf(document)].flatMap(partsBelow);
    const rest = withoutCopiesOf(pieceOf(file), known);
    if (rest.children.length === 0) return false;
    draft.write(file, textOf(rest, cleanOf(file).trimStart(), '', formerFiles));
    draft.warn(
      `${nameOf(file)} keeps the lines that differ from ${nameOf(document)}. Move them there, or delete them.`,
    );
    return true;
  });
  assertLinesKept(
    draft,
    [...changed, ...merged].map((file) => [file, cleanOf(file)]),
    changed,
  );
  return made.filter((file) => !edited.includes(file));
}

/** The files that slim may have cut, each with the directory that it applies to. */
function editableFilesOf(fleet: Fleet, moved: Moved[]): Map<string, string> {
  const { root, files } = fleet;
  const made = new Set(moved.map(({ path, extract }) => extract ?? path));
  const inherited = fleet.agents
    .flatMap((agent) => contextOf(fleet, agent).instructions)
    .filter(({ skipped, scope }) => scope !== 'local' && (!skipped || skipped === 'empty'))
    // Others read an imported file outside `.claude`, so slim never edited it.
    .filter(
      ({ kind, realPath }) =>
        kind !== 'import' || portablePath(root, realPath).split('/').includes('.claude'),
    )
    .map((file): [string, string] => [
      file.realPath,
      baseOf(fleet, (importChain(file).at(-1) ?? file).realPath),
    ])
    .filter(([file]) => isInside(root, file) && isMarkdown(file) && !made.has(file));
  const hidden = privateAmong(fleet, unique(inherited.map(([file]) => file)));
  const recorded = moved.flatMap(({ path, home, extract, isCopied }) =>
    [home, ...(extract && !isCopied ? [path] : [])]
      .filter((file) => isFile(files, file))
      .map((file): [string, string] => [files.realPath(file), baseOf(fleet, home)]),
  );
  return new Map([...inherited.filter(([file]) => !hidden.has(file)), ...recorded]);
}

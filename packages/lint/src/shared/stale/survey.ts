import { join } from 'node:path';
import {
  formatNumber,
  memoizeWeakly,
  plural,
  readText,
  unique,
  unlessUnreadable,
} from '@memfleet/base/files';
import { MOST_COMMITS, pastOf } from '@memfleet/base/git';
import { bodyStart } from '@memfleet/base/markdown';
import {
  isImport,
  type MissingPath,
  memorySource,
  missingPathsIn,
  type Source,
  sourcesOf,
} from '@memfleet/instructions';
import { indexFilesOf, notesIn, servesOthers } from '@memfleet/memory';
import { contextsOf, type Fleet, storesIn } from '@memfleet/model';
import { missingNamesIn } from './names.ts';

/** Every text whose references are checked against the repo. */
export const sourcesIn = memoizeWeakly((fleet: Fleet): Source[] => {
  const { files } = fleet;
  const contexts = contextsOf(fleet);
  const memories = storesIn(contexts)
    .filter((store) => store.via && !servesOthers(fleet, store))
    .flatMap((store) =>
      unique([...indexFilesOf(files, store.dir), ...notesIn(files, store.dir)]).flatMap((name) => {
        const file = join(store.dir, name);
        const text = unlessUnreadable(() => readText(files, file));
        return text ? memorySource(fleet, store, file, text) : [];
      }),
    );
  // An index that CLAUDE.md imports is still a memory.
  const inStores = new Set(memories.map(({ file }) => file));
  return [...sourcesOf(fleet, contexts).filter(({ file }) => !inStores.has(file)), ...memories];
});

/** The paths, subagents and skills that are named and missing, and git's answer about all of them at once. */
export const surveyOf = memoizeWeakly((fleet: Fleet) => {
  const isOn = (rule: string) => fleet.config.lint?.rules?.[rule] !== 'off';
  // The history is the slow part, so git is not asked for a rule that is off.
  const isWanted = ({ source, mention }: MissingPath) =>
    isOn('path-stale') ||
    mention.form === 'link' ||
    isImport(source, mention) ||
    mention.start < bodyStart(source.text);
  const paths = sourcesIn(fleet)
    .flatMap((source) => missingPathsIn(fleet, source))
    .filter(isWanted);
  const names = isOn('name-missing')
    ? sourcesIn(fleet).flatMap((source) => missingNamesIn(fleet, source))
    : [];
  const asked = [
    ...paths.flatMap(({ readings }) => readings.map(({ target }) => target)),
    ...names.flatMap(({ files }) => files),
  ];
  return { paths, names, past: pastOf(fleet, asked) };
});

const WHY = {
  'no-git': "git 2.31 or later is not installed, or cannot read this repo's history",
  shallow: 'this is a shallow clone. Run `git fetch --unshallow`, or check out with `fetch-depth: 0`',
  long: `only the last ${formatNumber(MOST_COMMITS)} commits were searched`,
};

/** A sentence for `unchecked`, if git could not say what became of every missing path and name. */
export function uncheckedPastIn(fleet: Fleet): string | false {
  const { paths, names, past } = surveyOf(fleet);
  if (!past.limit) return false;
  const unknown = unique([
    // A dead import is reported whatever git knows.
    ...paths.flatMap(({ source, mention, readings }) =>
      isImport(source, mention) || readings.some(({ target }) => past.departureOf(target))
        ? []
        : mention.path,
    ),
    ...names.flatMap(({ name, form, files, renamed }) =>
      form === 'bare' || renamed || files.some(past.departureOf) ? [] : name,
    ),
  ]);
  return (
    unknown.length > 0 &&
    `Whether the repo once had ${plural(unknown.length, 'missing path or name', 'missing paths and names')}: ${WHY[past.limit]}.`
  );
}

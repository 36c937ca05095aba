import { basename } from 'node:path';
import { groupBy, lineAt, memoizeWeakly, portablePath } from '@memfleet/base/files';
import { findLinkTargets, parsing } from '@memfleet/base/markdown';
import {
  isExcused,
  type Mention,
  type MissingPath,
  type Source,
  type StalePath,
  staleAmong,
} from '@memfleet/instructions';
import { indexFilesOf } from '@memfleet/memory';
import { contextsOf, type Fleet, namesAFile } from '@memfleet/model';
import { skippedImports } from '../imports.ts';
import { deadPointersOf, deadSlimPointersOf } from '../pointers.ts';
import { scopeFieldIn } from '../scope-field.ts';
import { surveyOf } from './survey.ts';

/** One file's mentions of one path that is gone. */
export interface StaleReference extends StalePath {
  /** Decides which rule reports the reference, so that only one rule does. */
  role: (typeof ROLES)[number];
  line: number;
  uses: StalePath[];
}

/** If a path has several roles in a file, the first here wins. `elsewhere` is a pointer, or a memory index's link. */
const ROLES = ['elsewhere', 'import', 'scope', 'link', 'text'] as const;

/** The targets of a text's links, where they are near a path that is missing. */
const linkTargetsIn = memoizeWeakly((fleet: Fleet) => {
  const missing = groupBy(
    surveyOf(fleet).paths.filter(({ mention }) => mention.form === 'link'),
    ({ source }) => source,
  );
  return memoizeWeakly((source: Source) => {
    const starts = missing.get(source)?.map(({ mention }) => mention.start);
    return parsing(source.file, () => findLinkTargets(source.text, starts));
  });
});

/** The dead imports and pointers that the model has found, by file. */
const deadReferencesIn = memoizeWeakly((fleet: Fleet) => {
  const contexts = contextsOf(fleet);
  const imports = contexts
    .flatMap((context) => skippedImports(context, 'missing'))
    .flatMap(({ importedBy: { file, at } }) => (namesAFile(at) ? { file: file.realPath, ...at } : []));
  const pointers = contexts.flatMap((context) => [
    ...deadPointersOf(context),
    ...deadSlimPointersOf(context),
  ]);
  return { imports: groupBy(imports, ({ file }) => file), pointers: groupBy(pointers, ({ file }) => file) };
});

function roleOf(
  fleet: Fleet,
  { source, mention, target, departure }: StalePath,
): StaleReference['role'] | undefined {
  const { text, file, store } = source;
  const covers = ({ start, end }: Pick<Mention, 'start' | 'end'>) =>
    start <= mention.start && mention.start < end;
  const { imports, pointers } = deadReferencesIn(fleet);
  if (pointers.get(file)?.some(({ path }) => path === target)) return 'elsewhere';
  if (imports.get(file)?.some(covers)) return 'import';
  const scope = scopeFieldIn(text);
  if (scope && covers({ start: scope.index, end: scope.index + scope[0].length })) return 'scope';
  if (mention.form !== 'link')
    return isExcused(source, mention, departure?.to && portablePath(fleet.root, departure.to))
      ? undefined
      : 'text';
  if (store && indexFilesOf(fleet.files, store.dir).includes(basename(file))) return 'elsewhere';
  return linkTargetsIn(fleet)(source).some(covers) ? 'link' : undefined;
}

/** A link in the instructions that clearly names a file or a folder is reported even if git never tracked that path. */
const isSurelyPath = ({ source: { kind, text }, mention: { form, path, end } }: MissingPath) =>
  form === 'link' && kind === 'instructions' && (/\.[A-Za-z]\w{0,9}$/.test(path) || text[end] === '/');

export const staleReferencesIn = memoizeWeakly((fleet: Fleet): StaleReference[] => {
  const { paths, past } = surveyOf(fleet);
  const stale = staleAmong(fleet, paths, past, isSurelyPath);
  return [...groupBy(stale, ({ source, target }) => `${source.file}\0${target}`).values()].flatMap((all) => {
    const roles = all.map((use) => roleOf(fleet, use));
    const role = ROLES.find((one) => roles.includes(one));
    const first = all[roles.indexOf(role)] as StalePath;
    // A memory is about one thing, so if one mention of a path is excused, all its mentions are.
    if (!role || (role === 'text' && first.source.store && roles.includes(undefined))) return [];
    const uses = all.filter((_, index) => roles[index]);
    return { ...first, role, uses, line: lineAt(first.source.text, first.mention.start) };
  });
});

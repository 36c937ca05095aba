import { basename, dirname, isAbsolute, join, posix } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import {
  type FileView,
  groupBy,
  isInside,
  lazyPattern,
  portablePath,
  selfAndAncestors,
  truePath,
  unique,
  unlessUnreadable,
} from '@memfleet/base/files';
import { isLocal, type Link } from './links.ts';
import { noteIn } from './notes.ts';

/**
 * Finds the store's file that a link leads to. If a mention starts with prose, as in unspaced scripts, the link is
 * trimmed to the file's name.
 */
export type Resolver = (link: Link, from?: string) => (Link & { file: string }) | undefined;

/** Agents write `[[links]]` from memory, and mix up case, separators and the extension. */
export const looseName = (name: string): string =>
  name
    .normalize()
    .trim()
    .toLowerCase()
    .replace(/\.md$/, '')
    .replace(/[\s_-]+/g, '-');

/** An absolute or `~/` link. It would still lead to the old store after a move. */
export const isAnchored = ({ target }: Link): boolean => isAbsolute(target) || target.startsWith('~/');

/** These scripts put no space before a file's name. */
const afterUnspaced = lazyPattern(
  String.raw`(?<=[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}])`,
  'gu',
);

/** `from` is the file that holds the link, by its name in the store. */
export function resolverFor(files: FileView, dir: string, names: string[]): Resolver {
  const byForm = new Map(names.map((name) => [name.normalize(), name]));
  const exact = new Set(names);
  // A name that is not UTF-8 is listed with a replacement char for each byte that could not be read.
  const hasOddNames = names.some((name) => name.includes('\uFFFD'));
  const named = (name: string) =>
    exact.has(name)
      ? name
      : (byForm.get(name.normalize()) ??
        (hasOddNames ? byForm.get(name.replace(/\P{ASCII}/gu, '\uFFFD')) : undefined));

  const reached = (path: string) =>
    unlessUnreadable(() => join(truePath(files, dirname(path)), basename(path))) ?? path;
  let baseNames: Set<string> | undefined;
  const anchored = (path: string) => {
    // Such a path can lead anywhere, so the disk is asked only about one that could be the store's.
    baseNames ??= new Set(names.map((name) => posix.basename(name)));
    if (path.startsWith('//') || !baseNames.has(basename(path))) return undefined;
    // The home directory is not known here, so each ancestor of the store is tried for `~`.
    const paths = isAbsolute(path) ? [path] : selfAndAncestors(dir).map((home) => join(home, path.slice(1)));
    const store = truePath(files, dir);
    return paths
      .map((one) => reached(join(one)))
      .map((one) => isInside(store, one) && named(portablePath(store, one)))
      .find((name) => name !== false && name !== undefined);
  };
  const atPath = (link: Link, from: string) => {
    const bare = link.target.replace(/#.*/, '');
    const spellings = unique([link.target, bare, unescapeUrl(bare.replace(/\\(?=[^\w\s])/g, ''))]);
    return spellings
      .map((path) => (isAnchored(link) ? anchored(path) : named(posix.join(posix.dirname(from), path))))
      .find(Boolean);
  };

  const aliasTable = (aliasesOf: (name: string) => string[]) => {
    let table: Map<string, { name: string }[]> | undefined;
    return (target: string) => {
      table ??= groupBy(
        names.flatMap((name) => unique(aliasesOf(name).map(looseName)).map((alias) => ({ alias, name }))),
        ({ alias }) => alias,
      );
      const found = table.get(looseName(target));
      return found?.length === 1 ? found[0]?.name : undefined;
    };
  };
  const byFileName = aliasTable((name) => [name, posix.basename(name)]);
  const byOwnName = aliasTable((name) => [noteIn(files, dir, name)?.name ?? name]);

  return (link, from = '') => {
    const { kind, target } = link;
    let file = kind === 'wiki' || isLocal(link) ? atPath(link, from) : undefined;
    if (kind === 'wiki')
      file ??= atPath({ ...link, target: `${target}.md` }, from) ?? byFileName(target) ?? byOwnName(target);
    if (file) return { ...link, file };
    if (kind !== 'mention') return undefined;
    for (const { index } of target.matchAll(afterUnspaced())) {
      file = named(target.slice(index));
      if (file) return { ...link, start: link.start + index, target: target.slice(index), file };
    }
    return undefined;
  };
}

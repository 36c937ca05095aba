import { dirname, join, resolve, sep } from 'node:path';
import {
  groupBy,
  isInside,
  memoize,
  memoizeWeakly,
  pathIn,
  unique,
  unlessUnreadable,
} from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import { dirsEnteredBefore } from './context.ts';
import { isImport, type Mention, mentionsIn } from './mentions.ts';
import { repoEntries } from './repo.ts';
import { dirsOf, type Source } from './sources.ts';

/** A mentioned path that exists under none of the directories that it could be relative to. */
export interface MissingPath {
  source: Source;
  mention: Mention;
  /** The paths in the repo that the mention may mean, likeliest first. */
  readings: { base: string; target: string }[];
}

const MANIFEST = /^(?:package\.json|Cargo\.toml|pyproject\.toml|go\.mod)$/;

const packagesOf = memoizeWeakly((fleet: Fleet) =>
  unique(
    repoEntries(fleet).flatMap(({ dir, name }) => (dir !== fleet.root && MANIFEST.test(name) ? dir : [])),
  ),
);

/** The entries of packages' and agents' directories, by name. A path is tried only where its first segment is. */
const topEntriesByName = memoizeWeakly((fleet: Fleet) => {
  const dirs = new Set([...packagesOf(fleet), ...fleet.agents.map(({ dir }) => dir)]);
  return groupBy(
    repoEntries(fleet).filter(({ dir }) => dirs.has(dir)),
    ({ name }) => name,
  );
});

export function missingPathsIn(fleet: Fleet, source: Source): MissingPath[] {
  const { files, root } = fleet;
  const sourceDir = dirname(source.file);
  const dirs = dirsOf(fleet, source);
  const [forLinks, forWords] = [unique([sourceDir, ...dirs]), unique([...dirs, sourceDir])];
  // What cannot be read may be there.
  const exists = (path: string) => unlessUnreadable(() => files.stat(path) !== undefined) ?? true;
  const isForOnePackage = packagesOf(fleet).some((dir) => isInside(dir, source.dir));
  const hasCd = source.text.includes('cd ');
  const furtherDirs = memoize((name: string) =>
    (topEntriesByName(fleet).get(name) ?? [])
      .map(({ dir }) => dir)
      .filter(
        (dir) =>
          source.agents.some((agent) => agent.dir === dir) ||
          (!isForOnePackage && packagesOf(fleet).includes(dir)),
      ),
  );

  const basesOf = (mention: Mention): string[] => {
    const { path, form, anchor, start } = mention;
    if (anchor === 'skill') return [sourceDir];
    if (anchor === 'project') return dirs;
    if (anchor === '/') return [isInside(root, resolve('/', path)) ? resolve('/') : root];
    if (source.kind === 'instructions' && isImport(source, mention)) return forLinks;
    if (form === 'link') return [...forLinks, ...furtherDirs(path.split('/', 1)[0] as string)];
    const entered = hasCd ? dirsEnteredBefore(source, start).map(({ dir }) => dir) : [];
    const last = entered.at(-1);
    if (last === undefined) return [...forWords, ...furtherDirs(path.split('/', 1)[0] as string)];
    const enteredDirs = dirs.flatMap((dir) => [resolve(dir, last), resolve(dir, ...entered)]).filter(exists);
    return enteredDirs.some((dir) => isInside(root, dir)) ? [...enteredDirs, ...forWords] : [];
  };

  const mentions = mentionsIn(source.text);
  const found: Mention[] = [];
  const missing = mentions.flatMap((mention) => {
    // `/name` is far more often a command or a route.
    if (mention.anchor === '/' && !/\.\w+$|^\w+\/.*\//.test(mention.path)) return [];
    const isNormalized = sep === '/' && !mention.path.includes('./') && !mention.path.endsWith('.');
    const readings = basesOf(mention).map((base) => ({
      base,
      target: (isNormalized ? pathIn : join)(base, mention.path),
    }));
    if (!readings.some(({ target }) => exists(target))) {
      const inside = readings.filter(({ target }) => isInside(root, target));
      return inside.length > 0 ? { source, mention, readings: inside } : [];
    }
    if (mention.form === 'quoted') found.push(mention);
    return [];
  });
  return missing.filter(({ mention }) => !found.some((whole) => isPartOf(mention, whole)));
}

/** Whether a mention is only one word of a quoted path that has spaces. */
export const isPartOf = (part: Mention, whole: Mention): boolean =>
  part !== whole && whole.form === 'quoted' && whole.start <= part.start && part.end <= whole.end;

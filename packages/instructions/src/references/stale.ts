import { basename, join, sep } from 'node:path';
import { groupBy, memoizeWeakly, pathIn, portablePath } from '@memfleet/base/files';
import { type Departure, ignoredAmong, type Past } from '@memfleet/base/git';
import { type Fleet, showPath } from '@memfleet/model';
import { isImport } from './mentions.ts';
import { isPartOf, type MissingPath } from './missing.ts';
import { repoEntries } from './repo.ts';

/** A missing path that git once tracked, or for which it has no answer. */
export interface StalePath extends MissingPath {
  base: string;
  target: string;
  /** Undefined if git does not know it. */
  departure: Departure | undefined;
  /** The files of the same name that are in the repo now. */
  namesakes: string[];
}

const PLACEHOLDER = /YYYY|XXX|(?:^|\/)(?:[Ff]oo\b|path\/to\/)/;
const BUILT = /(?:^|\/)(?:node_modules|dist|target|coverage|__pycache__|\.?venv)(?:\/|$)/;

const entriesByName = memoizeWeakly((fleet: Fleet) => groupBy(repoEntries(fleet), ({ name }) => name));

/**
 * Says what became of each missing path. Ignored and built files are left out, since other clones may have them. So is
 * a path that git never tracked, unless `isSuspect` accepts it.
 */
export function staleAmong(
  fleet: Fleet,
  missing: MissingPath[],
  past: Past,
  isSuspect: (one: MissingPath) => boolean,
): StalePath[] {
  const found = missing.flatMap((one): StalePath[] => {
    const known = one.readings.filter(({ target }) => past.departureOf(target));
    const reading = known[0] ?? (isSuspect(one) ? one.readings[0] : undefined);
    if (!reading || BUILT.test(one.mention.path) || PLACEHOLDER.test(one.mention.path)) return [];
    const departure = past.departureOf(reading.target);
    const readingsAgree = known.every(({ target }) => past.departureOf(target)?.to === departure?.to);
    const namesakes = (entriesByName(fleet).get(basename(reading.target)) ?? []).map(({ dir, name }) =>
      pathIn(dir, name),
    );
    // git takes any two empty files for a rename.
    const isPlain = readingsAgree && departure?.isPlain && fleet.files.stat(departure.to ?? '')?.size !== 0;
    return [{ ...one, ...reading, departure: departure && { ...departure, isPlain }, namesakes }];
  });
  // A pattern such as `build/` matches only what git knows to be a directory.
  const formsOf = ({ target }: StalePath) => [target, join(target, '_')];
  const ignored = ignoredAmong(fleet, found.flatMap(formsOf));
  const quotedPaths = found.filter(({ mention, departure }) => mention.form === 'quoted' && departure);
  return found.filter(
    (one) =>
      !formsOf(one).some((path) => ignored.has(path)) &&
      !quotedPaths.some(({ source, mention }) => source === one.source && isPartOf(one.mention, mention)) &&
      !isShortForAnother(fleet, one),
  );
}

/** `lib/a.ts` may be short for `app/lib/a.ts`. Then it is not stale, even if the root once had a `lib/a.ts`. */
function isShortForAnother({ root }: Fleet, { source, mention, namesakes, departure }: StalePath): boolean {
  if (mention.form === 'link' || mention.anchor || isImport(source, mention)) return false;
  const ending = sep + join(mention.path);
  return namesakes.some(
    (other) =>
      other.endsWith(ending) &&
      (other !== departure?.to ||
        source.text.includes(`${portablePath(root, other.slice(0, -ending.length))}/`)),
  );
}

/** What became of a path, as in "It was …". */
export function wordsFor(fleet: Fleet, { commit, to, isDeleted }: Departure): string {
  const what = to ? `moved to ${showPath(fleet, to)}` : isDeleted ? 'deleted' : 'moved or deleted';
  return `${what} in ${commit ?? 'a change that is not committed'}`;
}

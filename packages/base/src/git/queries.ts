import {
  diskOf,
  type FileView,
  isInside,
  memoize,
  memoizeWeakly,
  portablePath,
  selfAndAncestors,
} from '../files/index.ts';
import { type GitHost, inertGitWithInput } from './inert-git.ts';

/** What git says about paths in one checkout. Undefined where it cannot be asked. */
interface GitQueries {
  /** The paths that any ignore rule matches. All paths not asked about before go to one run of git. */
  ignored(paths: string[]): Set<string> | undefined;
  /** For each path that has a git filter, such as `lfs`, the filter's name. */
  filters(paths: string[]): Map<string, string> | undefined;
  /** The tag that `git ls-files -v` gives a tracked file. */
  indexTag(path: string): string | undefined;
  /** Every line that these files have had in any commit. */
  pastLines(paths: string[]): string[];
}

/** Answers are cached for as long as the view of the disk lives. */
const asked = memoizeWeakly((_files: FileView) => new Map<string, GitQueries>());

export function queriesFor(machine: GitHost, checkout: string): GitQueries {
  const known = asked(diskOf(machine.files));
  const queries = known.get(checkout) ?? newQueries(machine, checkout);
  known.set(checkout, queries);
  return queries;
}

function newQueries({ files, environment }: GitHost, checkout: string): GitQueries {
  // An API caller may pass an environment with no PATH, and git must still be found.
  const variables = { PATH: process.env.PATH, ...environment.variables };
  const git = inertGitWithInput({ files, environment: { ...environment, variables } }, checkout);
  // git refuses a path that leads through a link, and would read a leading colon as an option.
  const nameOf = memoize((path: string) => {
    const link = selfAndAncestors(path).findLast((step) => isInside(checkout, step) && files.isLink(step));
    return `./${portablePath(checkout, link ?? path)}`.replaceAll('\0', '');
  });
  const ask = (args: string[], paths: string[]) =>
    git([...args, '--stdin', '-z'], paths.map((path) => `${nameOf(path)}\0`).join(''))?.split('\0');

  const isIgnored = new Map<string, boolean>();
  const filterOf = new Map<string, string>();
  let canAnswer = true;
  const indexTags = memoize<void, Map<string, string | undefined>>(() => {
    const entries = git(['ls-files', '-v', '-z'])?.split('\0') ?? [];
    return new Map(entries.map((entry) => [`./${entry.slice(2)}`, entry[0]]));
  });

  const addedLines = memoize((names: string) => {
    // Without --full-history, git leaves out the side that lost a merge.
    const log = ['log', '--all', '--full-history', '--format=', '--patch', '--unified=0', '--no-color'];
    const inert = ['--no-ext-diff', '--no-textconv', '--no-show-signature'];
    return (
      git(['--literal-pathspecs', ...log, ...inert, '--', ...names.split('\0')])?.match(/(?<=^\+).*/gm) ?? []
    );
  });

  return {
    pastLines: (paths) => (paths.length > 0 ? addedLines(paths.map(nameOf).join('\0')) : []),
    ignored(paths) {
      const fresh = paths.filter((path) => !isIgnored.has(path));
      const answer = fresh.length === 0 ? [] : canAnswer && ask(['check-ignore', '--no-index'], fresh);
      if (!answer) {
        canAnswer = false;
        return undefined;
      }
      const names = new Set(answer);
      for (const path of fresh) isIgnored.set(path, names.has(nameOf(path)));
      return new Set(paths.filter((path) => isIgnored.get(path)));
    },
    filters(paths) {
      const fresh = paths.filter((path) => !filterOf.has(path));
      const fields = fresh.length === 0 ? [] : ask(['check-attr', 'filter'], fresh);
      if (!fields) return undefined;
      for (const [at, path] of fresh.entries()) filterOf.set(path, fields[at * 3 + 2] ?? '');
      const all = paths.map((path) => [path, filterOf.get(path) ?? ''] as const);
      return new Map(all.filter(([, name]) => name !== 'unspecified' && name !== 'unset'));
    },
    indexTag: (path) => indexTags().get(nameOf(path)),
  };
}

import { isInside } from '../files/index.ts';
import { gitRootOf } from './checkouts.ts';
import type { Repo } from './ignored.ts';
import { queriesFor } from './queries.ts';

/** Every line that these files have had in any commit, as far as git can tell. */
export function pastLinesOf(repo: Repo, paths: string[]): string[] {
  const checkout = gitRootOf(repo.files, repo.root);
  return checkout
    ? queriesFor(repo, checkout).pastLines(paths.filter((path) => isInside(checkout, path)))
    : [];
}

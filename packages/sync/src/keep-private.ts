import { join } from 'node:path';
import { isInside, lineEndingOf, MemfleetError, readExactText } from '@memfleet/base/files';
import { ignoredAmong, isTracked } from '@memfleet/base/git';
import type { Draft } from '@memfleet/history/plan';
import { type Fleet, showPath } from '@memfleet/model';

/**
 * Makes git ignore a private store that is inside the repo. The ignore rule from another machine may not exist here.
 */
export function keepOutOfCommits(draft: Draft, fleet: Fleet, dir: string, paths: string[]): void {
  if (!isInside(fleet.root, dir) || paths.length === 0) return;
  const tracked = paths.find((path) => isTracked(fleet, path));
  if (tracked)
    throw new MemfleetError(
      'is tracked by git, which would commit the private memory that is to be written there',
      {
        code: 'unsafe-change',
        file: tracked,
        nextStep: `Run \`git rm -r --cached ${showPath(fleet, dir)}\`. For a store that is to be committed, give the subagent \`memory: project\`.`,
      },
    );
  if (ignoredAmong(fleet, paths).size === paths.length) return;
  const file = join(dir, '.gitignore');
  const rules = readExactText(draft.files, file) ?? '';
  const ending = lineEndingOf(rules);
  draft.write(file, `${rules}${/[^\n]$/.test(rules) ? ending : ''}*${ending}`, { private: true });
  draft.say(`Have git ignore ${showPath(fleet, dir)}, with a .gitignore in it.`);
}

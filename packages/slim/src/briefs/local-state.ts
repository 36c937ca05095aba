import { basename, join } from 'node:path';
import { MemfleetError, memoizeWeakly, unique, withLineEnding } from '@memfleet/base/files';
import { GIT_UNAVAILABLE, OVERLOOKED, privateAmong } from '@memfleet/base/git';
import type { Fleet } from '@memfleet/model';
import { copiesIn } from '@memfleet/model/hook-script';
import { subagentsOf } from './subagents.ts';

/** Why this checkout's instructions differ from the team's. Such a checkout must not rewrite the briefs. */
export const localObstacleIn = memoizeWeakly((fleet: Fleet): MemfleetError | undefined => {
  const refusal = (file: string, cause: string, nextStep: string) =>
    new MemfleetError(`briefs copy this file, and cannot be checked or renewed here: ${cause}`, {
      code: 'unsafe-change',
      file,
      nextStep,
    });
  const uncopied = subagentsOf(fleet).flatMap(({ text, sources, isBriefed }) => {
    const copied = isBriefed ? [...copiesIn(withLineEnding(text, '\n')).keys()] : [];
    const hasClaudeMd = sources.files.some(({ path }) => basename(path) === 'CLAUDE.md');
    return copied
      .map((name) => join(fleet.root, name))
      .filter((path) => !sources.files.some(({ realPath }) => realPath === path))
      .map((path) => ({ path, hasClaudeMd }));
  });
  const reasons = privateAmong(fleet, unique(uncopied.map(({ path }) => path)));
  for (const { path, hasClaudeMd } of uncopied) {
    const reason = reasons.get(path);
    if (reason === GIT_UNAVAILABLE)
      return refusal(path, reason, 'Put git 2.31 or later on the PATH, and see that `git status` works.');
    if (reason === OVERLOOKED)
      return refusal(path, reason, 'Renew them in a whole checkout with no local edits.');
    if (!reason && !hasClaudeMd && basename(path) === 'AGENTS.md' && fleet.files.stat(path))
      return refusal(
        path,
        'a personal CLAUDE.md keeps Claude Code from loading it',
        'Commit a CLAUDE.md with the line @AGENTS.md.',
      );
  }
  return undefined;
});

import { join, posix } from 'node:path';
import { formatNumber, groupBy, plural, portablePath, sumOf } from '@memfleet/base/files';
import { gitCheckoutShownTo } from '@memfleet/model';
import { GIT_SNAPSHOT_CAP } from '@memfleet/model/claude-code';
import type { Problem, Rule } from '../rule.ts';
import { checkoutStatusIn } from '../shared/git.ts';

const UNTRACKED = Object.fromEntries(
  Array.from({ length: 60 }, (_, index) => [`screenshot-of-the-failing-page-${index + 100}.png`, '']),
);

export const gitStatusCap: Rule = {
  id: 'git-status-cap',
  summary: 'The git snapshot is cut.',
  explanation:
    'The main thread and each subagent pay for 2,000 chars of `git status`, and still do not see the last files. A warning.',
  check(contexts, fleet) {
    return [...groupBy(contexts, gitCheckoutShownTo)].flatMap(([checkout, own]): Problem[] => {
      if (!checkout) return [];
      const lines = checkoutStatusIn(fleet)(checkout)?.split('\n') ?? [];
      const agents = own
        .map(({ agent }) => agent)
        .filter(({ dir }) => isCutFrom(portablePath(checkout, dir), lines));
      if (agents.length === 0) return [];
      return [
        {
          agents,
          severity: 'warning',
          file: join(checkout, '.gitignore'),
          message: `git status lists ${plural(lines.length, 'path')}, and the model gets only the first ${formatNumber(GIT_SNAPSHOT_CAP.statusChars)} chars of that.`,
          fix: 'Commit, remove or ignore some of them, or set includeGitInstructions to false.',
          size: lines.length,
        },
      ];
    });
  },
  examples: () => ({ bad: UNTRACKED, good: { ...UNTRACKED, '.gitignore': '*.png\n' } }),
};

/**
 * Whether the status is over the cap when git runs in `dir`, where paths are relative to that. Computing this saves a
 * call to git for each agent.
 */
function isCutFrom(dir: string, lines: string[]): boolean {
  const fromDir = (path: string) =>
    `${posix.relative(`/${dir}`, `/${path}`) || '.'}${path.endsWith('/') ? '/' : ''}`;
  // A line has two paths at most, and each gains at most one `../` for each level.
  const growth = 2 * '../'.length * dir.split('/').length;
  if (sumOf(lines, (line) => line.length + 1 + growth) <= GIT_SNAPSHOT_CAP.statusChars) return false;
  let chars = -1;
  return lines.some((line) => {
    const paths = line
      .slice(3)
      .split(' -> ')
      .map((path) => path.replace(/[^"].*[^"]|[^"]/, fromDir));
    chars += 4 + paths.join(' -> ').length;
    return chars > GIT_SNAPSHOT_CAP.statusChars;
  });
}

import { lineAt, MemfleetError } from '@memfleet/base/files';
import { type Fleet, withFiles } from '@memfleet/model';
import { findBrief } from '@memfleet/model/hook-script';
import { hasBriefs, hasMovedText, localObstacleIn, planRenewal, slimRecordFile } from '@memfleet/slim';
import { type Problem, Ran, type Rule } from '../rule.ts';

const FIX = 'Run `memfleet lint --fix`, or `memfleet slim`.';

const BY_STATE = {
  behind:
    'This brief is behind the instructions. Where the hook does not run, its subagent follows the old text.',
  edited:
    'This brief was edited by hand. It is a copy, so the main thread and other subagents do not get that edit.',
  conflict: 'This brief is in a merge conflict, so its subagent gets both sides.',
  none: 'This subagent has lost its brief, and inherits no instructions. Where the hook does not run, it has none.',
};

export const briefStale: Rule = {
  id: 'brief-stale',
  summary: "A subagent's brief is behind the instructions, was edited by hand, or is in a merge conflict.",
  explanation:
    'A [brief](instructions.md#briefs) is a copy. Its hook adds what has changed, but does not run in a subfolder or with hooks off. A warning, which `--fix` mends: text that was written into a brief moves above it. A brief that is gone or in conflict is an error.',
  check: (contexts, fleet) => {
    const agents = contexts.map(({ agent }) => agent);
    return problemsIn(fleet).map((problem) => ({ ...problem, agents }));
  },
  examples() {
    const history = new Ran('slim --budget 10', {
      'CLAUDE.md': '# Project\n\nUse pnpm.\n',
    });
    return { bad: { history, 'CLAUDE.md': '# Project\n\nUse bun.\n' }, good: { history } };
  },
};

function problemsIn(fleet: Fleet): Omit<Problem, 'agents'>[] {
  if (hasMovedText(fleet))
    return [
      {
        severity: 'info',
        file: slimRecordFile(fleet),
        message:
          'An earlier slim moved text out of the instructions. Sessions in a subfolder lack it, and nothing renews its copies.',
        fix: 'Run `memfleet slim`, which puts the text back and writes briefs.',
      },
    ];
  if (!hasBriefs(fleet)) return [];
  const local = localObstacleIn(fleet);
  if (local?.file)
    return [
      { severity: 'info', file: local.file, message: `The ${local.message}.`, fix: local.nextStep ?? FIX },
    ];
  try {
    return staleParts(fleet);
  } catch (error) {
    if (!(error instanceof MemfleetError) || error.code !== 'unsafe-change' || !error.file) throw error;
    return [
      {
        severity: 'error',
        file: error.file,
        message: `No brief can be renewed: ${error.message}.`,
        fix: error.nextStep ?? FIX,
      },
    ];
  }
}

function staleParts(fleet: Fleet): Omit<Problem, 'agents'>[] {
  const { changes, briefs, cast } = planRenewal(fleet);
  const mending = {
    fix: FIX,
    autofix: ((draft) =>
      draft.include(planRenewal(withFiles(fleet, draft.files)))) satisfies Problem['autofix'],
  };
  const stale = briefs.flatMap(({ subagent: { path, text }, state: { kind } }) => {
    if (!changes.some((change) => change.path === path)) return [];
    const isBroken = kind === 'none' || kind === 'conflict';
    return {
      ...mending,
      severity: isBroken ? ('error' as const) : ('warning' as const),
      file: path,
      line: lineAt(text, findBrief(text)?.start ?? 0),
      message:
        kind === 'current'
          ? 'This definition has a brief and no omitClaudeMd, so its subagent gets the instructions twice.'
          : BY_STATE[kind],
    };
  });
  const wrong = cast.passedOver
    .filter(({ subagent }) => subagent.isBriefed)
    .map(({ subagent, why }) => ({
      ...mending,
      severity: 'warning' as const,
      file: subagent.path,
      message: `This subagent must not have a brief: ${why}.`,
    }));
  if (stale.length + wrong.length > 0) return [...stale, ...wrong];
  return changes.map(({ path }) => ({
    ...mending,
    severity: 'warning',
    file: path,
    message: path.endsWith('.txt')
      ? 'This list is behind the instructions or a definition, so the hook may give subagents sections that they were spared.'
      : 'The hook that completes briefs is missing or out of date here, so subagents may lack personal instructions.',
  }));
}

import { readText } from '@memfleet/base/files';
import { formatPointer } from '@memfleet/base/markdown';
import { refreshHook } from '@memfleet/distill';
import { Draft } from '@memfleet/history/plan';
import { personaIn } from '@memfleet/instructions';
import { type AgentContext, type Fleet, hookSitesOf, ownStyleOf } from '@memfleet/model';
import { type Problem, Ran, type Rule } from '../rule.ts';

export const copyStale: Rule = {
  id: 'copy-stale',
  summary: "The copy of a persona in memfleet's output style is behind its source.",
  explanation:
    'A style cannot include a file, so `distill --via style` copies the persona. Once that changes, the main thread gets the old text. A warning, which `--fix` mends.',
  check: (contexts) => contexts.flatMap(stylesCopy),
  examples() {
    const history = new Ran('distill --via style', {
      'CLAUDE.md': `${formatPointer({ kind: 'persona', path: 'SOUL.md', fromRoot: false })}\n`,
      'SOUL.md': 'You are Nova.\n',
    });
    return { bad: { history, 'SOUL.md': 'You are Vega.\n' }, good: { history } };
  },
};

function stylesCopy({ fleet, agent }: AgentContext): Problem[] {
  const { path } = ownStyleOf(fleet, agent);
  const copyIn = (files: Fleet['files']) => personaIn(readText(files, path) ?? '');
  if (copyIn(fleet.files) === undefined) return [];
  const refresh = (draft: Draft) => refreshHook(draft, fleet, hookSitesOf(fleet, agent).own.dir);
  const fresh = new Draft(fleet.files, fleet.root);
  refresh(fresh);
  if (copyIn(fresh.files) === copyIn(fleet.files)) return [];
  const message = 'The main thread gets this copy of its persona, and the persona has changed.';
  return [
    {
      agents: [agent],
      severity: 'warning',
      file: path,
      message,
      fix: 'Run `memfleet lint --fix`.',
      autofix: refresh,
    },
  ];
}

import { join } from 'node:path';
import { isFile, isInside, portablePath, readText, withoutBom } from '@memfleet/base/files';
import { formatPointer } from '@memfleet/base/markdown';
import { type Draft, editJsonFile } from '@memfleet/history/plan';
import { readPattern } from '@memfleet/instructions';
import { type AgentContext, contextOf, type Fleet } from '@memfleet/model';
import { allowReading } from '@memfleet/pointers';
import { type AgentProblem, type ExampleFiles, forEachAgent, type Rule } from '../rule.ts';
import { pointersOf } from '../shared/pointers.ts';

const ANYWHERE = /^Read\(\/\/\*\*\/([^*]+)\)$/;

const allowing = (rule: string): ExampleFiles => ({
  'SOUL.md': 'You are Nova.\n',
  'agents/nova/CLAUDE.md': `${formatPointer({ path: '../../SOUL.md', kind: 'persona', fromRoot: false })}\n`,
  'agents/nova/.claude/settings.json': { autoMemoryDirectory: '~/nova', permissions: { allow: [rule] } },
});

export const readRuleWide: Rule = {
  id: 'read-rule-wide',
  summary: 'A `Read` rule for one file of the repo opens every file of that name on the machine.',
  explanation:
    'An earlier memfleet wrote `Read(//**/<path>)` for a pointer that leads outside a launch dir. It matches any path that ends the same way, in other projects too. A warning. `--fix` replaces it with permission to read the one file.',
  check: forEachAgent((context) =>
    context.settings.files
      .filter(({ path }) => isInside(context.fleet.root, path))
      .flatMap((file) =>
        (file.data.permissions?.allow ?? []).flatMap((rule, index) => {
          const problem = typeof rule === 'string' && problemWith(context, file.path, rule);
          return problem ? { ...problem, line: file.lineOf(['permissions', 'allow', index]) } : [];
        }),
      ),
  ),
  examples: () => ({ bad: allowing('Read(//**/SOUL.md)'), good: allowing('Read(~/team/SOUL.md)') }),
};

function problemWith(context: AgentContext, file: string, rule: string): AgentProblem | undefined {
  const { fleet } = context;
  const pattern = ANYWHERE.exec(rule)?.[1];
  if (!pattern) return undefined;
  const isForPointer = pointedTo(context, pattern).length > 0;
  if (!isForPointer && !isFile(fleet.files, join(fleet.root, pattern))) return undefined;
  return {
    severity: 'warning',
    file,
    subject: rule,
    message: `${rule} lets the model read, without asking, every file on the machine whose path ends in ${pattern}.`,
    fix: isForPointer
      ? 'Run `memfleet lint --fix`.'
      : 'Remove the rule, since no pointer needs it, or give the whole path.',
    autofix: isForPointer ? (draft) => narrow(draft, fleet, file, rule, pattern) : undefined,
  };
}

function pointedTo(context: AgentContext, pattern: string): string[] {
  const { files, root } = context.fleet;
  return pointersOf(context)
    .map(({ path }) => files.realPath(path))
    .filter((path) => readPattern(portablePath(root, path)) === pattern);
}

/** Replaces the rule for every agent that reads this settings file, including agents that are not being linted. */
function narrow(draft: Draft, fleet: Fleet, file: string, rule: string, pattern: string): void {
  const rules: unknown[] = JSON.parse(withoutBom(readText(draft.files, file) ?? '')).permissions?.allow ?? [];
  for (const index of [...rules.keys()].filter((at) => rules[at] === rule).reverse())
    editJsonFile(draft, file, ['permissions', 'allow', index], undefined);
  for (const agent of fleet.agents) {
    const context = contextOf(fleet, agent);
    if (!context.settings.files.some(({ path }) => path === file)) continue;
    for (const path of pointedTo(context, pattern)) allowReading(draft, fleet, agent, path);
  }
}

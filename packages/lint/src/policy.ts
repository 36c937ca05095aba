import { memoize } from '@memfleet/base/files';
import { picomatch } from '@memfleet/base/lazy';
import type { Fleet } from '@memfleet/model';
import { showPath } from '@memfleet/model';
import { disabledByComments } from './comments.ts';
import type { Problem, Rule, Severity } from './rule.ts';
import { ruleNamed } from './rules/index.ts';

/** What the fleet's config and comments say about findings. */
export function policyOf(fleet: Fleet) {
  const { rules = {}, ignore = [] } = fleet.config.lint ?? {};
  const ignores = ignore.map((entry) => (typeof entry === 'string' ? { files: [entry] } : entry));
  for (const id of [...Object.keys(rules), ...ignores.flatMap((entry) => entry.rules ?? [])])
    ruleNamed(id, fleet.configFile);
  const matchers = ignores.map((entry) => ({
    ...entry,
    hasFile: entry.files
      ? picomatch().matcherOf(
          entry.files.flatMap((glob) => [glob, `${glob.replace(/\/$/, '')}/**`]),
          { dot: true },
        )
      : () => true,
  }));
  const disabledIn = memoize((file: string) => disabledByComments(fleet.files, file));

  return {
    isOn: ({ id }: Rule) => rules[id] !== 'off',

    /** The problem with its configured severity, for the agents that do not ignore it. */
    applyTo({ id }: Rule, problem: Problem): Problem | undefined {
      const matching = matchers.filter(
        (entry) => (entry.rules?.includes(id) ?? true) && entry.hasFile(showPath(fleet, problem.file)),
      );
      const agents = problem.agents.filter(
        ({ name }) => !matching.some((entry) => entry.agents?.includes(name) ?? true),
      );
      if (agents.length === 0 || disabledIn(problem.file)(id, problem.line)) return undefined;
      // Info findings are guesses, so they stay info whatever severity the config gives the rule.
      const severity =
        problem.severity === 'info' ? 'info' : ((rules[id] as Severity | undefined) ?? problem.severity);
      return { ...problem, agents, severity };
    },
  };
}

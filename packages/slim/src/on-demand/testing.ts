import { execFileSync } from 'node:child_process';
import { portablePath } from '@memfleet/base/files';
import { applyPlan } from '@memfleet/history';
import type { Plan } from '@memfleet/history/plan';
import { fleetIn } from '@memfleet/model/testing';
import type { Tree } from '@memfleet/sandbox';
import { planSlim } from '../slim.ts';
import { project } from '../testing.ts';
import type { SlimOptions } from '../types.ts';

/** Over any project's budget, so that all that may move does. */
export const ALL = { onDemand: true, budget: 1 };

export const table = (word = 'part', count = 20): string =>
  [
    '| File | Purpose |',
    '|---|---|',
    ...Array.from({ length: count }, (_, at) => `| \`src/${word}${at}.ts\` | The ${word} number ${at} |`),
  ].join('\n');

export const pointerTo = (file: string): string => `This section is in \`${file}\` (from the repo root).`;

export const notesOf = ({ notes }: Plan): string => notes.map(({ message }) => message).join(' ');

/** A project whose plans can ask git. */
export function repo(tree: Tree) {
  const sandbox = project(tree);
  const variables = { ...sandbox.variables, PATH: process.env.PATH };
  const fleet = () => fleetIn(sandbox, { environment: { ...fleetIn(sandbox).environment, variables } });
  const plan = (options?: SlimOptions) => planSlim(fleet(), options);
  return {
    ...sandbox,
    fleet,
    plan,
    async slim(options?: SlimOptions) {
      const planned = plan(options);
      await applyPlan(planned, { stateDir: fleet().environment.stateDir, command: 'slim' });
      return planned;
    },
    /** The files that a plan changes, other than those of briefs. */
    touched: (options: SlimOptions = ALL) =>
      plan(options)
        .changes.map(({ path }) => portablePath(sandbox.repo, path))
        .filter((name) => !/\.claude\/(?:agents|memfleet|settings)/.test(name))
        .sort(),
    git: (...args: string[]) => execFileSync('git', args, { cwd: sandbox.repo, env: variables }),
  };
}

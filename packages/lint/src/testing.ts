import { fleetOf } from '@memfleet/model/testing';
import type { Tree } from '@memfleet/sandbox';
import type { Finding } from './finding.ts';
import type { LintOptions } from './lint.ts';
import { lint } from './lint.ts';

export const findingsIn = async (tree: Tree, options?: LintOptions): Promise<Finding[]> =>
  (await lint(fleetOf(tree), options)).findings;

/** Each finding as `severity rule`, so that a test lists all of them and a stray one fails it. */
export const verdictsOn = async (tree: Tree): Promise<string[]> =>
  (await findingsIn(tree)).map(({ severity, rule }) => `${severity} ${rule}`);

/** An agent with a store of its own. */
export const ownAgent = (name: string, settings: object = {}): Tree => ({
  [`agents/${name}/CLAUDE.md`]: 'x',
  [`agents/${name}/.claude/settings.json`]: { autoMemoryDirectory: `~/${name}`, ...settings },
});

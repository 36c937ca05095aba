import { readText } from '@memfleet/base/files';
import { planDistill } from '@memfleet/distill';
import { applyPlan } from '@memfleet/history';
import { Overlay, type Plan } from '@memfleet/history/plan';
import { type Fleet, withFiles } from '@memfleet/model';
import { addSession, addSpawns, fleetIn, fleetOf } from '@memfleet/model/testing';
import { commit, createSandbox, type Sandbox, Symlink, type Tree } from '@memfleet/sandbox';
import { planSlim } from '@memfleet/slim';
import { syncNow } from '@memfleet/sync';
import type { Finding } from './finding.ts';
import type { LintOptions } from './lint.ts';
import { lint, planFixes } from './lint.ts';
import { Committed, type ExampleFiles, ExampleLink, Ran, SESSION, SPAWNS, Synced } from './rule.ts';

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

/** The fleet in a sandbox, with git on its PATH. */
export const fleetWithGit = (sandbox: Sandbox): Fleet =>
  fleetIn({ ...sandbox, variables: { ...sandbox.variables, PATH: process.env.PATH ?? '' } });

/** The text of a file after `--fix`, and the rules that still fire. */
export async function afterFix(tree: Tree, name: string) {
  const sandbox = createSandbox(tree);
  const fleet = fleetWithGit(sandbox);
  const files = new Overlay(fleet.files, (await planFixes(fleet)).changes);
  const { findings } = await lint(withFiles(fleet, files));
  return { text: readText(files, sandbox.path(name)), left: findings.map(({ rule }) => rule) };
}

/** An example only names its command, so that lint's bundle holds no planner for its sake. */
const PLANNERS: Record<Ran['command'], (fleet: Fleet) => Plan> = {
  'slim --budget 10': (fleet) => planSlim(fleet, { budget: 10 }),
  'distill --via style': (fleet) => planDistill(fleet, { via: 'style' }),
};

const isEarlier = (content: unknown) => content instanceof Synced || content instanceof Ran;

/** A rule's example, with its links, sessions and history made real. */
export async function sandboxOf(example: ExampleFiles): Promise<Sandbox> {
  const sandbox = createSandbox();
  const history = Object.values(example).find((content) => content instanceof Committed);
  const entries = Object.entries(example).filter(([, content]) => content !== history);
  if (history) commit(sandbox, history.files);
  for (const [, content] of entries) {
    if (!isEarlier(content)) continue;
    sandbox.write(content.files);
    const fleet = fleetWithGit(sandbox);
    if (content instanceof Synced) await syncNow(fleet);
    else
      await applyPlan(PLANNERS[content.command](fleet), {
        environment: fleet.environment,
        stateDir: fleet.environment.stateDir,
        command: content.command,
      });
  }
  for (const [name, content] of entries) {
    if (content === SESSION) addSession(sandbox, name, 's');
    else if (content === SPAWNS) addSpawns(sandbox, name, 5);
    else if (!isEarlier(content))
      sandbox.write({ [name]: content instanceof ExampleLink ? new Symlink(content.target) : content });
  }
  if (history) commit(sandbox, {}, Object.keys(history.files));
  return sandbox;
}

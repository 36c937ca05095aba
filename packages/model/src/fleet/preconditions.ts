import { join } from 'node:path';
import { isFile, listOf, MemfleetError } from '@memfleet/base/files';
import { gitRootOf } from '@memfleet/base/git';
import { contextOf } from '../context/context.ts';
import { showPath } from './load.ts';
import type { Fleet } from './types.ts';

const SIGNS = ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.claude/CLAUDE.md', '.claude/settings.json'];

export function hasFleet({ agents, configFile, files, root }: Fleet): boolean {
  const hasDefinitions = ['rules', 'agents'].some(
    (name) => files.list(join(root, '.claude', name)).length > 0,
  );
  return (
    agents.length > 1 ||
    configFile !== undefined ||
    hasDefinitions ||
    SIGNS.some((name) => isFile(files, join(root, name)))
  );
}

function noFleetError(fleet: Fleet): MemfleetError {
  const near = fleet.passedOver.map(({ dir, reason }) => `${showPath(fleet, dir)} (${reason})`);
  const example = fleet.passedOver[0] ? showPath(fleet, fleet.passedOver[0].dir) : 'agents/writer';
  return new MemfleetError(
    `no fleet here: found no CLAUDE.md in the root, and no agent directory below it${near.length > 0 ? `. Passed over ${listOf(near)}` : ''}`,
    {
      code: 'no-fleet',
      file: fleet.root,
      nextStep: `Run memfleet in the repo that your agents start from, or list them in .memfleetrc.json: ${JSON.stringify({ agents: [{ dir: example }], discover: true })}. To try it on a sample, add --demo.`,
    },
  );
}

/** Any git repo has an agent at its root, so this refuses only a directory that is neither a fleet nor a repo. */
export function assertSomethingToRead(fleet: Fleet): void {
  if (!hasFleet(fleet) && !gitRootOf(fleet.files, fleet.root)) throw noFleetError(fleet);
}

/** Refuses a command that changes files, if the model cannot be trusted to predict the change's effect. */
export function assertChangeable(fleet: Fleet): void {
  if (!hasFleet(fleet)) throw noFleetError(fleet);
  assertLayoutKnown(fleet);
  assertSettingsValid(fleet);
}

export function assertSettingsValid(fleet: Fleet): void {
  for (const agent of fleet.selected) {
    const invalid = contextOf(fleet, agent).settings.files.find(({ problem }) => problem);
    if (!invalid?.problem) continue;
    throw new MemfleetError(`invalid settings: ${invalid.problem.message}`, {
      code: 'invalid-settings',
      file: invalid.path,
      line: invalid.problem.line,
      nextStep: 'Claude Code ignores the whole file as it is. Correct it, then run the command again.',
    });
  }
}

export function assertLayoutKnown(fleet: Fleet): void {
  const unsure = fleet.selected.filter(({ mayBeConfigDir }) => mayBeConfigDir);
  if (unsure.length === 0) return;
  const listedAs = (key: string) =>
    JSON.stringify({
      agents: [
        ...(fleet.config.agents ?? []),
        ...fleet.agents
          .filter(({ mayBeConfigDir }) => mayBeConfigDir)
          .map(({ dir }) => ({ [key]: showPath(fleet, dir) })),
      ],
      discover: true,
    });
  throw new MemfleetError(
    `cannot tell how ${listOf(unsure.map(({ name }) => name))} ${unsure.length > 1 ? 'are' : 'is'} started: a settings.json beside a CLAUDE.md is read only when that directory is CLAUDE_CONFIG_DIR`,
    {
      code: 'unknown-layout',
      file: join(unsure[0]?.dir ?? '', 'settings.json'),
      nextStep: `Say which with \`memfleet migrate --layout config-dir|launch-dir\`, or in .memfleetrc.json at the root.\nIf you set CLAUDE_CONFIG_DIR and start in the root:\n  ${listedAs('configDir')}\nIf you start claude in these directories:\n  ${listedAs('dir')}`,
    },
  );
}

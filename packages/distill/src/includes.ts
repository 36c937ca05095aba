import { basename, join, resolve } from 'node:path';
import {
  expandHome,
  isFile,
  isInside,
  listBelow,
  listOf,
  MemfleetError,
  portablePath,
  unique,
} from '@memfleet/base/files';
import { picomatch } from '@memfleet/base/lazy';
import { type Agent, contextOf, type Fleet, hookSitesOf } from '@memfleet/model';

const PERSONA_FILE = /^(?:soul|identity|persona|personality|guardrails)\.md$/i;

const mentions = (fleet: Fleet, agent: Agent, text: string) =>
  contextOf(fleet, agent).loadedInstructions.some(({ document }) => document?.visible.includes(text));

/** The files that `--include` names for each agent. `SOUL.md` matches only that agent's own file. */
export function includedFiles(fleet: Fleet, patterns: readonly string[]): Map<Agent, string[]> {
  const included = new Map(fleet.selected.map((agent): [Agent, string[]] => [agent, []]));
  const nearestAgentDir = (path: string) =>
    fleet.agents.filter(({ dir }) => isInside(dir, path)).sort((a, b) => b.dir.length - a.dir.length)[0]
      ?.dir ?? fleet.root;
  for (const pattern of patterns) {
    const fromRoot = expand(fleet, fleet.root, pattern);
    let isUsed = false;
    for (const [agent, paths] of included) {
      const near = expand(fleet, agent.dir, pattern);
      const isMeant = (path: string) => {
        if (fleet.selected.length === 1) return true;
        if (nearestAgentDir(path) !== fleet.root || (agent.dir === fleet.root && !agent.isRoot))
          return nearestAgentDir(path) === agent.dir;
        return mentions(
          fleet,
          agent,
          isInside(fleet.root, path) ? portablePath(fleet.root, path) : basename(path),
        );
      };
      const own = (near.length > 0 ? near : fromRoot).filter(isMeant);
      paths.push(...own.map((path) => assertReachable(fleet, fleet.files.realPath(path))));
      isUsed ||= own.length > 0;
    }
    if (isUsed) continue;
    throw new MemfleetError(
      `--include ${pattern} ${fromRoot.length > 0 ? "is in no agent's directory or instructions" : 'matches no file'}`,
      {
        code: 'not-found',
        nextStep:
          "Give a path from an agent's launch dir or from the root, and add --agent if it is for one agent.",
      },
    );
  }
  for (const [agent, paths] of included) assertNoOtherReader(fleet, agent, paths, included);
  return included;
}

/** A launch dir's hooks run for everyone who starts there. */
function assertNoOtherReader(
  fleet: Fleet,
  agent: Agent,
  paths: string[],
  included: Map<Agent, string[]>,
): void {
  if (paths.length === 0) return;
  const { own } = hookSitesOf(fleet, agent);
  const others = fleet.agents.filter(
    (other) => other.dir === agent.dir && hookSitesOf(fleet, other).all.some(({ dir }) => dir === own.dir),
  );
  for (const other of others) {
    const file = paths.find((path) => !included.get(other)?.includes(path));
    if (!file) continue;
    throw new MemfleetError(`a hook that prints it for ${agent.name} would reach ${other.name} too`, {
      code: 'unsafe-change',
      file,
      nextStep: `Add --agent ${other.name} if that is fine, or give ${agent.name} its own "settings" in the config.`,
    });
  }
}

function expand({ files, environment }: Fleet, dir: string, pattern: string): string[] {
  const literal = resolve(dir, expandHome(pattern, environment.home));
  if (isFile(files, literal)) return [literal];
  const { base, glob, isGlob } = picomatch().scan(pattern);
  if (!isGlob) return [];
  const start = resolve(dir, expandHome(base, environment.home));
  const matches = picomatch().matcherOf(glob);
  const entries = listBelow(
    files,
    start,
    (name) => /\/|\*\*/.test(glob) && name !== 'node_modules' && !name.startsWith('.'),
  );
  return entries
    .filter(({ name }) => matches(name))
    .map(({ name }) => join(start, name))
    .filter((path) => isFile(files, path));
}

/** A hook holds no absolute path, so it can name only files in the repo or the home directory. */
export const isReachable = ({ root, files, environment }: Fleet, path: string): boolean =>
  isInside(root, path) || isInside(files.realPath(environment.home), path);

function assertReachable(fleet: Fleet, path: string): string {
  if (isReachable(fleet, path)) return path;
  throw new MemfleetError('is outside both the repo and your home, where no hook can name it', {
    code: 'usage',
    file: path,
    nextStep: 'Move it into one of them.',
  });
}

/** Advice on persona files that an agent is only asked to read. */
export function adviceOnUnloaded(fleet: Fleet, delivered: ReadonlySet<string>): string | undefined {
  const found = fleet.selected.flatMap((agent) => {
    const { instructions, hooks } = contextOf(fleet, agent);
    const reaching = new Set([
      ...instructions.map(({ realPath }) => realPath),
      ...hooks.flatMap(({ run }) => run?.printed ?? []),
    ]);
    const unloaded = fleet.files.list(agent.dir).filter(({ name }) => {
      const path = fleet.files.realPath(join(agent.dir, name));
      return (
        PERSONA_FILE.test(name) && !reaching.has(path) && !delivered.has(path) && mentions(fleet, agent, name)
      );
    });
    return unloaded.map(({ name }) => ({ agent: agent.name, name }));
  });
  if (found.length === 0) return undefined;
  const names = unique(found.map(({ name }) => name));
  return `The instructions of ${listOf(unique(found.map(({ agent }) => agent)))} name ${listOf(names)}, but nothing loads that. To deliver it, add ${names.map((name) => `--include ${name}`).join(' ')}.`;
}

import { join } from 'node:path';
import { abbreviateHome, isFile, isInside, portablePath, unique, uniqueBy } from '@memfleet/files';
import { type Group, type HookSite, hooksWithRoomToGrow, partsOf, readManifest } from '@memfleet/hooks';
import { enableOrRemoveStyle, installHooks } from '@memfleet/instructions';
import {
  type Agent,
  contextOf,
  type Fleet,
  hookSitesOf,
  ownStyleOf,
  readsSource,
  withFiles,
} from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import type { PlacedFile } from './record-types.ts';

export const MAIN_GROUP = 'instructions';
const RULES_GROUP = 'hard-rules';

/**
 * Gives each agent's main thread the main-only files of the instructions that it loads, and its subagents with
 * `omitClaudeMd` their hard rules. Agents that are not selected count too, since they share those instructions.
 */
export function deliver(draft: Draft, before: Fleet, placed: PlacedFile[], omitted: string[]): void {
  const { root } = before;
  const styles = before.agents.map((agent) => ownStyleOf(before, agent).path);
  const fleet = withFiles(before, draft.files);
  const loadedBy = (state: Fleet, agent: Agent) =>
    contextOf(state, agent).loadedInstructions.map(({ realPath }) => realPath);

  const accounted = new Set(
    placed.flatMap(({ path, home }) => (isFile(fleet.files, join(root, home)) ? join(root, path) : [])),
  );

  const wanted = fleet.agents.map((agent) => {
    const site = hookSitesOf(fleet, agent).own;
    const earlier = (name: string) =>
      readManifest(fleet.files, site.dir)?.groups.find((group) => group.name === name);
    const loaded = unique([...loadedBy(before, agent), ...loadedBy(fleet, agent)]);
    const printed = hookSitesOf(fleet, agent)
      .all.flatMap(
        ({ dir }) =>
          readManifest(fleet.files, dir)?.groups.find(({ name }) => name === MAIN_GROUP)?.files ?? [],
      )
      .map(({ path }) => join(agent.dir, path));
    const main = placed
      .filter(({ place, home }) => place === 'main' && loaded.includes(join(root, home)))
      .map(({ path, extract }) => ({ path: join(root, path), extract }))
      // An import from outside the launch dir loaded only where it was approved.
      .filter(
        ({ path, extract }) =>
          !extract || isInside(agent.dir, path) || [...loaded, ...printed].includes(path),
      )
      .filter(({ path }) => !styles.includes(path) && isFile(fleet.files, path));
    // The record may know nothing of a file, or its instruction file may have moved. The main thread must not lose it then.
    const unaccounted = (earlier(MAIN_GROUP)?.files ?? [])
      .map(({ path }) => join(agent.dir, path))
      .filter((path) => isFile(fleet.files, path) && !loaded.includes(path) && !accounted.has(path));
    const subagents = contextOf(fleet, agent)
      .definitions.filter(
        ({ name, omitClaudeMd }) =>
          omitClaudeMd && [...omitted, ...(earlier(RULES_GROUP)?.subagents ?? [])].includes(name),
      )
      .map(({ name }) => name);
    return {
      agent,
      site,
      paths: [...main.map(({ path }) => path), ...unaccounted],
      subagents,
      earlierRules: earlier(RULES_GROUP),
    };
  });
  const bySite = new Map(uniqueBy(wanted, ({ site }) => site.dir).map((one) => [one.site.dir, one]));
  for (const { agent, site, earlierRules, ...own } of bySite.values()) {
    // An agent with settings of its own also runs the hooks of the plain one in its directory.
    const wider = hookSitesOf(fleet, agent)
      .all.filter(
        ({ dir, base }) =>
          dir !== site.dir && readsSource(agent, base === 'CLAUDE_PROJECT_DIR' ? 'project' : 'user'),
      )
      .flatMap(({ dir }) => bySite.get(dir) ?? []);
    const paths = own.paths.filter((path) => !wider.some((other) => other.paths.includes(path)));
    const subagents = own.subagents.filter((name) => !wider.some((other) => other.subagents.includes(name)));
    const groups: Omit<Group, 'hooks'>[] = [];
    if (paths.length > 0)
      groups.push({
        name: MAIN_GROUP,
        files: paths.map((path) => ({ path: portablePath(agent.dir, path) })),
      });
    if (subagents.length > 0)
      groups.push({ name: RULES_GROUP, subagents, files: ruleSources(fleet, agent, earlierRules) });
    setGroups(draft, fleet, site, groups);
  }
  for (const agent of fleet.agents) enableOrRemoveStyle(draft, before, agent);
}

/** Private files are listed whether or not this machine has them, so that the list is the same in every clone. */
function ruleSources(fleet: Fleet, agent: Agent, earlier: Group | undefined): Group['files'] {
  const home = fleet.files.realPath(fleet.environment.home);
  const loaded = contextOf(fleet, agent).loadedInstructions.map(({ realPath, scope }) =>
    isInside(fleet.root, realPath) && scope !== 'local'
      ? { path: portablePath(agent.dir, realPath) }
      : {
          path: isInside(fleet.root, realPath)
            ? portablePath(agent.dir, realPath)
            : abbreviateHome(realPath, home),
          optional: true,
        },
  );
  const usual = ['CLAUDE.local.md', '~/.claude/CLAUDE.md'];
  const optional = [...loaded, ...(earlier?.files ?? [])]
    .filter((file) => file.optional)
    .map(({ path }) => path);
  return [
    ...loaded.filter((file) => !file.optional),
    ...unique([...usual, ...optional])
      .sort()
      .map((path) => ({ path, optional: true })),
  ];
}

function setGroups(draft: Draft, fleet: Fleet, site: HookSite, groups: Omit<Group, 'hooks'>[]): void {
  const existing = readManifest(draft.files, site.dir);
  const [own, others] = [true, false].map(
    (isOwn) =>
      existing?.groups.filter(({ name }) => [MAIN_GROUP, RULES_GROUP].includes(name) === isOwn) ?? [],
  ) as [Group[], Group[]];
  if (own.length + groups.length === 0) return;
  const sized = groups.map(({ name, files, subagents }): Group => {
    const needed = hooksWithRoomToGrow(
      partsOf(draft.files, fleet.environment.home, site, { name, files, subagents }),
    );
    const earlier = own.find((group) => group.name === name)?.hooks ?? 0;
    // One spare hook is no reason for a change.
    return {
      name,
      hooks: earlier === needed + 1 || (subagents && earlier > needed) ? earlier : needed,
      files,
      ...(subagents && { subagents }),
    };
  });
  installHooks(draft, site, { groups: [...others, ...sized], distill: existing?.distill });
}

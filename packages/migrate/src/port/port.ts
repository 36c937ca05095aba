import { join, resolve } from 'node:path';
import {
  diskView,
  expandHome,
  type FileView,
  groupBy,
  isDir,
  isInside,
  listOf,
  MemfleetError,
  plural,
} from '@memfleet/base/files';
import { gitRootOf } from '@memfleet/base/git';
import { type Delivered, type DistillOptions, planDistill } from '@memfleet/distill';
import { Draft, type Plan, sameBytes } from '@memfleet/history/plan';
import {
  type Agent,
  discoversAgents,
  type Environment,
  environmentOf,
  type Fleet,
  findRoot,
  loadFleet,
  showPath,
  withFiles,
} from '@memfleet/model';
import { createPrivateStore } from '@memfleet/split';
import { planRoster } from '../roster.ts';
import { isWorkspace, type OpenClawWorkspace, readRoster } from './roster.ts';
import { type Ported, portWorkspace } from './workspace.ts';

export interface PortOptions extends Pick<DistillOptions, 'budget' | 'full'> {
  /** An OpenClaw directory, or one workspace. It is only read. */
  source: string;
  /** Where `agents/` goes. It need not exist. */
  dir: string;
  /** Only the agents of these ids. */
  agents?: readonly string[];
  memoryRoot?: string;
  environment?: Environment;
  files?: FileView;
}

export interface PortPlan extends Plan {
  ported: { id: string; from: string; dir: string }[];
  delivered: Delivered[];
}

const WHERE_THINGS_ARE =
  'USER.md and your daily notes, memory/YYYY-MM-DD.md, are there too. Wherever your instructions name MEMORY.md, USER.md or memory/, they mean that directory, and never the repo.';
const NO_EQUIVALENT =
  'Claude Code has no equivalent of heartbeats, cron jobs or chat channels, so those stay with OpenClaw, as do its tokens, models and tool settings.';

/** Turns OpenClaw workspaces into Claude Code agents. */
export async function planPort({
  environment = environmentOf(),
  files = diskView(),
  ...options
}: PortOptions): Promise<PortPlan> {
  const [source, dir] = [options.source, options.dir].map((path) =>
    files.realPath(resolve(expandHome(path, environment.home))),
  ) as [string, string];
  const root = isDir(files, dir) ? findRoot(files, dir) : (gitRootOf(files, dir) ?? dir);
  const draft = new Draft(files, root);
  const show = (path: string) => showPath({ root, environment }, path);
  const roster = readRoster(files, source, environment);
  const agents = new Map<Agent, Ported>();
  const ported: PortPlan['ported'] = [];

  for (const workspace of chosen(draft, roster, options.agents)) {
    const agent: Agent = {
      name: workspace.id,
      dir: join(dir, 'agents', workspace.id),
      configDir: environment.configDir,
      isRoot: false,
      reason: 'it was ported',
    };
    if (files.stat(join(agent.dir, 'CLAUDE.md'))) {
      draft.note(`${show(agent.dir)} already has a CLAUDE.md, and is left as it is.`);
      continue;
    }
    const content = portWorkspace(files, workspace);
    for (const [name, text] of content.inRepo) writeNew(draft, join(agent.dir, name), text, false);
    agents.set(agent, content);
    ported.push({ id: workspace.id, from: workspace.dir, dir: agent.dir });
    draft.say(
      `Make ${show(agent.dir)} from ${show(workspace.dir)}, with ${plural(content.inStore.size, 'private file')} in a store outside the repo.`,
    );
    if (content.masked.length > 0)
      draft.warn(
        `A credential in ${workspace.id}'s ${listOf(content.masked)} is not copied. Stars stand in its place.`,
      );
    if (content.left.length > 0)
      draft.note(`Not carried over from ${workspace.id}: ${listOf(content.left, 12)}.`);
  }
  if (agents.size === 0) return { ...draft.finish(), ported, delivered: [] };

  const fleet = fleetWith([...agents.keys()], loadFleet({ dir: root, environment, files: draft.files }));
  const memoryRoot = options.memoryRoot ?? fleet.config.split?.memoryRoot;
  for (const [agent, { inStore }] of agents) {
    createPrivateStore(
      draft,
      fleet,
      agent,
      memoryRoot && resolve(root, expandHome(memoryRoot, environment.home)),
      (store) => {
        for (const [name, content] of inStore) writeNew(draft, join(store, name), content, true);
        return { files: ['USER.md'], intro: WHERE_THINGS_ARE };
      },
    );
  }
  const { delivered, ...distilled } = planDistill(withFiles(fleet, draft.files), options);
  draft.include(distilled);
  draft.note(NO_EQUIVALENT);
  draft.note(`Start an agent in its own directory, such as ${show(ported[0]?.dir ?? dir)}.`);
  if (discoversAgents(fleet)) listUndiscovered(draft, fleet);
  else
    draft.warn(
      `${show(fleet.configFile ?? '')} lists your agents. Add the new ones to it, or set "discover": true there.`,
    );

  const plan = draft.finish();
  assertSourceUntouched(plan, [source, ...roster.map((workspace) => files.realPath(workspace.dir))]);
  return { ...plan, ported, delivered };
}

function chosen(draft: Draft, roster: OpenClawWorkspace[], ids: readonly string[] = []): OpenClawWorkspace[] {
  const unknown = ids.find((id) => !roster.some((workspace) => workspace.id === id));
  if (unknown !== undefined)
    throw new MemfleetError(`the roster has no agent "${unknown}"`, {
      code: 'unknown-name',
      nextStep: `Choose from ${listOf(
        roster.map(({ id }) => id),
        20,
      )}.`,
    });
  const wanted = roster.filter(({ id }) => ids.length === 0 || ids.includes(id));
  const twin = [...groupBy(wanted, ({ id }) => id.toLowerCase()).values()].find(
    (group) => group.length > 1,
  )?.[0];
  if (twin)
    throw new MemfleetError(`the roster has two agents named "${twin.id}"`, {
      code: 'invalid-config',
      nextStep: 'Rename one of them.',
    });
  const absent = wanted.filter(({ dir }) => !isWorkspace(draft.files, dir));
  if (absent.length === wanted.length)
    throw new MemfleetError('is no workspace: it has no AGENTS.md or SOUL.md', {
      code: 'not-found',
      file: absent[0]?.dir,
      nextStep: "Name a workspace's directory itself.",
    });
  for (const { id, dir } of absent) draft.warn(`${id} is left out: it has no workspace at ${dir}.`);
  return wanted.filter((workspace) => !absent.includes(workspace));
}

/** Whatever the config lists or discovery finds, the new agents are the ones to work on. */
function fleetWith(selected: Agent[], found: Fleet): Fleet {
  const others = found.agents.filter(({ dir }) => !selected.some((agent) => agent.dir === dir));
  return { ...found, agents: [...others, ...selected], selected };
}

/** Discovery skips some directories, such as one named `templates`. */
function listUndiscovered(draft: Draft, { root, environment, selected }: Fleet): void {
  const found = loadFleet({ dir: root, environment, files: draft.files });
  const addAgent = selected
    .map(({ dir }) => dir)
    .filter((dir) => !found.agents.some((one) => one.dir === dir));
  if (addAgent.length > 0) draft.include(planRoster(found, { addAgent }));
}

function writeNew(draft: Draft, path: string, content: string | Uint8Array, isPrivate: boolean): void {
  if (draft.files.stat(path) && !sameBytes(draft.files.read(path), Buffer.from(content))) {
    throw new MemfleetError('exists already, and a port overwrites nothing', {
      code: 'in-the-way',
      file: path,
      nextStep: 'Move it away, or port into another directory.',
    });
  }
  draft.write(path, content, { private: isPrivate });
}

function assertSourceUntouched({ changes }: Plan, sources: string[]): void {
  const inside = sources.find((dir) => changes.some(({ path }) => isInside(dir, path)));
  if (inside)
    throw new MemfleetError('the port would write inside its own source', {
      code: 'unsafe-change',
      file: inside,
      nextStep: 'Give a destination outside it, as the second argument.',
    });
}

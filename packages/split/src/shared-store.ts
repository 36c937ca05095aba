import { join } from 'node:path';
import { groupBy, portablePath, truePath } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { installHooks, shareHookScript } from '@memfleet/instructions';
import {
  type Agent,
  blocksOutsideReads,
  contextOf,
  type Fleet,
  type FleetStore,
  hookSitesOf,
  otherProjectOn,
  readsSource,
  sharedStoresOf,
  showPath,
  storeOf,
  storesOf,
  teamStoreOf,
  withFiles,
} from '@memfleet/model';
import { INDEX_CAP, INDEX_NAME } from '@memfleet/model/claude-code';
import { type Group, HOOK_CAP, readManifest } from '@memfleet/model/hook-script';
import { StoreFolders } from './new-stores.ts';
import { namesOf } from './questions.ts';
import { recordUse } from './record-owners.ts';
import { asSettingValue } from './settings.ts';
import { SHARED_NAME } from './unshared.ts';

export type SharedStore = Pick<FleetStore, 'dir' | 'name'> & { kind: 'shared' | 'team' };

/** Enough for an index at its cap, so that agents can fill it with no change to the settings. */
const HOOKS = Math.ceil(INDEX_CAP.chars / HOOK_CAP);

const introFor = ({ kind }: SharedStore, dir: string) =>
  `Every agent of this project shares the memory in ${dir}/${kind === 'team' ? ' (from the directory that you started in). It is committed with the repo, so put nothing private there' : ''}. Its index follows; open a linked file when its subject comes up. If one is wrong, correct it in place, and keep no copy. Save there only what every agent needs, as a Markdown file with a line in its ${INDEX_NAME}.`;

/** The fleet's shared or team store, or where it would be created. */
export function sharedStoreOf(fleet: Fleet, kind: SharedStore['kind']): SharedStore {
  if (kind === 'team') return { kind, name: kind, dir: teamStoreOf(fleet) };
  const folders = new StoreFolders(fleet, undefined);
  const dir =
    storesOf(fleet).find((store) => store.kind === kind)?.dir ??
    truePath(fleet.files, join(folders.fleetFolderIn(fleet.environment.configDir), SHARED_NAME));
  return { kind, name: kind, dir };
}

/** The shared and team stores that at least one agent is given. */
export const sharedStoresIn = (fleet: Fleet): SharedStore[] =>
  storesOf(fleet).flatMap(({ kind, name, dir, via }) =>
    via && (kind === 'shared' || kind === 'team') ? [{ kind, name, dir }] : [],
  );

/** The agents that this store does not reach: by no hook, not as their own store, and by no import of its index. */
export function agentsWithout(fleet: Fleet, { dir }: SharedStore, among = fleet.agents): Agent[] {
  return among.filter((agent) => {
    const context = contextOf(fleet, agent);
    const isImported = () =>
      context.loadedInstructions.some(({ realPath }) => realPath === join(dir, INDEX_NAME));
    return !sharedStoresOf(context).includes(dir) && storeOf(fleet, agent) !== dir && !isImported();
  });
}

export const runsHooks = (fleet: Fleet, agent: Agent): boolean =>
  !agent.bare && !contextOf(fleet, agent).settings.value('disableAllHooks')?.value;

/** Gives each agent's main thread a shared store's live index, and permission to read and correct its memories. */
export function connectShared(draft: Draft, fleet: Fleet, store: SharedStore, among = fleet.agents): void {
  const now = withFiles(fleet, draft.files);
  if (store.kind === 'shared' && !otherProjectOn(fleet, store.dir, fleet.agents[0] as Agent))
    recordUse(draft, fleet, store.dir);
  const lacking = agentsWithout(now, store, among);
  const agents = lacking.filter((agent) => runsHooks(now, agent));

  if (agents.length < lacking.length)
    draft.warn(
      `The ${store.name} store does not reach ${namesOf(lacking.filter((agent) => !agents.includes(agent)))}: hooks are switched off there.`,
    );
  const siteOf = (agent: Agent) =>
    hookSitesOf(fleet, agent)[readsSource(agent, 'project') ? 'project' : 'own'];

  for (const [agent] of groupBy(agents, (one) => siteOf(one).dir).values()) {
    const site = siteOf(agent as Agent);
    const dir =
      store.kind === 'team' ? portablePath(site.launchDir, store.dir) : asSettingValue(fleet, store.dir);
    const group: Group = {
      name: `${store.kind}-memory`,
      hooks: HOOKS,
      files: [{ path: `${dir}/${INDEX_NAME}`, optional: true }],
      intro: introFor(store, dir),
      store: dir,
    };
    const { groups = [], distill } = readManifest(draft.files, site.dir) ?? {};
    installHooks(draft, site, {
      groups: [...groups.filter(({ name }) => name !== group.name), group],
      distill,
    });
  }
  if (agents.length === 0) return;
  shareHookScript(draft, { ...fleet, selected: agents });
  draft.say(
    `Give the main thread of ${namesOf(agents)} the live index of ${showPath(fleet, store.dir)}, with a hook that lets it read and edit the Markdown files there without asking.`,
    { gives: [store.dir] },
  );
  const blocked = agents.filter((agent) => blocksOutsideReads(now, contextOf(now, agent).settings));
  if (blocked.length > 0)
    draft.warn(
      `With permissions.blockReadsOutsideWorkingDirectories, ${namesOf(blocked)} may get only the index. Add ${showPath(fleet, store.dir)} to permissions.additionalDirectories.`,
    );
}

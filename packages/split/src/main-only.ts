import { dirname, join, posix } from 'node:path';
import { listOf, MemfleetError, truePath } from '@memfleet/base/files';
import { wasDroppedByMerge } from '@memfleet/base/git';
import { type Draft, editJsonFile } from '@memfleet/history/plan';
import { installHooks, shareHookScript } from '@memfleet/instructions';
import {
  type Agent,
  contextOf,
  type Fleet,
  hookSitesOf,
  keyOfStore,
  ownSettingsFile,
  storeOf,
  usesItsStore,
  withFiles,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  type Group,
  hooksWithRoomToGrow,
  parseCommand,
  partsOf,
  readManifest,
  resolvePrinted,
} from '@memfleet/model/hook-script';
import type { AgentStore } from './agent-stores.ts';
import { recordUse } from './record-owners.ts';
import { asSettingValue, memorySettingsFile } from './settings.ts';
import { runsHooks } from './shared-store.ts';

export const MAIN_ONLY_GROUP = 'saved-memory';

/** With auto-memory off, the client no longer tells the model how to save. */
const instructionsFor = (dir: string) =>
  `Your memory is in ${dir}/, which you can read and write without asking. Its index follows; open a linked file when its subject comes up.
To save something for later sessions, write one fact to a Markdown file there, with \`name\` and \`description\` in its frontmatter, and add \`- [Title](file.md) — hook\` to ${INDEX_NAME}. Update or delete a memory that turns out wrong. Subagents get none of this, so tell them what they need.`;

/** More files of the store for the hook to print, and more text for its introduction. */
export interface Extras {
  files: string[];
  intro: string;
}

/** Whether a hook prints an index for this agent. In a copy of an agent, the hook still prints the original's index. */
export const isMainOnly = (fleet: Fleet, agent: Agent): boolean =>
  readManifest(fleet.files, hookSitesOf(fleet, agent).own.dir)?.groups.some(
    ({ name }) => name === MAIN_ONLY_GROUP,
  ) ??
  // A merge with a rename moves the settings, and may leave the manifest in the old directory.
  contextOf(fleet, agent).hooks.some(({ command }) => parseCommand(command)?.group === MAIN_ONLY_GROUP);

/**
 * Whether a merge has kept auto-memory off for this agent, and dropped the hook that printed its index. A switch that
 * did not come with the hook is the user's own.
 */
export function hasLostItsHook(fleet: Fleet, agent: Agent): boolean {
  const context = contextOf(fleet, agent);
  const { path } = ownSettingsFile(fleet, agent);
  return (
    !usesItsStore(context) &&
    context.settings.value('autoMemoryEnabled')?.file.path === path &&
    wasDroppedByMerge(fleet, path, ` ${MAIN_ONLY_GROUP} 1"`, 'autoMemoryEnabled')
  );
}

/** Whether a main-only agent would not be given this store: its hook names another, or git has left only part of that hook. */
export function printsOtherThan(fleet: Fleet, agent: Agent, dir: string): boolean {
  if (hasLostItsHook(fleet, agent)) return true;
  if (!isMainOnly(fleet, agent)) return false;
  const { hooks, memory } = contextOf(fleet, agent);
  const printed = hooks.flatMap(({ run }) =>
    run?.generated?.group === MAIN_ONLY_GROUP ? run.generated.files.slice(0, 1) : [],
  );
  const isBroken = hooks.some(({ run }) => run?.missing.length && !run.generated);
  return (
    printed.some((index) => truePath(fleet.files, dirname(index)) !== dir) ||
    storeOf(fleet, agent) !== dir ||
    Boolean(memory.offBecause && isBroken)
  );
}

/** Switches auto-memory off, which subagents inherit, and prints the live index through hooks, which they do not. */
export function makeMainOnly(
  draft: Draft,
  fleet: Fleet,
  agentStores: Pick<AgentStore, 'agent' | 'dir'>[],
  local: boolean,
  extras?: Extras,
): void {
  const split = withFiles(fleet, draft.files);
  const changed: string[] = [];
  const chosen = agentStores.filter(
    ({ agent }) => fleet.selected.includes(agent) && canDeliverTo(draft, split, agent),
  );
  for (const { agent, dir } of chosen) {
    const { memory, definitions } = contextOf(split, agent);
    const value = asSettingValue(fleet, dir);
    const file = memorySettingsFile(split, agent, local);
    // The client lets the agent write to its store only while a setting names it.
    if (!memory.setting?.usable || storeOf(split, agent) !== dir)
      editJsonFile(draft, file, ['autoMemoryDirectory'], value);
    // A copy of the repo then reads this default store too, until git takes these settings away there.
    if (agent.isRoot && keyOfStore(dir) && !memory.offBecause) recordUse(draft, fleet, dir);
    if (!memory.offBecause || extras) editJsonFile(draft, file, ['autoMemoryEnabled'], false);

    const site = hookSitesOf(fleet, agent).own;
    const existing = readManifest(draft.files, site.dir);
    const earlier = existing?.groups.find(({ name }) => name === MAIN_ONLY_GROUP);
    const files = [INDEX_NAME, ...(extras?.files ?? [])].map((name) => ({
      path: `${value}/${name}`,
      optional: true,
    }));
    const intro = instructionsFor(value) + (extras ? `\n${extras.intro}` : '');
    const group = earlier ? movedTo(earlier, value) : { name: MAIN_ONLY_GROUP, intro, files };
    const hooks = Math.max(
      earlier?.hooks ?? 0,
      hooksWithRoomToGrow(partsOf(draft.files, fleet.environment.home, site, group)),
    );
    const others = existing?.groups.filter((other) => other !== earlier) ?? [];
    installHooks(draft, site, { groups: [...others, { ...group, hooks }], distill: existing?.distill });
    if (memory.offBecause && earlier?.hooks === hooks) {
      if (printsOtherThan(fleet, agent, dir))
        draft.note(`The hook of ${agent.name} now prints the index of ${value}.`, {
          gives: [
            dir,
            ...others.flatMap(({ store }) =>
              store ? resolvePrinted(store, { ...site, home: fleet.environment.home }) : [],
            ),
          ],
        });
      continue;
    }

    changed.push(agent.name);
    const losing = definitions.filter(({ memoryDir }) => memoryDir);
    if (losing.length > 0)
      draft.warn(
        `With auto-memory off, these subagents of ${agent.name} lose their own memory: ${listOf(
          losing.map(({ name }) => name),
          50,
        )}.`,
        { drops: losing.flatMap(({ memoryDir }) => memoryDir ?? []) },
      );
  }
  if (chosen.length > 0) shareHookScript(draft, { ...fleet, selected: chosen.map(({ agent }) => agent) });
  if (changed.length > 0)
    draft.note(
      'A fork is the one subagent that still gets this memory, since it inherits the whole conversation. To stop forks, add "Agent(fork)" to permissions.deny.',
    );
  if (changed.length > 0 && !extras)
    draft.say(
      `Take memory away from the subagents of ${listOf(changed)}, and print the live index for the main thread.`,
      { gives: chosen.map(({ dir }) => dir) },
    );

  const after = withFiles(fleet, draft.files);
  const stillOn = chosen.find(({ agent }) => !contextOf(after, agent).memory.offBecause);
  if (!stillOn) return;
  throw new MemfleetError(`auto-memory would stay on for ${stillOn.agent.name}`, {
    code: 'invalid-settings',
    file: contextOf(after, stillOn.agent).settings.value('autoMemoryEnabled')?.file.path,
    nextStep: 'Remove the autoMemoryEnabled that overrides it, or unset CLAUDE_CODE_DISABLE_AUTO_MEMORY.',
  });
}

/** The hook group with its paths changed to another store. */
function movedTo(group: Group, dir: string): Group {
  const former = posix.dirname(group.files[0]?.path ?? dir);
  const follow = (text: string) => text.replaceAll(`${former}/`, () => `${dir}/`);
  const files = group.files.map((file) => ({ ...file, path: follow(file.path) }));
  return { ...group, files, intro: group.intro && follow(group.intro) };
}

function canDeliverTo(draft: Draft, fleet: Fleet, agent: Agent): boolean {
  const { path, scope } = ownSettingsFile(fleet, agent);
  const readsIt = (other: Agent) =>
    other !== agent &&
    (scope === 'project'
      ? other.dir === agent.dir
      : scope === 'user' && join(other.configDir, 'settings.json') === path);
  const others = fleet.agents.filter(readsIt).map(({ name }) => name);
  const hooksAreOff = !runsHooks(fleet, agent);
  if (others.length > 0)
    draft.warn(
      `${agent.name} keeps auto-memory: a hook in its settings would print its index for ${listOf(others)} too.`,
    );
  else if (hooksAreOff) draft.warn(`${agent.name} keeps auto-memory: its hooks are switched off.`);
  return others.length === 0 && !hooksAreOff;
}

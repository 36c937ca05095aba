import { join } from 'node:path';
import { formatNumber, listOf, MemfleetError, plural, unique } from '@memfleet/base/files';
import { leftOutOfClones } from '@memfleet/base/git';
import { Draft, type Plan } from '@memfleet/history/plan';
import { assertNothingLost, shareHookScript } from '@memfleet/instructions';
import {
  type Agent,
  assertChangeable,
  contextOf,
  type Fleet,
  hookSitesOf,
  readDocument,
  showPath,
  withFiles,
} from '@memfleet/model';
import { type HookSite, MANIFEST_NAME, readManifest, SCRIPT_NAME } from '@memfleet/model/hook-script';
import { type Delivered, type DeliveryOptions, deliver } from './deliver.ts';
import { adviceOnUnloaded, includedFiles } from './includes.ts';
import { repairHooks } from './repair.ts';
import { type Delivery, deliveriesOf, locate } from './sources.ts';

export interface DistillOptions extends DeliveryOptions {
  /** Paths or globs of files to deliver although nothing imported them. */
  include?: string[];
}

export interface DistillPlan extends Plan {
  delivered: Delivered[];
}

/** Delivers what pointers took out of the inherited channel to the main thread, through SessionStart hooks. */
export function planDistill(fleet: Fleet, options: DistillOptions = {}): DistillPlan {
  assertChangeable(fleet);
  const draft = new Draft(fleet.files, fleet.root);
  const delivered: Delivered[] = [];
  const changed: Delivered[] = [];
  const included = includedFiles(fleet, options.include ?? []);
  const repaired = new Map(fleet.selected.map((agent) => [agent, repairHooks(draft, fleet, agent)]));
  const newlyIncluded = (agent: Agent, site: HookSite) => [
    ...(repaired.get(agent)?.get(site.dir) ?? []),
    ...(site.dir === hookSitesOf(fleet, agent).own.dir ? (included.get(agent) ?? []) : []),
  ];
  const deliveries = deliveriesOf(fleet, newlyIncluded);
  for (const delivery of deliveries) {
    const own = new Draft(draft.files, fleet.root);
    const result = deliver(own, fleet, delivery, options);
    const plan = own.finish();
    draft.include(plan);
    delivered.push(...result);
    if (plan.changes.length === 0) continue;
    changed.push(...result);
    warnOfDropped(draft, fleet, delivery);
    if (result.length === 0)
      draft.say(
        `Bring the hooks of ${listOf(delivery.agents.map(({ name }) => name))} in line with the files that they print.`,
      );
  }
  shareHookScript(draft, fleet);
  assertHooksRun(withFiles(fleet, draft.files), delivered);
  describe(draft, changed);
  warnIfIgnored(
    draft,
    fleet,
    deliveries.filter(({ site }) => draft.files.stat(join(site.dir, MANIFEST_NAME))).map(({ site }) => site),
  );
  const advice = adviceOnUnloaded(fleet, new Set(delivered.flatMap(({ sources }) => sources)));
  if (advice) draft.note(advice);
  return { ...draft.finish(), delivered };
}

/** Refuses a migration after which a main thread would lack a line that it had, unless a core stands for that line. */
export function assertAllDelivered(before: Fleet, after: Fleet, delivered: Delivered[]): void {
  const cores = delivered.filter(({ as }) => as === 'core');
  const readers = before.agents.map((agent) => ({
    agent,
    spared: cores
      .filter(({ agents }) => agents.includes(agent.name))
      .flatMap(({ sources }) => sources.map((path) => readDocument(after, path)?.visible ?? '')),
  }));
  assertNothingLost(
    before,
    after,
    readers,
    'Leave its file, and the file that imports it, as they are with --keep.',
  );
}

function assertHooksRun(after: Fleet, delivered: Delivered[]): void {
  const names = new Set(delivered.filter(({ as }) => as !== 'style').flatMap(({ agents }) => agents));
  for (const agent of after.selected.filter(({ name }) => names.has(name))) {
    const disabled = contextOf(after, agent).settings.value('disableAllHooks');
    if (!disabled?.value) continue;
    throw new MemfleetError(`disableAllHooks is true, so no hook could deliver ${agent.name}'s persona`, {
      code: 'unsafe-change',
      file: disabled.file.path,
      line: disabled.file.lineOf(['disableAllHooks']),
      nextStep:
        'Remove that key, use --via style, or leave the imports as they are and run only `memfleet split`.',
    });
  }
}

function warnIfIgnored(draft: Draft, fleet: Fleet, sites: HookSite[]): void {
  const needed = sites.flatMap(({ dir, settingsFile }) => [
    settingsFile,
    ...(draft.files.stat(join(dir, SCRIPT_NAME)) ? [join(dir, SCRIPT_NAME)] : []),
    join(dir, MANIFEST_NAME),
  ]);
  const ignored = [...leftOutOfClones(fleet, needed)].map((path) => showPath(fleet, path));
  if (ignored.length > 0)
    draft.warn(
      `git ignores ${listOf(ignored)}, so other clones would lose the persona. Commit the hook and its settings with the pointers, through \`git add --force\`.`,
    );
}

/** A core also tells the agent to read the full files, so a smaller saving than this is not worth it. */
const WORTHWHILE_SAVING = 0.25;

function describe(draft: Draft, changed: Delivered[]): void {
  const say = (
    matches: (delivered: Delivered) => boolean,
    sentence: (names: string, own: Delivered[]) => string,
  ) => {
    const own = changed.filter(matches);
    if (own.length > 0) draft.say(sentence(listOf(unique(own.flatMap(({ agents }) => agents))), own));
  };
  const largest = (own: Delivered[]) => formatNumber(Math.max(...own.map(({ chars }) => chars)));
  say(
    ({ as }) => as === 'core',
    (names, own) =>
      `Give the main thread of ${names} a core of ${own.length > 1 ? 'up to ' : ''}${largest(own)} chars, through a SessionStart hook.`,
  );
  say(
    ({ as, group }) => as === 'live' && group === 'persona',
    (names) => `Print the persona of ${names} whole, from the live files, for the main thread only.`,
  );
  say(
    ({ as }) => as === 'style',
    (names) =>
      `Copy the persona of ${names} whole to an output style, for the main thread only. After you edit it, run \`memfleet distill\` again.`,
  );
  say(
    ({ group }) => group === 'memory',
    (names) => `Print the memory files of ${names} from the live files, for the main thread only.`,
  );
  for (const { agents, chars, hooks } of changed.filter(({ spills }) => spills)) {
    draft.warn(
      `The hard rules of ${listOf(agents)} are over the budget. None is dropped: the core takes ${formatNumber(chars)} chars, and has ${plural(hooks, 'hook')}.`,
    );
  }
  for (const { as, agents, chars, fullChars } of changed) {
    if (as !== 'core' || chars <= fullChars * (1 - WORTHWHILE_SAVING)) continue;
    draft.note(
      `The core of ${listOf(agents)} saves little: it takes ${formatNumber(chars)} chars, and the whole persona ${formatNumber(fullChars)}. --full delivers every line.`,
    );
  }
}

function warnOfDropped(draft: Draft, fleet: Fleet, { site, agents, sources }: Delivery): void {
  const loaded = agents.flatMap((agent) =>
    contextOf(fleet, agent).loadedInstructions.map(({ realPath }) => realPath),
  );
  const dropped = (readManifest(fleet.files, site.dir)?.distill?.sources ?? [])
    .map((name) => fleet.files.realPath(locate(fleet, site.launchDir, name)))
    .filter(
      (path) => fleet.files.stat(path) && !loaded.includes(path) && !sources.some((one) => one.path === path),
    );
  if (dropped.length > 0)
    draft.warn(
      `No pointer names ${listOf(dropped.map((path) => showPath(fleet, path)))} any more, so the main thread no longer gets that text. To keep it, add --include.`,
    );
}

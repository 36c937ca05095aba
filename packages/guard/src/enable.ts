import { join, resolve, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { listOf, MemfleetError, readJsonObject, recordOf, unique } from '@memfleet/files';
import { localSettingsOf, readPattern, replaceHooks, warnUnlessIgnored } from '@memfleet/installer';
import { assertChangeable, contextOf, type Fleet, hasFleet, showPath, storesOf } from '@memfleet/model';
import { Draft, editJsonFile, type Plan } from '@memfleet/plan';
import { GUARD_SCRIPT, guardHooks, isUsualStore, MATCHER } from './watched.ts';

const MARKETPLACE = 'memfleet';
const ID = `memfleet@${MARKETPLACE}`;

const isGuardHook = ({ args }: { args?: unknown }) =>
  Array.isArray(args) && /[\\/]dist[\\/]guard\.cjs$/.test(String(args[0]));

/** A path rule writes `C:\x` as `//c/x`. */
const patternFor = (dir: string) =>
  `/${readPattern(dir.replaceAll(sep, '/').replace(/^([a-z]):/i, (_, drive) => `/${drive.toLowerCase()}`))}/**/*.md`;

/** Enables the plugin in `pluginDir` for each agent, in settings that stay on this machine as its path does. */
export function planPlugin(fleet: Fleet, pluginDir: string): Plan {
  if (hasFleet(fleet)) assertChangeable(fleet);
  if (!fleet.client.hookArgs)
    throw new MemfleetError(`Claude Code ${fleet.client.version} cannot run the plugin's hooks`, {
      code: 'usage',
      nextStep: 'Upgrade it, and clientVersion in the config.',
    });
  const draft = new Draft(fleet.files, fleet.root);
  const stores = storesOf(fleet);
  const changed = unique(fleet.selected.map(({ dir }) => dir)).flatMap((dir) => {
    const file = localSettingsOf(dir);
    const settings = readJsonObject(fleet.files, file);
    const values: [string, string, unknown][] = [
      ['extraKnownMarketplaces', MARKETPLACE, { source: { source: 'directory', path: pluginDir } }],
      ['enabledPlugins', ID, true],
    ];
    const outdated = values.filter(
      ([table, key, value]) => !isDeepStrictEqual(recordOf(settings[table])[key], value),
    );
    for (const [table, key, value] of outdated) editJsonFile(draft, file, [table, key], value);

    // The plugin's own hooks cannot know a store that a setting has put somewhere else.
    const elsewhere = unique([
      ...fleet.agents.filter((agent) => agent.dir === dir).map((agent) => contextOf(fleet, agent).memory.dir),
      ...stores.filter(({ kind }) => kind === 'shared').map((store) => store.dir),
    ]).filter((store) => !isUsualStore(store));
    const hooks = guardHooks(resolve(pluginDir, GUARD_SCRIPT), 'memory', elsewhere.map(patternFor));
    const hasNewHooks = replaceHooks(draft, file, 'PreToolUse', isGuardHook, { matcher: MATCHER, hooks });
    return hasNewHooks || outdated.length > 0 ? file : [];
  });
  if (changed.length === 0) return draft.finish();

  draft.say(
    `Enable the plugin in ${listOf(changed.map((file) => showPath(fleet, file)))}: /memfleet:doctor, /memfleet:slim, /memfleet:tidy and a guard on memory writes.`,
  );
  draft.note(
    'It loads once you have trusted this folder in Claude Code, at the latest in the second session.',
  );
  warnUnlessIgnored(draft, fleet, changed);
  if (pluginDir.includes(join(sep, '_npx', sep)))
    draft.warn(
      'The plugin runs from where memfleet is, and npx may clear that place. Install memfleet first.',
    );
  return draft.finish();
}

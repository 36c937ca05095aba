import { join, resolve, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isInside, listOf, MemfleetError, readJsonObject, recordOf, unique } from '@memfleet/base/files';
import { picomatch } from '@memfleet/base/lazy';
import { Draft, editJsonFile, type Plan } from '@memfleet/history/plan';
import {
  localSettingsOf,
  readPattern,
  removeHooks,
  replaceHooks,
  warnUnlessIgnored,
} from '@memfleet/instructions';
import { assertChangeable, contextOf, type Fleet, hasFleet, showPath, storesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { PLUGIN_ID } from '@memfleet/model/hook-script';
import { GUARD_SCRIPT, guardHooks, MATCHER, PATTERNS } from './watched.ts';

const MARKETPLACE = 'memfleet';

const isGuardHook = ({ args }: { args?: unknown }) =>
  Array.isArray(args) && /[\\/]dist[\\/]guard\.cjs$/.test(String(args[0]));

/** A path rule writes `C:\x` as `//c/x`. */
const asRulePath = (path: string) =>
  `/${path.replaceAll(sep, '/').replace(/^([a-z]):/i, (_, drive) => `/${drive.toLowerCase()}`)}`;

const isWatchedAlready = (path: string) =>
  picomatch().isMatch(asRulePath(path), Object.values(PATTERNS).flat(), { dot: true });

/** The plugin's own hooks cannot know a store that a setting has put elsewhere, or a file that CLAUDE.md imports. */
function hooksForOtherPaths(fleet: Fleet, launchDir: string, script: string) {
  const contexts = fleet.agents
    .filter(({ dir }) => dir === launchDir)
    .map((agent) => contextOf(fleet, agent));
  const stores = unique([
    ...contexts.map(({ memory }) => memory.dir),
    ...storesOf(fleet).flatMap(({ kind, dir }) => (kind === 'shared' ? dir : [])),
  ]).filter((dir) => !isWatchedAlready(join(dir, INDEX_NAME)));
  const imports = unique(
    contexts
      .flatMap(({ loadedInstructions }) => loadedInstructions.filter(({ importedBy }) => importedBy))
      .map(({ path }) => path),
  ).filter((path) => !isWatchedAlready(path) && !stores.some((dir) => isInside(dir, path)));
  return [
    ...guardHooks(
      script,
      'memory',
      stores.map((dir) => `${readPattern(asRulePath(dir))}/**/*.md`),
    ),
    ...guardHooks(
      script,
      'instructions',
      imports.map((path) => readPattern(asRulePath(path))),
    ),
  ];
}

/** Enables the plugin for each agent, in local settings, since `pluginDir` is valid only on this machine. */
export function planPlugin(fleet: Fleet, pluginDir: string): Plan {
  if (hasFleet(fleet)) assertChangeable(fleet);
  if (!fleet.client.hookArgs)
    throw new MemfleetError(`Claude Code ${fleet.client.version} cannot run the plugin's hooks`, {
      code: 'usage',
      nextStep: 'Upgrade it, and clientVersion in the config.',
    });
  const draft = new Draft(fleet.files, fleet.root);
  const changed = unique(fleet.selected.map(({ dir }) => dir)).flatMap((dir) => {
    const file = localSettingsOf(dir);
    const settings = readJsonObject(fleet.files, file);
    const values: [string, string, unknown][] = [
      ['extraKnownMarketplaces', MARKETPLACE, { source: { source: 'directory', path: pluginDir } }],
      ['enabledPlugins', PLUGIN_ID, true],
    ];
    const outdated = values.filter(
      ([table, key, value]) => !isDeepStrictEqual(recordOf(settings[table])[key], value),
    );
    for (const [table, key, value] of outdated) editJsonFile(draft, file, [table, key], value);

    const hooks = hooksForOtherPaths(fleet, dir, resolve(pluginDir, GUARD_SCRIPT));
    const hasNewHooks = replaceHooks(draft, file, 'PreToolUse', isGuardHook, { matcher: MATCHER, hooks });
    return hasNewHooks || outdated.length > 0 ? file : [];
  });
  if (changed.length === 0) return draft.finish();

  draft.say(
    `Enable the plugin for ${listOf(fleet.selected.filter(({ dir }) => changed.includes(localSettingsOf(dir))).map(({ name }) => name))}, on this machine: /memfleet:doctor, /memfleet:slim, /memfleet:tidy and a guard on memory writes.`,
  );
  draft.note(
    'It loads once you have trusted this folder in Claude Code, at the latest in the second session.',
  );
  warnUnlessIgnored(draft, fleet, changed);
  draft.note(`It runs from a copy in ${showPath(fleet, pluginDir)}, which all your projects share.`);
  return draft.finish();
}

/** Takes the plugin and its guard out of one settings file. Gives whether they were there. */
export function disablePlugin(draft: Draft, file: string): boolean {
  const settings = readJsonObject(draft.files, file);
  const present = Object.entries({ extraKnownMarketplaces: MARKETPLACE, enabledPlugins: PLUGIN_ID }).filter(
    ([table, key]) => key in recordOf(settings[table]),
  );
  for (const path of present) editJsonFile(draft, file, path, undefined);
  const hasHooks = Array.isArray(recordOf(settings.hooks).PreToolUse);
  return (hasHooks && removeHooks(draft, file, 'PreToolUse', isGuardHook)) || present.length > 0;
}

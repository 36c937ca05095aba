import { join } from 'node:path';
import { isInside, readJsonObject, recordOf, scalarText } from '@memfleet/base/files';
import { type AgentContext, hasClientState, mergedTable, missingPluginsOf, showPath } from '@memfleet/model';
import { PLUGIN_ID, PLUGIN_VERSION } from '@memfleet/model/hook-script';
import { type AgentProblem, forEachAgent, type Rule } from '../rule.ts';

const enabledFrom = (path: string) => ({
  'tools/.claude-plugin/marketplace.json': {
    name: 'team',
    owner: { name: 'team' },
    plugins: [{ name: 'release', source: './' }],
  },
  'tools/skills/cut/SKILL.md': '---\ndescription: Use it to cut a release.\n---\nTag it.\n',
  '.claude/settings.json': {
    extraKnownMarketplaces: { team: { source: { source: 'directory', path } } },
    enabledPlugins: { 'release@team': true },
  },
});

export const pluginDead: Rule = {
  id: 'plugin-dead',
  summary: "A plugin is enabled and does not load, or memfleet's own plugin is out of date.",
  explanation:
    "The session starts without the plugin's skills, subagents and hooks, so a guard in it is off. A warning where its directory has moved or its installed copy is gone, and info where it was never installed here. [memfleet's plugin](start.md#the-plugin) is a copy, which an upgrade of memfleet does not change.",
  check: forEachAgent((context) => [...ownPlugin(context), ...otherPlugins(context)]),
  examples: () => ({ bad: enabledFrom('./scripts'), good: enabledFrom('./tools') }),
};

function locationOf({ settings }: AgentContext, id: string) {
  const file = settings.files.find(({ data }) => data.enabledPlugins?.[id] !== undefined);
  return { file: file?.path ?? '', line: file?.lineOf(['enabledPlugins', id]), subject: id };
}

/**
 * Checks memfleet's own plugin against the settings. The client updates its record of the marketplace from them at the
 * next session.
 */
function ownPlugin(context: AgentContext): AgentProblem[] {
  const { fleet, settings } = context;
  if (mergedTable(settings, (data) => data.enabledPlugins).get(PLUGIN_ID) !== true) return [];
  const declared = mergedTable(settings, (data) => recordOf(data.extraKnownMarketplaces)).get('memfleet');
  const dir = scalarText(recordOf(recordOf(declared).source).path);
  if (!dir) return [];
  const version = scalarText(readJsonObject(fleet.files, join(dir, '.claude-plugin', 'plugin.json')).version);
  const message = !version
    ? `memfleet's plugin does not load, so its guard is off: ${showPath(fleet, dir)} is gone.`
    : !fleet.files.stat(join(dir, 'dist', 'guard.cjs'))
      ? `memfleet's plugin in ${showPath(fleet, dir)} does not hold the guard that it runs, so that is off, or will be once memfleet moves.`
      : version.localeCompare(PLUGIN_VERSION, 'en', { numeric: true }) < 0 &&
        `The plugin runs memfleet ${version}, and this is ${PLUGIN_VERSION}.`;
  return message
    ? [
        {
          ...locationOf(context, PLUGIN_ID),
          severity: 'warning',
          message,
          fix: 'Run `memfleet init --plugin`.',
        },
      ]
    : [];
}

function otherPlugins(context: AgentContext): AgentProblem[] {
  const { fleet, agent, settings } = context;
  return missingPluginsOf(fleet, agent, settings).flatMap(({ id, isInPlace, dir }) => {
    // Where the client has never run, as in CI, report only plugins that should be in the repo.
    if (id === PLUGIN_ID || !(hasClientState(fleet, agent) || (dir && isInside(fleet.root, dir)))) return [];
    const cause = dir ? `${showPath(fleet, dir)} does not have it` : 'it is not installed here';
    const cure = isInPlace ? 'Correct the path of its marketplace' : `Run \`claude plugin install ${id}\``;
    return {
      ...locationOf(context, id),
      severity: dir ? 'warning' : 'info',
      message: `The plugin ${id} is enabled, and does not load: ${cause}.`,
      fix: `${cure}, or take it out of "enabledPlugins".`,
    };
  });
}

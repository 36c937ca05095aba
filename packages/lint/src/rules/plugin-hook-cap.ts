import { formatNumber, isInside } from '@memfleet/base/files';
import { contextFrom, hookBlocks, showPath } from '@memfleet/model';
import { HOOK_CAP } from '@memfleet/model/hook-script';
import { forEachAgent, type Rule } from '../rule.ts';
import { locationOfHook } from '../shared/hooks.ts';
import { fileToSet } from '../shared/settings.ts';

const printing = (lines: number) => ({
  '.claude/skills/team/.claude-plugin/plugin.json': { name: 'team' },
  '.claude/skills/team/hooks/hooks.json': {
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'cat "$CLAUDE_PLUGIN_ROOT/ways.md"' }] }] },
  },
  '.claude/skills/team/ways.md': `${'You are thorough.\n'.repeat(lines)}Never push to main.\n`,
});

export const pluginHookCap: Rule = {
  id: 'plugin-hook-cap',
  summary: "A plugin's hook prints more than 10,000 chars.",
  explanation:
    'The model gets a 2,000-char preview and a file path, as from any hook. An error. A plugin in the repo is checked even before the folder is trusted, so CI sees it too.',
  check: forEachAgent((context) =>
    hookBlocks(context).flatMap(({ hook, plugin, text = '', loaded, recorded }) => {
      if (!hook || !plugin || text.length <= HOOK_CAP) return [];
      const arrivesLater = hook.onlyWaits && hook.run && !contextFrom(hook.event, hook.run).droppedBecause;
      if (!loaded && !arrivesLater) return [];
      const { fleet } = context;
      const switchOff = plugin.id
        ? `switch it off with "enabledPlugins": ${JSON.stringify({ [plugin.id]: false })} in ${showPath(fleet, fileToSet(context, 'enabledPlugins'))}`
        : 'start without its --plugin-dir';
      return {
        ...locationOfHook(hook),
        severity: 'error',
        message: `This ${hook.event} hook of the plugin ${plugin.name} ${recorded ? 'last printed' : 'prints'} ${formatNumber(text.length)} chars. Past ${formatNumber(HOOK_CAP)}, the model gets only a 2,000-char preview and a file path.`,
        fix: `${isInside(fleet.root, plugin.dir) ? 'Spread' : "Ask the plugin's author to spread"} its text over several hooks, since the cap is for each, or ${switchOff}.`,
        size: text.length,
      };
    }),
  ),
  examples: () => ({ bad: printing(600), good: printing(400) }),
};

import { join } from 'node:path';
import { isInside, listOf, readText } from '@memfleet/base/files';
import { showPath, usesItsStore } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { hasLostItsHook } from '@memfleet/split';
import { forEachAgent, type Rule } from '../rule.ts';

const STORE = { '$MEMORY/MEMORY.md': '- Use tabs.\n' };

export const memoryOff: Rule = {
  id: 'memory-off',
  summary: 'A store has memories, and a switch keeps them from loading.',
  explanation:
    "The switch is `autoMemoryEnabled: false`, or one of the [variables](reference.md#what-claude-code-loads) that take memory away. It may be in any settings file, in `~/.claude.json` or in the environment, and another tool's installer may have set it. A warning, or info where the project's own files set it. A store that a hook prints raises nothing, and a merge that drops that hook is a warning.",
  check: forEachAgent((context) => {
    const { fleet, agent, switches, memory, instructionsOffBecause } = context;
    if (agent.bare || !(memory.offBecause ?? instructionsOffBecause)) return [];
    // Main-only memory is switched off on purpose, and comes through a hook.
    if (memory.offBecause && usesItsStore(context)) return [];
    const ofSubagents = context.definitions.flatMap(({ memoryDir }) => memoryDir ?? []);
    return [...switches.instructions, ...switches.memory].flatMap((one) => {
      const { name, because, file, line } = one;
      const lost = [memory.dir, ...(switches.memory.includes(one) ? ofSubagents : [])]
        .map((dir) => join(dir, INDEX_NAME))
        .filter((index) => readText(fleet.files, index)?.trim());
      if (lost.length === 0) return [];
      const shown = listOf(
        lost.map((index) => showPath(fleet, index)),
        2,
      );
      if (name === 'autoMemoryEnabled' && file && hasLostItsHook(fleet, agent))
        return {
          severity: 'warning',
          file,
          line,
          subject: name,
          message: `A merge has kept auto-memory off, and dropped the hook that printed ${shown}.`,
          fix: 'Run `memfleet split`, which puts the hook back.',
        };
      return {
        severity: file && isInside(fleet.root, file) ? 'info' : 'warning',
        file: file ?? (lost[0] as string),
        line,
        subject: name,
        message: `${because} ${file ? 'here' : 'in the environment'}, so no memory loads from ${shown}.`,
        fix: file
          ? `Remove "${name}" from ${showPath(fleet, file)}, unless memory is meant to be off.`
          : `Unset ${name} where you start claude, such as in your shell's profile.`,
      };
    });
  }),
  examples: () => ({
    bad: { ...STORE, '~/.claude/settings.json': { env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' } } },
    good: STORE,
  }),
};

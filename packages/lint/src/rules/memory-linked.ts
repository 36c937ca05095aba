import { join, relative } from 'node:path';
import { isInside, selfAndAncestors } from '@memfleet/base/files';
import { editJsonFile } from '@memfleet/history/plan';
import { type AgentContext, showPath } from '@memfleet/model';
import { asSettingValue, memorySettingsFile } from '@memfleet/split';
import { ExampleLink, forEachAgent, type Rule } from '../rule.ts';

const KEY = 'autoMemoryDirectory';
const SYNCED = { '~/Sync/memory/MEMORY.md': '- Use tabs.\n' };

export const memoryLinked: Rule = {
  id: 'memory-linked',
  summary: 'A memory store is reached through a symbolic link.',
  explanation:
    'The index loads, but the client asks for permission before it reads a topic file or saves a memory, and a run with no terminal is refused. A config dir or a home that is a link does no harm. A warning. `--fix` names the real path in `settings.local.json`.',
  check: forEachAgent((context) => {
    const { fleet, agent, memory } = context;
    const link = memory.offBecause ? undefined : linkTo(context);
    if (!link) return [];
    const value = asSettingValue(fleet, fleet.files.realPath(memory.dir));
    const file = memorySettingsFile(fleet, agent, true);
    return [
      {
        severity: 'warning',
        file: memory.setting?.usable ? memory.setting.file.path : memory.dir,
        line: memory.setting?.usable ? memory.setting.file.lineOf([KEY]) : undefined,
        subject: agent.name,
        message: `${showPath(fleet, link)} is a link, so the index loads, but each topic file and each save needs permission.`,
        fix: `Set "${KEY}": ${JSON.stringify(value)} in ${showPath(fleet, file)}.`,
        // The link's target is a path on this machine, so it is written only to local settings.
        autofix: file.endsWith('.local.json')
          ? (draft) => editJsonFile(draft, file, [KEY], value)
          : undefined,
      },
    ];
  }),
  examples: () => ({
    bad: { ...SYNCED, $MEMORY: new ExampleLink('../../../Sync/memory') },
    good: { ...SYNCED, '.claude/settings.local.json': { [KEY]: '~/Sync/memory' } },
  }),
};

/** The client resolves its config dir and the home, and no link below them. */
function linkTo({ fleet: { files, environment }, agent, memory }: AgentContext): string | undefined {
  const base = [agent.configDir, environment.home].find((dir) => isInside(dir, memory.dir));
  const dir = base ? join(files.realPath(base), relative(base, memory.dir)) : memory.dir;
  return files.realPath(dir) === dir ? undefined : selfAndAncestors(dir).find((step) => files.isLink(step));
}

import { listOf, plural } from '@memfleet/base/files';
import {
  type AgentContext,
  declaredHooks,
  ownSettingsFile,
  showPath,
  subfolderContexts,
} from '@memfleet/model';
import { lastUseOf } from '@memfleet/model/transcripts';
import { forEachAgent, type Rule, SESSION } from '../rule.ts';

const fleetStartedIn = (dir: string) => ({
  '.claude/settings.json': { autoMemoryDirectory: '~/notes' },
  'packages/api/index.js': '',
  [dir]: SESSION,
});

export const launchDir: Rule = {
  id: 'launch-dir',
  summary: "An agent's latest session was started in a subfolder, where it lacks its hooks or its store.",
  explanation:
    "The client reads `.claude/settings.json` in the launch dir, and in no directory above it. A warning, which needs this machine's transcripts.",
  check: forEachAgent((context) => {
    const { fleet, agent } = context;
    return subfolderContexts(context).flatMap((there) => {
      const lost = lostBetween(context, there);
      if (lost.length === 0 || lastUseOf(fleet.files, there.agent) < lastUseOf(fleet.files, agent)) return [];
      const dir = showPath(fleet, there.agent.dir);
      return {
        severity: 'warning',
        file: ownSettingsFile(fleet, agent).path,
        subject: dir,
        message: `Sessions that start in ${dir} go without ${listOf(lost)}: the client reads only the launch dir's settings.`,
        fix: `Start claude in ${agent.dir === fleet.root ? 'the root' : showPath(fleet, agent.dir)}, or copy these settings to ${dir}/.claude/settings.json.`,
      };
    });
  }),
  examples: () => ({ bad: fleetStartedIn('packages/api'), good: fleetStartedIn('.') }),
};

function lostBetween(usual: AgentContext, there: AgentContext): string[] {
  const hooksOf = ({ settings }: AgentContext) =>
    settings.files.flatMap(declaredHooks).map(({ event, command }) => `${event} ${command}`);
  const kept = new Set(hooksOf(there));
  const hooks = hooksOf(usual).filter((hook) => !kept.has(hook)).length;
  const losesStore = usual.memory.setting?.usable && usual.memory.dir !== there.memory.dir;
  return [
    ...(losesStore ? [`the memory store of ${usual.agent.name}`] : []),
    ...(hooks > 0 ? [plural(hooks, 'hook')] : []),
  ];
}

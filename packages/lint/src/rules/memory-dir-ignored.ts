import { join } from 'node:path';
import { type AgentContext, ownSettingsFile, type SettingsFile, showPath } from '@memfleet/model';
import { memorySettingsFile, nameStoreLocally } from '@memfleet/split';
import { type AgentProblem, forEachAgent, type Rule } from '../rule.ts';
import { orphanedSettingsOf } from '../shared/settings.ts';

const KEY = 'autoMemoryDirectory';

export const memoryDirIgnored: Rule = {
  id: 'memory-dir-ignored',
  summary: '`autoMemoryDirectory` is relative, in a file that is not read, overridden or blocked.',
  explanation:
    "The client ignores the value without a word, and the agent reads and saves in another store. An error. An agent's own `settings.local.json` may override its `settings.json`, which raises nothing. With `permissions.blockReadsOutsideWorkingDirectories`, nothing loads from a store that a committed file names, and `--fix` repeats the value in `settings.local.json`.",
  check: forEachAgent((context) => {
    const { fleet, agent, settings, memory } = context;
    const ignored = [
      ...settings.files.map((file) => ({ file, ...whyIgnored(context, file) })),
      ...(agent.mayBeConfigDir ? [] : orphanedSettingsOf(context)).map((file) => ({
        file,
        cause: 'the client reads this file for no agent',
        fix: `Move it to ${showPath(fleet, ownSettingsFile(fleet, agent).path)}.`,
      })),
    ];
    return ignored
      .flatMap(({ file, cause, fix }): AgentProblem | [] =>
        cause && fix && file.data[KEY] !== undefined
          ? {
              severity: 'error',
              file: file.path,
              line: file.lineOf([KEY]),
              message: `${KEY} has no effect here: ${cause}. The store in use is ${showPath(fleet, memory.dir)}.`,
              fix,
            }
          : [],
      )
      .concat(blockedProblems(context));
  }),
  examples: () => ({
    bad: { '.claude/settings.json': { [KEY]: '$HOME/notes' }, '~/notes/MEMORY.md': '- Use tabs.\n' },
    good: { '.claude/settings.json': { [KEY]: '~/notes' }, '~/notes/MEMORY.md': '- Use tabs.\n' },
  }),
};

function blockedProblems({ fleet, agent, memory }: AgentContext): AgentProblem[] {
  const { blockedBecause, offBecause, setting } = memory;
  if (!blockedBecause || !setting) return [];
  const local = memorySettingsFile(fleet, agent, true);
  const canFix = local !== setting.file.path;
  const userSettings = showPath(fleet, join(agent.configDir, 'settings.json'));
  const byHand =
    setting.file.scope === 'project' ? `Move ${KEY} to ${userSettings}` : 'Take this file out of git';
  return [
    {
      severity: 'error',
      file: setting.file.path,
      line: setting.file.lineOf([KEY]),
      message: `${offBecause ? 'No topic file can be read' : 'No memory loads'}: ${blockedBecause}.`,
      fix: canFix
        ? `Repeat ${KEY} in ${showPath(fleet, local)}, and keep that file out of git.`
        : `${byHand}, or remove that permission.`,
      autofix: canFix ? (draft) => void nameStoreLocally(draft, fleet, agent) : undefined,
    },
  ];
}

function whyIgnored(
  { fleet, agent, memory }: AgentContext,
  file: SettingsFile,
): { cause?: string; fix?: string } {
  const winner = memory.setting;
  if (
    file.scope === 'project' &&
    !fleet.client.memoryDirInProjectSettings &&
    winner?.file.scope !== 'local'
  ) {
    return {
      cause: `Claude Code ${fleet.client.version} does not read it from settings.json`,
      fix: 'Move it to settings.local.json.',
    };
  }
  if (winner?.file === file) {
    return winner.usable
      ? {}
      : {
          cause: `"${winner.value}" is not absolute, and no variable is expanded`,
          fix: 'Write a path that starts with ~/ or /.',
        };
  }
  const isOwn = ['project', 'local'].includes(file.scope) || file.path === ownSettingsFile(fleet, agent).path;
  const isImposed = winner && ['root-local', 'managed'].includes(winner.file.scope);
  return isOwn && isImposed && winner.value !== file.data[KEY]
    ? {
        cause: `${showPath(fleet, winner.file.path)} overrides it`,
        fix: `Remove ${KEY} from that file. \`memfleet split\` moves it out of the root's local settings.`,
      }
    : {};
}

import { type AgentContext, ownSettingsFile, type SettingsFile, showPath } from '@memfleet/model';
import { forEachAgent, type Rule } from '../rule.ts';
import { orphanedSettingsOf } from '../shared/settings.ts';

const KEY = 'autoMemoryDirectory';

export const memoryDirIgnored: Rule = {
  id: 'memory-dir-ignored',
  summary: '`autoMemoryDirectory` is relative, in a file that is not read, or overridden.',
  explanation:
    "The client ignores the value without a word, and the agent reads and saves in another store. An error. An agent's own `settings.local.json` may override its `settings.json`, which raises nothing.",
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
    return ignored.flatMap(({ file, cause, fix }) =>
      cause && fix && file.data[KEY] !== undefined
        ? {
            severity: 'error',
            file: file.path,
            line: file.lineOf([KEY]),
            message: `${KEY} has no effect here: ${cause}. The store in use is ${showPath(fleet, memory.dir)}.`,
            fix,
          }
        : [],
    );
  }),
  examples: () => ({
    bad: { '.claude/settings.json': { [KEY]: '$HOME/notes' }, '~/notes/MEMORY.md': '- Use tabs.\n' },
    good: { '.claude/settings.json': { [KEY]: '~/notes' }, '~/notes/MEMORY.md': '- Use tabs.\n' },
  }),
};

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

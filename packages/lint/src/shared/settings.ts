import { isInside, memoizeWeakly, readJsonObject } from '@memfleet/base/files';
import { editJsonFile } from '@memfleet/history/plan';
import {
  type AgentContext,
  contextOf,
  type Fleet,
  ownSettingsFile,
  type SettingsFile,
  showPath,
  unreadSettingsOf,
} from '@memfleet/model';
import type { Problem } from '../rule.ts';

const readByAnyAgent = memoizeWeakly(
  (fleet: Fleet) =>
    new Set(
      fleet.agents.flatMap((agent) =>
        contextOf(fleet, agent).settings.files.map(({ path }) => fleet.files.realPath(path)),
      ),
    ),
);

/** The settings files at or above an agent's launch dir that the client reads for no agent. */
export const orphanedSettingsOf = (context: AgentContext): SettingsFile[] =>
  unreadSettingsOf(context).filter(
    ({ path }) => !readByAnyAgent(context.fleet).has(context.fleet.files.realPath(path)),
  );

/** The file in which to set a key for this agent: the file that has the key now, unless that is the user's settings. */
export function fileToSet({ fleet, agent, settings }: AgentContext, key: keyof SettingsFile['data']): string {
  const file = settings.value(key)?.file;
  return file && file.scope !== 'user' ? file.path : ownSettingsFile(fleet, agent).path;
}

/** A fix and its autofix, which raise a number in the settings. If two agents set it in one file, the higher wins. */
export function fixRaisingSetting(
  context: AgentContext,
  key: 'skillListingBudgetFraction' | 'skillListingMaxDescChars',
  value: number,
): Pick<Problem, 'fix' | 'autofix'> {
  const { fleet, agent, settings } = context;
  const file = fileToSet(context, key);
  const isRead = agent.launch?.settingSources?.includes('project') ?? true;
  const canEdit = isInside(fleet.root, file) && isRead && !settings.files.some(({ problem }) => problem);
  return {
    fix: `Set "${key}": ${value} in ${showPath(fleet, file)}.`,
    autofix: canEdit
      ? (draft) => {
          if (!(Number(readJsonObject(draft.files, file)[key]) >= value))
            editJsonFile(draft, file, [key], value);
        }
      : undefined,
  };
}

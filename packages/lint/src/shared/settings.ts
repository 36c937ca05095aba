import { memoizeWeakly } from '@memfleet/files';
import {
  type AgentContext,
  contextOf,
  type Fleet,
  type SettingsFile,
  unreadSettingsOf,
} from '@memfleet/model';

const readByAnyAgent = memoizeWeakly(
  (fleet: Fleet) =>
    new Set(
      fleet.agents.flatMap((agent) =>
        contextOf(fleet, agent).settings.files.map(({ path }) => fleet.files.realPath(path)),
      ),
    ),
);

/** The settings files on an agent's way that the client reads for nobody. */
export const orphanedSettingsOf = ({ fleet, agent, settings }: AgentContext): SettingsFile[] =>
  unreadSettingsOf(fleet, agent, settings).filter(
    ({ path }) => !readByAnyAgent(fleet).has(fleet.files.realPath(path)),
  );

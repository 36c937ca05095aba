import { join, resolve } from 'node:path';
import { expandHome, isFile, truePath, unique } from '@memfleet/base/files';
import { pastLinesOf } from '@memfleet/base/git';
import { type Agent, type Fleet, ownSettingsFile } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';

/** The stores that the agent's settings have named in any commit. */
export const everNamedBy = (fleet: Fleet, agent: Agent): string[] =>
  unique(
    pastLinesOf(fleet, [ownSettingsFile(fleet, agent).path])
      .flatMap((line) => /"autoMemoryDirectory": *"([^"]+)"/.exec(line)?.[1] ?? [])
      .map((path) => truePath(fleet.files, resolve(expandHome(path, fleet.environment.home)))),
  );

/** Those of them that have an index on this machine. */
export const storesNamedBefore = (fleet: Fleet, agent: Agent): string[] =>
  everNamedBy(fleet, agent).filter((dir) => isFile(fleet.files, join(dir, INDEX_NAME)));

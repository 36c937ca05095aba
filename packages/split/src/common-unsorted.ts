import { join } from 'node:path';
import { type Draft, editJsonFile } from '@memfleet/history/plan';
import { type Agent, contextOf, type Fleet, withFiles } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { readRecord, UNSORTED_FOLDER } from '@memfleet/model/store';
import type { StoreFolders } from './new-stores.ts';
import { asSettingValue, memorySettingsFile } from './settings.ts';
import type { Unsorted } from './unsorted.ts';

/** Copying unowned memories to every agent takes agents × memories files. Past this many, all agents use one copy. */
export const MOST_COPIES = 5_000;

export function commonUnsorted(draft: Draft, fleet: Fleet, folders: StoreFolders, source: string): Unsorted {
  const dir = join(folders.fleetFolderIn(fleet.environment.configDir), `_${UNSORTED_FOLDER}`);
  const receipts = new Map(readRecord(draft.files, dir)?.sources.get(source)?.given);
  return { dir, link: `${asSettingValue(fleet, dir)}/${INDEX_NAME}`, receipts };
}

/** The folder is outside the agent's store, so the client would ask before each read. */
export function letRead(draft: Draft, fleet: Fleet, agent: Agent, { dir }: Unsorted, local: boolean): void {
  const rule = `Read(${asSettingValue(fleet, dir).replace(/^\//, '//')}/**)`;
  const { settings } = contextOf(withFiles(fleet, draft.files), agent);
  if (!settings.files.some(({ data }) => data.permissions?.allow?.includes(rule)))
    editJsonFile(draft, memorySettingsFile(fleet, agent, local), ['permissions', 'allow', -1], rule);
}

import { readText } from '@memfleet/files';
import { resolvePrinted } from '@memfleet/hooks';
import { type Agent, type Fleet, hookSitesOf, usedHookSitesOf, withFiles } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import { changedSources, readCore } from './core/file.ts';
import { deliver } from './deliver.ts';
import { deliveriesOf } from './sources.ts';
import { corePath } from './stored-core.ts';

export interface StaleCore {
  file: string;
  /** The sources that have changed, from the launch dir. */
  changed: string[];
  isHandEdited: boolean;
}

export function staleCoresOf(fleet: Fleet, agent: Agent): StaleCore[] {
  const { files, environment } = fleet;
  return usedHookSitesOf(fleet, agent).flatMap((site) => {
    const core = readCore(files, corePath(site));
    if (!core) return [];
    const sources = Object.keys(core.sources).flatMap((name) => {
      const text = readText(
        files,
        resolvePrinted(name, { launchDir: site.launchDir, home: environment.home }),
      );
      return text === undefined ? [] : [{ name, text }];
    });
    const changed = changedSources(core, sources);
    return changed.length > 0 ? [{ file: corePath(site), changed, isHandEdited: core.isHandEdited }] : [];
  });
}

/** Brings the generated hook in `dir` up to date with its files. It takes in no hook of the user's. */
export function refreshHook(draft: Draft, fleet: Fleet, dir: string): void {
  const selected = fleet.agents.filter((agent) =>
    hookSitesOf(fleet, agent).all.some((site) => site.dir === dir),
  );
  const now = { ...withFiles(fleet, draft.files), selected };
  const delivery = deliveriesOf(now, () => []).find(({ site }) => site.dir === dir);
  if (delivery) deliver(draft, now, delivery, {});
}

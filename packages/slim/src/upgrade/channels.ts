import { join } from 'node:path';
import { decode, isFile, MemfleetError, readJsonObject, uniqueBy } from '@memfleet/base/files';
import { type Draft, editJsonFile } from '@memfleet/history/plan';
import { installHooks } from '@memfleet/instructions';
import { contextOf, type Fleet, hookSitesOf, showPath, withFiles } from '@memfleet/model';
import { readManifest } from '@memfleet/model/hook-script';
import { originalsOf } from './originals.ts';
import type { Moved } from './record.ts';

const MAIN_GROUP = 'instructions';
const RULES_GROUP = 'hard-rules';

const sitesOf = (fleet: Fleet) =>
  uniqueBy(
    fleet.agents.flatMap((agent) => hookSitesOf(fleet, agent).all),
    ({ dir }) => dir,
  ).flatMap((site) => {
    const manifest = readManifest(fleet.files, site.dir);
    return manifest ? { site, ...manifest } : [];
  });

/** The subagents that a hook gives only the hard rules. */
export const omittedIn = (fleet: Fleet): string[] =>
  sitesOf(fleet).flatMap(({ groups }) => groups.find(({ name }) => name === RULES_GROUP)?.subagents ?? []);

/** Removes format 1's hook groups. Call it last, since it checks that what they printed has been put back. */
export function removeHookGroups(draft: Draft, fleet: Fleet, moved: Moved[]): void {
  const after = withFiles(fleet, draft.files);
  const imported = after.agents.flatMap((agent) => contextOf(after, agent).instructions);
  const accounted = new Set([
    ...imported.map(({ realPath }) => realPath),
    ...moved.map(({ path }) => fleet.files.realPath(path)),
  ]);
  for (const { site, groups, distill } of sitesOf(fleet)) {
    const others = groups.filter(({ name }) => name !== MAIN_GROUP && name !== RULES_GROUP);
    if (others.length === groups.length) continue;
    const stranded = groups
      .find(({ name }) => name === MAIN_GROUP)
      ?.files.map(({ path }) => fleet.files.realPath(join(site.launchDir, path)))
      .find((file) => isFile(draft.files, file) && !accounted.has(file));
    if (stranded)
      throw new MemfleetError(
        'a hook of slim gives it to the main agent, but slim has no record of where it came from',
        {
          code: 'unsafe-change',
          file: stranded,
          nextStep: 'Move its text to CLAUDE.md and delete it, or import it there. Then run this again.',
        },
      );
    installHooks(draft, site, { groups: others, distill });
    if (JSON.stringify(readJsonObject(draft.files, site.settingsFile).hooks) === '{}')
      editJsonFile(draft, site.settingsFile, ['hooks'], undefined);
    draft.say(`Remove the hooks that slim added to ${showPath(fleet, site.settingsFile)}.`);
  }
}

/** Removes a settings file that the plan has emptied, unless it existed and was empty before slim. */
export function removeEmptySettings(draft: Draft, fleet: Fleet, moved: Moved[]): void {
  for (const { path, after } of draft.finish().changes) {
    if (!path.endsWith(join('.claude', 'settings.json')) || !after || decode(after.bytes).trim() !== '{}')
      continue;
    const original = originalsOf(fleet, moved)(path);
    if (original !== undefined && /^[\s{}]*$/.test(original)) draft.write(path, original);
    else draft.remove(path);
  }
}

import { join } from 'node:path';
import { isFile, isInside, listOf, readExactText, readText, unique } from '@memfleet/base/files';
import { Draft, Overlay, type Plan } from '@memfleet/history/plan';
import { baseOf } from '@memfleet/instructions';
import {
  DEFAULT_SUBAGENT,
  dirsWithClientFiles,
  type Fleet,
  markdownIn,
  readFrontmatterFile,
  showPath,
  withFiles,
} from '@memfleet/model';
import { BRIEF_LIST, BRIEF_SCRIPT, findBrief } from '@memfleet/model/hook-script';
import { sourcesIn } from './briefs/sources.ts';
import { stateOf } from './briefs/state.ts';
import { subagentsOf } from './briefs/subagents.ts';
import { briefsFor, knownIn, type StoredBrief, takeBriefAway } from './briefs/write.ts';
import { readRecord, recordFile } from './record.ts';
import { planPutBack } from './upgrade/index.ts';

/** Puts back what format 1 moved, and removes all briefs and slim's files. The caller must edit the settings. */
export function planUnslim(found: Fleet): Plan {
  const draft = new Draft(found.files, found.root);
  const record = readRecord(found);
  const putBack = planPutBack(found);
  if (putBack) draft.include(putBack);
  const fleet = putBack ? withFiles(found, new Overlay(found.files, putBack.changes)) : found;

  const briefed = subagentsOf(fleet).filter(
    ({ name, path, definition, isBriefed }) =>
      isBriefed || (definition?.omitClaudeMd && putBack?.omit.includes(name) && isInside(fleet.root, path)),
  );
  const known = briefed.map(({ path }) => path);
  const briefs = [...briefsFor(fleet, briefed, record), ...unloadedBriefsIn(fleet, known)];
  for (const brief of briefs) {
    const { path } = brief.subagent;
    readExactText(fleet.files, path);
    takeBriefAway(draft, brief);
    if (brief.state.handWritten.length > 0)
      draft.note(`What somebody wrote into the brief in ${showPath(fleet, path)} stays in that file.`);
    if (readFrontmatterFile(fleet.files, path)?.fields.name === DEFAULT_SUBAGENT && isFile(draft.files, path))
      draft.note(
        `${showPath(fleet, path)} stays, since you wrote or edited it. It replaces Claude Code's own ${DEFAULT_SUBAGENT} until you delete it.`,
      );
  }
  const names = briefs.map(({ subagent }) => showPath(fleet, subagent.path));
  if (names.length > 0)
    draft.say(`Take the briefs out of ${listOf(names, 3)}. Those subagents inherit the instructions again.`);

  for (const file of [recordFile(fleet), join(fleet.root, BRIEF_LIST), join(fleet.root, BRIEF_SCRIPT)])
    if (isFile(fleet.files, file)) draft.remove(file);
  return draft.finish();
}

/** The briefs in definitions that no agent loads, because they are shadowed, broken, or in no agent's directory. */
function unloadedBriefsIn(fleet: Fleet, known: string[]): StoredBrief[] {
  const { files, root } = fleet;
  const paths = [root, ...dirsWithClientFiles(fleet)]
    .flatMap((dir) => markdownIn(files)(join(dir, '.claude', 'agents')))
    .map((path) => files.realPath(path));
  return unique(paths).flatMap((path) => {
    const text = known.includes(path) || !isInside(root, path) ? '' : (readText(files, path) ?? '');
    if (!findBrief(text)) return [];
    const subagent = { path, text, sources: sourcesIn(fleet)(baseOf(fleet, path)) };
    return { subagent, state: stateOf(subagent, '', knownIn(fleet)) };
  });
}

import { basename, dirname, join } from 'node:path';
import {
  excerpt,
  isFile,
  lineEndingOf,
  listOf,
  portablePath,
  readExactText,
  unique,
} from '@memfleet/base/files';
import { bodyStart } from '@memfleet/base/markdown';
import { DIR_EMPTIED, Draft, type Plan } from '@memfleet/history/plan';
import { enableOrRemoveStyle, personaIn, withPersona } from '@memfleet/instructions';
import {
  assertChangeable,
  contextOf,
  type Fleet,
  ownStyleOf,
  readFrontmatterFile,
  withFiles,
} from '@memfleet/model';
import { omittedIn, removeEmptySettings, removeHookGroups } from './channels.ts';
import { importOf } from './marks.ts';
import { putBack } from './put-back.ts';
import { type Moved, readRecord } from './record.ts';

interface PutBackPlan extends Plan {
  /** The choices that the record has. */
  to: Record<string, string>;
  /** The subagents that got only the hard rules. They keep `omitClaudeMd`, so they need a brief. */
  omit: string[];
}

/** Puts back the text that a record of format 1 says was moved. The caller replaces the record. */
export function planPutBack(fleet: Fleet): PutBackPlan | undefined {
  const record = readRecord(fleet);
  if (!record) return undefined;
  assertChangeable(fleet);
  const { moved } = record;
  const draft = new Draft(fleet.files, fleet.root);
  const rescoped = moved.filter((one) => hasOtherPaths(fleet, one));
  for (const file of moved.length > 0 ? putBack(draft, fleet, moved) : [])
    removeMade(draft, fleet, file, rescoped);
  for (const { path, extract } of moved)
    if (!isFile(fleet.files, path))
      draft.warn(
        `${portablePath(fleet.root, path)} is gone, so its text cannot be put back.${extract ? ' Delete its import.' : ''}`,
      );
  importAgain(draft, fleet, moved);
  removeHookGroups(draft, fleet, moved);
  removeEmptySettings(draft, fleet, moved);
  // The recorded glob would take the text from the files that the user has added to the rule since.
  const to = Object.entries(record.to).filter(([, place]) => !rescoped.some((one) => one.place === place));
  return { ...draft.finish(), to: choicesOf(fleet, to, moved), omit: unique(omittedIn(fleet)) };
}

/** Whether the user has changed or removed the `paths:` of a rule that slim made. */
function hasOtherPaths({ files }: Fleet, { path, place }: Moved): boolean {
  if (!place.startsWith('paths:') || !isFile(files, path)) return false;
  return place !== `paths:${[readFrontmatterFile(files, path)?.fields.paths].flat().join()}`;
}

export function hasMovedText(fleet: Fleet): boolean {
  const record = readRecord(fleet);
  return record !== undefined && (record.moved.length > 0 || omittedIn(fleet).length > 0);
}

/** The files that the pointers of a record of format 1 name. */
export const movedFilesOf = (fleet: Fleet): string[] =>
  unique(readRecord(fleet)?.moved.map(({ path }) => path) ?? []);

/** Removes a file that format 1 made. If it is a style with a persona from `distill`, the persona stays. */
function removeMade(draft: Draft, fleet: Fleet, file: string, rescoped: Moved[]): void {
  const text = readExactText(fleet.files, file) ?? '';
  const head = text.slice(0, bodyStart(text)).trim();
  const owner = fleet.agents.find((agent) => ownStyleOf(fleet, agent).path === file);
  const persona = personaIn(text);
  if (owner && persona !== undefined) draft.write(file, withPersona(head + lineEndingOf(text), persona));
  else draft.remove(file);
  const isAsWritten = /^---\s+paths:\s+- .*\s+---$/.test(head) && !rescoped.some(({ path }) => path === file);
  if (owner) enableOrRemoveStyle(draft, fleet, owner);
  else if (head && !isAsWritten)
    draft.warn(
      `The frontmatter of ${portablePath(fleet.root, file)} goes with that file: ${excerpt(head, 200)}`,
    );
  if (fleet.files.list(dirname(file)).every(({ name }) => !draft.files.stat(join(dirname(file), name))))
    draft.record({ kind: DIR_EMPTIED, path: dirname(file) });
}

/** A document whose pointer was deleted still reached the agent through the hook or its extract, so it gets a new import. */
function importAgain(draft: Draft, fleet: Fleet, moved: Moved[]): void {
  const documents = moved.filter(({ path, extract }) => extract && isFile(fleet.files, path));
  const isImported = ({ path }: Moved) => {
    const now = withFiles(fleet, draft.files);
    return now.agents.some((agent) =>
      contextOf(now, agent).instructions.some(({ realPath }) => realPath === fleet.files.realPath(path)),
    );
  };
  const names: string[] = [];
  for (const document of documents) {
    const { path, home, extract = path, place } = document;
    if (!isImported(document)) {
      if (place !== 'main' && !isFile(fleet.files, extract)) continue;
      const text = readExactText(draft.files, home) ?? '';
      const ending = lineEndingOf(text);
      draft.write(
        home,
        `${text}${text.endsWith('\n') ? '' : ending}${ending}${importOf(home, path)}${ending}`,
      );
    }
    names.push(portablePath(fleet.root, path));
  }
  if (names.length > 0) draft.say(`Import ${listOf(unique(names))} again.`);
}

function choicesOf({ root }: Fleet, to: [string, string][], moved: Moved[]): Record<string, string> {
  const choices = to.flatMap(([name, place]) => {
    const [, mark, file, headings = ''] = /^(=?)([^#]*)(#.*)?$/s.exec(name) ?? [];
    const made = moved.find(({ path, extract = path }) =>
      [portablePath(root, extract), basename(extract)].includes(file ?? ''),
    );
    if (!made) return [[name, place]];
    // A choice for a whole made file is dropped, since it would also apply to the rest of the file that the text
    // returns to.
    if (!headings && place !== 'keep') return [];
    return [[`${mark}${portablePath(root, made.extract ? made.path : made.home)}${headings}`, place]];
  });
  return Object.fromEntries(choices);
}

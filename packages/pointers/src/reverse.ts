import { groupBy, isFile, isInside, listOf, portablePath, readExactText, unique } from '@memfleet/base/files';
import { applyEdits, endOfPointer, formatPointer } from '@memfleet/base/markdown';
import { Draft, type Plan } from '@memfleet/history/plan';
import { readPattern } from '@memfleet/instructions';
import { contextOf, type Fleet, showPath, withFiles } from '@memfleet/model';
import { headingOver, homePath, importOf, STAND_IN_HEADING } from './rewrite.ts';

/** A section that has nothing but imports. */
const IMPORT_SECTION = /\r?\n(##? (.+))\r?\n\r?\n((?:@.+\r?\n)+)(?=\s*^##? |\s*(?![\s\S]))/gm;

/**
 * Makes each pointer an import again, where it stands. `rules` are the permissions, and `headings` the lines, that only
 * the pointers needed.
 */
export function planImportsAgain(fleet: Fleet): Plan & { rules: string[]; headings: string[] } {
  const { files, root } = fleet;
  const draft = new Draft(files, root);
  const uses = fleet.agents
    .flatMap((agent) => contextOf(fleet, agent).instructionsThroughPointers())
    .flatMap(({ path, importedBy }) =>
      importedBy?.pointer && isInside(root, importedBy.file.realPath)
        ? { path, kind: importedBy.pointer, at: importedBy.at, holder: importedBy.file.realPath }
        : [],
    );
  const targets: string[] = [];
  for (const [holder, own] of groupBy(uses, (use) => use.holder)) {
    const text = readExactText(files, holder) ?? '';
    const edits = [...groupBy(own, ({ at }) => at.start).values()].flatMap((readings) => {
      // An agent that was added below the file reads the pointer's path from another directory.
      const use = readings.find(({ path }) => isFile(files, path)) ?? readings[0];
      if (!use) return [];
      const { path, kind, at } = use;
      targets.push(path);
      const end = endOfPointer(text, at) ?? at.end;
      const wording = wordingOf(text.slice(at.end, end));
      const isUsersWording =
        wording && wording !== wordingOf(formatPointer({ path: '', kind, fromRoot: false }));
      return {
        start: at.start,
        end,
        text: importOf(fleet, holder, path) + (isUsersWording ? ` (${wording}` : ''),
      };
    });
    draft.write(holder, applyEdits(text, edits));
  }
  const headings = removeLifted(draft, fleet, unique(uses.map(({ holder }) => holder)));
  const names = unique(targets).map((path) => showPath(fleet, path));
  if (names.length > 0) draft.say(`Import ${listOf(names, 3)} again. Subagents inherit what is imported.`);
  const rules = unique(targets).map((path) =>
    isInside(root, path)
      ? `Read(//**/${readPattern(portablePath(root, path))})`
      : `Read(${homePath(fleet, path)})`,
  );
  return { ...draft.finish(), rules, headings };
}

/** Removes the sections that held a file's imports while that file was behind a pointer. Returns their headings. */
function removeLifted(draft: Draft, before: Fleet, holders: string[]): string[] {
  const fleet = withFiles(before, draft.files);
  const all = holders.length > 0 ? fleet.agents.flatMap((agent) => contextOf(fleet, agent).instructions) : [];
  const headings: string[] = [];
  for (const holder of holders) {
    const isLifted = (line: string, title: string) => {
      const same = all.filter(({ realPath }) => importOf(fleet, holder, realPath) === line);
      const here = same.filter(({ importedBy }) => importedBy?.file.realPath === holder);
      return (
        here.every(({ skipped }) => skipped === 'repeat') &&
        same.some((file) => !here.includes(file) && (headingOver(file) ?? STAND_IN_HEADING) === title)
      );
    };
    const text = readExactText(draft.files, holder) ?? '';
    const lifted = [...text.matchAll(IMPORT_SECTION)].filter(([, , title = '', imports = '']) =>
      imports.match(/.+/g)?.every((line) => isLifted(line, title)),
    );
    headings.push(...lifted.map(([, heading = '']) => heading));
    draft.write(
      holder,
      lifted.reduce((rest, [section]) => rest.replace(section, ''), text),
    );
  }
  return headings;
}

/** From "read it when" to the closing bracket, however it is wrapped. */
const wordingOf = (pointer: string) => /read it when.*/.exec(pointer.replace(/\s[\s>]*/g, ' '))?.[0];

import { groupBy, isFile, isInside, listOf, portablePath, readExactText, unique } from '@memfleet/base/files';
import { applyEdits, endOfPointer, formatPointer } from '@memfleet/base/markdown';
import { Draft, type Plan } from '@memfleet/history/plan';
import { readPattern } from '@memfleet/instructions';
import { contextOf, type Fleet, showPath } from '@memfleet/model';
import { homePath, importOf } from './rewrite.ts';

/** Makes each pointer an import again, where it stands. `rules` are the permissions that only the pointers needed. */
export function planImportsAgain(fleet: Fleet): Plan & { rules: string[] } {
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
  const names = unique(targets).map((path) => showPath(fleet, path));
  if (names.length > 0) draft.say(`Import ${listOf(names, 3)} again. Subagents inherit what is imported.`);
  const rules = unique(targets).map((path) =>
    isInside(root, path)
      ? `Read(//**/${readPattern(portablePath(root, path))})`
      : `Read(${homePath(fleet, path)})`,
  );
  return { ...draft.finish(), rules };
}

/** From "read it when" to the closing bracket, however it is wrapped. */
const wordingOf = (pointer: string) => /read it when.*/.exec(pointer.replace(/\s[\s>]*/g, ' '))?.[0];

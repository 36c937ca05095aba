import { join } from 'node:path';
import { excerpt, formatNumber, MemfleetError, readText } from '@memfleet/base/files';
import { endOfPointer, findDemandPointers, readVisible } from '@memfleet/base/markdown';
import { assertNothingLost } from '@memfleet/instructions';
import {
  type Agent,
  autoMemoryBlocks,
  contextOf,
  type Fleet,
  type InstructionDocument,
  showPath,
  storeOf,
  usesItsStore,
} from '@memfleet/model';
import { INDEX_CAP, INDEX_NAME } from '@memfleet/model/claude-code';
import { isNote, listStore, pathInStore, unreachedNotes } from '@memfleet/model/store';
import type { Printed } from './hook-files.ts';
import type { StoreUse } from './store-uses.ts';

const refusal = (cause: string, nextStep: string, file?: string) =>
  new MemfleetError(cause, { code: 'unsafe-change', file, nextStep });

/** Refuses if a main thread would lose a line, or gain a file that a hook or pointer gave only to others. */
export function assertInstructionsKept(
  before: Fleet,
  after: Fleet,
  printed: Printed[],
  spared: string[],
): void {
  const readers = before.agents.map((agent) => ({
    agent,
    spared: contextOf(before, agent)
      .loadedInstructions.flatMap(({ document }) => (document ? pointerLinesIn(document) : []))
      .concat(spared),
  }));
  assertNothingLost(
    before,
    after,
    readers,
    'Give each pointer a paragraph of its own, and run the command again.',
  );

  const named = new Map(
    before.agents.map((agent) => [agent, contextOf(before, agent).instructionsThroughPointers()]),
  );
  const kept = new Set([
    ...printed.map(({ path }) => path),
    ...[...named.values()]
      .flat()
      .flatMap(({ realPath, importedBy }) => (importedBy?.pointer ? realPath : [])),
  ]);
  for (const [agent, own] of named) {
    const gained = contextOf(after, agent).loadedInstructions.find(
      ({ realPath }) =>
        kept.has(realPath) &&
        !own.some((file) => file.realPath === realPath) &&
        !printed.some(({ site, path }) => path === realPath && site.readers.includes(agent)),
    );
    if (gained)
      throw refusal(
        `as an import, ${showPath(before, gained.realPath)} would also reach ${agent.name}, which does not get it today`,
        `Name that file under claudeMdExcludes in ${agent.name}'s settings, or import it yourself. Then run the command again.`,
        gained.importedBy?.file.path,
      );
  }
}

const pointerLinesIn = ({ text, pointers }: InstructionDocument) =>
  [
    ...pointers.map((at) => ({ ...at, end: endOfPointer(text, at) ?? at.end })),
    ...findDemandPointers(text),
  ].map(({ start, end }) => text.slice(text.lastIndexOf('\n', start) + 1, `${text}\n`.indexOf('\n', end)));

/** Refuses if an agent would lose or gain an index line that loads, or a note that it can reach. */
export function assertMemoriesKept(before: Fleet, after: Fleet, uses: StoreUse[]): void {
  // Nothing else in an eject touches a store, or the settings that load one.
  if (uses.length === 0) return;
  for (const agent of before.agents) {
    const hooked = uses.filter((use) => use.agent === agent).map(({ dir }) => dir);
    const [had, has] = [memoryOf(before, agent, hooked), memoryOf(after, agent, [])];
    const index = join(storeOf(after, agent), INDEX_NAME);
    const [key = '', line] = [...had.lines].find(([one]) => !has.lines.has(one)) ?? [];
    const [, note] = [...had.reached].find(([text]) => !has.reached.has(text)) ?? [];
    const gained =
      [...has.lines].find(([one]) => !had.listed.has(one))?.[1] ??
      [...has.reached].find(([text]) => !had.notes.has(text))?.[1];
    const { memory, instructionsOffBecause } = contextOf(after, agent);
    const off = memory.offBecause ?? memory.blockedBecause ?? instructionsOffBecause;
    if ((line ?? note) !== undefined && off)
      throw refusal(
        `${agent.name} would lose its memories, because ${off}`,
        'Without memfleet only auto-memory can load them. Switch it on for this agent, and run the command again.',
      );
    if (line !== undefined && has.listed.has(key))
      throw refusal(
        `${agent.name}'s index would pass the cap of ${INDEX_CAP.lines} lines or ${formatNumber(INDEX_CAP.chars)} chars, and lose "${excerpt(line)}"`,
        'Run `memfleet memory tidy` first. If that makes too little room, set lint.nearCap to 0.45 in the config, and it folds more.',
        index,
      );
    if ((line ?? note) !== undefined)
      throw refusal(
        `${agent.name} would lose ${note ? showPath(before, note) : `"${excerpt(line ?? '')}"`}`,
        `Put it in ${showPath(before, storeOf(after, agent))} as a plain file, with a line in the index. Then run the command again.`,
      );
    if (gained !== undefined)
      throw refusal(
        `${agent.name} would get "${excerpt(gained)}", which it does not have today`,
        'It shares its store with another agent. Run `memfleet split` first.',
        index,
      );
  }
}

/** A copy may become `name-2.md`, and its links follow. */
const withoutNumbers = (text: string) => text.replace(/(?:-\d+)+(?=\.md\b|\]\]|[|#][^\]\n]*\]\])/g, '');
/** An index's lines for comparing. Headings are left out, since merged indexes have each only once. */
const linesOf = (index: string) =>
  index
    .split(/\r?\n/)
    .map((line) => line.trim())
    .filter((line) => /[\p{L}\p{N}]/u.test(line) && !/^#+ /.test(line));

/** `hooked` are the stores whose whole index a hook prints. */
function memoryOf(fleet: Fleet, agent: Agent, hooked: string[]) {
  const context = contextOf(fleet, agent);
  const textOf = (path: string) => readText(fleet.files, path) ?? '';
  const indexOf = (dir: string) => readVisible(textOf(join(dir, INDEX_NAME)));
  const dirs = usesItsStore(context) ? [storeOf(fleet, agent), ...hooked] : hooked;
  const loaded = [...autoMemoryBlocks(context).map(({ loaded = '' }) => loaded), ...hooked.map(indexOf)];
  const notes = dirs.flatMap((dir) => {
    const { names, unmovable } = listStore(fleet.files, dir);
    const all = [...names, ...unmovable].filter(isNote);
    const unreached = new Set(unreachedNotes(fleet.files, dir, all));
    return all.map((name) => {
      const path = pathInStore(dir, name);
      return { path, text: withoutNumbers(textOf(path)), isReached: !unreached.has(name) };
    });
  });
  const keyed = (texts: string[]) =>
    new Map(texts.flatMap(linesOf).map((line) => [withoutNumbers(line), line]));
  return {
    /** `lines` are the index lines that load, and `listed` are all of them. */
    lines: keyed(loaded),
    listed: keyed(dirs.map(indexOf)),
    /** `reached` are the notes that an index leads to, and `notes` are all of them. */
    reached: new Map(notes.filter(({ isReached }) => isReached).map(({ text, path }) => [text, path])),
    notes: new Set(notes.map(({ text }) => text)),
  };
}

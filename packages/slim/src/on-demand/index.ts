import { formatNumber, listOf, plural, portablePath, unique, uniqueBy } from '@memfleet/base/files';
import { Draft, type Plan } from '@memfleet/history/plan';
import {
  assertNothingLost,
  baseOf,
  bodyOf,
  holdsHardRule,
  ignoredScopesOf,
  type Section,
  sectionsAbove,
  sectionsOfFile,
} from '@memfleet/instructions';
import { contextOf, type Fleet, readDocument, withFiles } from '@memfleet/model';
import { candidatesIn, charsOf } from './candidates.ts';
import { earlierMovesOf, reviseEarlierMoves } from './earlier.ts';
import { clientsAlsoLoading, usesOf, whyNotEditable } from './editable.ts';
import { matcherOf } from './globs.ts';
import { moverFor } from './mover.ts';
import { filesBelow, inheritedFilesOf, textOf } from './repo.ts';
import type { Candidate, Move, MoveOptions } from './types.ts';

export { loadedAgainOf, movedSectionsOf } from './earlier.ts';
export type { Move, MoveOptions } from './types.ts';

const LARGEST_SHOWN = 3;

/**
 * Makes the instructions themselves smaller, by moving whole sections to where they load on demand. `moves` lists every
 * section, including those that stay or moved earlier. `pointers` lists all the pointers after the plan.
 */
export function planMoves(
  fleet: Fleet,
  options: MoveOptions,
): Plan & { moves: Move[]; pointers: { file: string; when: string }[] } {
  const draft = new Draft(fleet.files, fleet.root);
  reviseEarlierMoves(draft, fleet, options);
  const scoped = options.budget === undefined ? [] : applyFreeFixes(draft, snapshotOf(fleet, draft), options);
  const moves = moveSections(draft, snapshotOf(fleet, draft), options);

  const after = snapshotOf(fleet, draft);
  const pointed = earlierMovesOf(after);
  const spared = [
    ...[...scoped, ...pointed.map(({ target }) => target)].map((path) => textOf(after, path)),
    ...earlierMovesOf(fleet).map(({ hostFile, pointer }) => linesAround(textOf(fleet, hostFile), pointer)),
  ];
  const readers = fleet.agents.map((agent) => ({ agent, spared }));
  assertNothingLost(fleet, after, readers, 'Leave that section where it is, with --keep.');
  if (options.budget !== undefined) sayWhyItStopped(draft, after, moves, options.budget);
  const pointers = pointed.map(({ target, pointer }) => ({
    file: portablePath(fleet.root, target),
    when: pointer.when,
  }));
  return { ...draft.finish(), moves, pointers: uniqueBy(pointers, ({ file }) => file) };
}

/** The fleet with the writes so far, and none of those that follow. */
function snapshotOf(fleet: Fleet, draft: Draft): Fleet {
  const copy = new Draft(fleet.files, fleet.root);
  copy.include(draft.finish());
  return withFiles(fleet, copy.files);
}

const linesAround = (text: string, { start, end }: { start: number; end: number }) =>
  text.slice(text.lastIndexOf('\n', start) + 1, `${text}\n`.indexOf('\n', end));

const ignoredScopesIn = (fleet: Fleet) =>
  uniqueBy(
    fleet.selected.flatMap((agent) => ignoredScopesOf(contextOf(fleet, agent))),
    ({ path }) => path,
  );

/** Renames scope keys that the client ignores to `paths`. Returns the rule files that it changed. */
function applyFreeFixes(draft: Draft, fleet: Fleet, { chosen, whyNeeded }: MoveOptions): string[] {
  return ignoredScopesIn(fleet).flatMap(({ path, key, globs, chars, fix }) => {
    const sections = sectionsOfFile(fleet, path);
    if (whyNotEditable(fleet, path) || sections.some((one) => chosen(one))) return [];
    const name = portablePath(fleet.root, path);
    const isImported = usesOf(fleet, path).some(({ kind }) => kind === 'import');
    const hasImports = readDocument(fleet, path)?.imports.some((one) => one.path.includes('.'));
    const hasFiles = filesBelow(fleet, baseOf(fleet, path)).some(matcherOf(globs.join(',')));
    const obstacle =
      sections.map(whyNeeded).find(Boolean) ??
      (isImported ? 'it is imported too' : hasImports ? 'it imports other files' : undefined);
    if (obstacle || !fix || !hasFiles) {
      draft.note(
        `${name} always loads, since Claude Code ignores "${key}". slim leaves it so: ${obstacle ?? 'with "paths" it might never load'}.`,
      );
      return [];
    }
    fix(draft);
    draft.say(
      `Rename "${key}" to "paths" in ${name} (${plural(chars, 'char')}), so that it loads only for its files.`,
    );
    return path;
  });
}

const agentsOver = (fleet: Fleet, budget: number) =>
  fleet.selected
    .map((agent) => contextOf(fleet, agent))
    .filter(({ inheritedChars }) => inheritedChars > budget);

/** Moves the sections that the user chose first, and then the largest, so that few sections have to move. */
function moveSections(draft: Draft, fleet: Fleet, options: MoveOptions): Move[] {
  const unscoped = ignoredScopesIn(fleet).map(({ path }) => path);
  const whyNeeded = (section: Section) =>
    unscoped.includes(section.path) ? 'its file needs a scope, not a cut' : options.whyNeeded(section);
  const surveys = inheritedFilesOf(fleet).map(({ realPath }) =>
    candidatesIn(fleet, realPath, { ...options, whyNeeded }),
  );
  for (const warning of surveys.flatMap(({ warnings }) => warnings)) draft.warn(warning);
  const candidates = surveys
    .flatMap((survey) => survey.candidates)
    .sort((a, b) => Number(b.isChosen) - Number(a.isChosen) || charsOf(b.sections) - charsOf(a.sections));
  const moves = earlierMovesOf(fleet).flatMap(({ sections, place, target }) =>
    sections.map(
      (section): Move => ({
        section,
        place,
        goesTo: portablePath(fleet.root, target),
        reason: 'it has moved before',
      }),
    ),
  );
  const staying = surveys.flatMap((survey) => [...survey.staying]);
  const move = moverFor(draft, fleet, options.wordings);
  const helps = ({ sections: [{ path }] }: Candidate) =>
    agentsOver(snapshotOf(fleet, draft), options.budget ?? Infinity).some(({ loadedInstructions }) =>
      loadedInstructions.some(({ realPath }) => realPath === path),
    );
  for (const candidate of candidates) {
    const { sections, place, reason, isChosen } = candidate;
    if (isChosen || helps(candidate)) {
      const goesTo = move(candidate);
      describe(draft, fleet, candidate, goesTo);
      const needed = sections.map(options.whyNeeded).find(Boolean);
      if (needed) draft.warn(`${sections[0].id} moves as you chose, although ${needed}.`);
      moves.push(...sections.map((section) => ({ section, place, goesTo, reason })));
    } else for (const section of sections) staying.push([section, 'nothing more has to move']);
  }
  return [
    ...moves,
    ...staying.map(([section, reason]): Move => ({ section, place: 'keep', goesTo: section.file, reason })),
  ];
}

function describe(
  draft: Draft,
  fleet: Fleet,
  { sections, place, reason, site }: Candidate,
  goesTo: string,
): void {
  const [{ id, path }] = sections;
  const size = plural(charsOf(sections), 'char');
  draft.say(
    site
      ? `Turn the import of ${goesTo} (${size}) into a pointer: ${reason}.`
      : `Move ${id} (${size}) to ${goesTo}: ${reason}.`,
  );
  if (sections.some(holdsHardRule)) {
    const when = place === 'demand' ? 'if it follows the pointer' : 'after it has touched a matching file';
    draft.warn(`${site ? goesTo : id} may hold a hard rule. An agent will see it only ${when}.`);
  }
  const frame = sectionsAbove(sections[0]).find((one) => one.headings.length > 0 && bodyOf(one));
  if (frame && place !== 'demand')
    draft.warn(`${id} will load without the text of ${frame.id}, which may say where it applies.`);
  const hostFile = site?.hostFile ?? path;
  for (const client of clientsAlsoLoading(fleet, hostFile))
    draft.warn(
      `${client} reads ${portablePath(fleet.root, hostFile)} too. It gets the same pointers in place of the text that moves.`,
    );
}

function sayWhyItStopped(draft: Draft, after: Fleet, moves: Move[], budget: number): void {
  const over = agentsOver(after, budget);
  const limit = `the budget of ${plural(budget, 'char')}`;
  if (over.length === 0) {
    draft.note(`The instructions are within ${limit}, so nothing more moves.`);
    return;
  }
  const sizes = over.map(({ agent, inheritedChars }) => `${formatNumber(inheritedChars)} for ${agent.name}`);
  draft.note(`No safe move is left, and the instructions are still over ${limit}: ${listOf(sizes)}.`);
  const loaded = unique(
    over.flatMap(({ loadedInstructions }) => loadedInstructions.map(({ realPath }) => realPath)),
  );
  const largest = moves
    .filter(({ place, section }) => place === 'keep' && loaded.includes(section.path))
    .sort((a, b) => b.section.text.length - a.section.text.length);
  for (const { section, reason } of largest.slice(0, LARGEST_SHOWN))
    draft.note(`${section.id} (${plural(section.text.length, 'char')}) stays: ${reason}.`);
  draft.note(
    'You can move a section yourself, with --to "<section>=demand" or --to "<section>=paths:<glob>".',
  );
}

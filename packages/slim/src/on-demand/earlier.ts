import { dirname, resolve } from 'node:path';
import {
  groupBy,
  isInside,
  lineEndingOf,
  MemfleetError,
  portablePath,
  readExactText,
  textsOf,
  withLineEnding,
} from '@memfleet/base/files';
import {
  applyEdits,
  bodyStart,
  type DemandPointer,
  findDemandPointers,
  formatDemandPointer,
  frontmatterOf,
  type Span,
} from '@memfleet/base/markdown';
import { Draft, type Plan } from '@memfleet/history/plan';
import { type Section, sectionsOfFile } from '@memfleet/instructions';
import type { Fleet } from '@memfleet/model';
import { sectionsIn } from '@memfleet/model/hook-script';
import type { MovePlace } from '../places.ts';
import { whyNotCommitted, whyNotEditable } from './editable.ts';
import { overlaps, startOfBody } from './extent.ts';
import { relinked } from './links.ts';
import { checkedWording } from './mover.ts';
import { inheritedFilesOf, textOf } from './repo.ts';
import type { MoveOptions } from './types.ts';

interface EarlierMove {
  /** The file that has the pointer. */
  hostFile: string;
  pointer: DemandPointer & Span;
  target: string;
  place: MovePlace;
  sections: Section[];
  /** The heading that stayed, with the pointer below it. Undefined for a document. */
  stub: Section | undefined;
}

/** The pointers in the selected agents' instructions that lead to a file in the repo. */
function pointersOf(fleet: Fleet) {
  const inherited = inheritedFilesOf(fleet).map(({ realPath }) => realPath);
  return inherited
    .filter((hostFile) => isInside(fleet.root, hostFile))
    .flatMap((hostFile) =>
      findDemandPointers(textOf(fleet, hostFile)).map((pointer) => {
        const target = fleet.files.realPath(
          resolve(pointer.fromRoot ? fleet.root : dirname(hostFile), pointer.path),
        );
        return { hostFile, pointer, target, isLoaded: inherited.includes(target) };
      }),
    )
    .filter(({ target }) => isInside(fleet.root, target));
}

/** The moves of earlier runs, found from their pointers. */
export const earlierMovesOf = (fleet: Fleet): EarlierMove[] =>
  pointersOf(fleet).flatMap(({ hostFile, pointer, target, isLoaded }) => {
    const found = isLoaded ? [] : sectionsOfFile(fleet, target);
    if (found.length === 0) return [];
    const stub =
      pointer.kind === 'section'
        ? sectionsOfFile(fleet, hostFile).find((one) => overlaps(one, pointer))
        : undefined;
    const globs = stub ? textsOf(frontmatterOf(textOf(fleet, target)).paths).join(',') : '';
    const place: MovePlace = globs ? `paths:${globs}` : 'demand';
    return { hostFile, pointer, target, place, stub, sections: stub ? namedAsBefore(found, stub) : found };
  });

/** The sections that an earlier run moved, and that the user has since made load always. */
export const loadedAgainOf = (fleet: Fleet): Section[] =>
  pointersOf(fleet).flatMap(({ target, isLoaded }) => (isLoaded ? sectionsOfFile(fleet, target) : []));

/** A section keeps its id, file name and headings when it moves, so that a choice which names it still holds. */
function namedAsBefore(found: Section[], stub: Section): Section[] {
  const renamed = new Map<Section | undefined, Section>();
  for (const [index, section] of found.entries()) {
    const parent = index === 0 ? stub.parent : (renamed.get(section.parent) ?? renamed.get(found[0]));
    const headings =
      index === 0 ? stub.headings : [...(parent?.headings ?? []), ...section.headings.slice(-1)];
    const id = index === 0 ? stub.id : `${stub.file}#${headings.join(' > ')}`;
    renamed.set(section, { ...section, id, file: stub.file, headings, parent });
  }
  return [...renamed.values()];
}

/** The sections that earlier runs moved. */
export const movedSectionsOf = (fleet: Fleet): { section: Section; place: MovePlace }[] =>
  earlierMovesOf(fleet).flatMap(({ sections, place }) => sections.map((section) => ({ section, place })));

/** Brings back the moved sections whose place the user has changed, and gives the other pointers the user's wording. */
export function reviseEarlierMoves(
  draft: Draft,
  fleet: Fleet,
  { chosen, wordings }: Pick<MoveOptions, 'chosen' | 'wordings'>,
): void {
  const moves = earlierMovesOf(fleet);
  const returning = moves.filter(({ sections, place }) =>
    sections.some((one) => (chosen(one) ?? place) !== place),
  );
  for (const [hostFile, own] of groupBy(moves, (move) => move.hostFile)) {
    const edits = own.flatMap((move) => {
      const { pointer, target, stub } = move;
      const name = portablePath(fleet.root, target);
      const wording = wordings?.get(name) ?? pointer.when;
      const when = wording === pointer.when ? wording : checkedWording(name, wording);
      const returns = returning.includes(move);
      if (!returns && when === pointer.when) return [];
      refuseIf(whyNotEditable(fleet, hostFile), hostFile);
      if (!returns) {
        draft.say(`Reword the pointer to ${name}.`);
        return { ...pointer, text: formatDemandPointer({ ...pointer, when }) };
      }
      draft.say(`Bring ${name} back into ${portablePath(fleet.root, hostFile)}.`);
      if (!stub) return { ...pointer, text: importOf(move) };
      refuseIf(whyNotCommitted(fleet, target), target);
      const isStillNamed = moves.some((other) => other.target === target && !returning.includes(other));
      // Delete only in the folders that slim writes to. A file elsewhere has become the user's own document.
      if (!isStillNamed && /(?:^|\/)\.claude\/(?:docs|rules)\//.test(name)) draft.remove(target);
      // What was written below the pointer belongs to the section, and not to its last subsection.
      const text = textToReturn(fleet, move);
      const below = textOf(fleet, hostFile).slice(pointer.end, stub.end).trimEnd();
      const at = below ? (sectionsIn(text, false).find(({ depth }) => depth > 0)?.start ?? 0) : 0;
      if (at === 0) return { ...pointer, text };
      const own = text.slice(0, at).trimEnd();
      return {
        start: pointer.start,
        end: pointer.end + below.length,
        text: own + below + text.slice(own.length),
      };
    });
    if (edits.length > 0) draft.write(hostFile, applyEdits(textOf(fleet, hostFile), edits));
  }
}

/** Reverses every move. Text that cannot return stays where it is, since its pointer works without memfleet. */
export function planMovesBack(fleet: Fleet): Plan {
  const draft = new Draft(fleet.files, fleet.root);
  const staying = earlierMovesOf(fleet).flatMap(({ hostFile, target, stub }) => {
    const why = whyNotEditable(fleet, hostFile) ?? (stub && whyNotCommitted(fleet, target));
    if (!why) return [];
    draft.note(
      `${portablePath(fleet.root, target)} stays behind its pointer in ${portablePath(fleet.root, hostFile)}. memfleet leaves such a file alone: ${why}.`,
    );
    return target;
  });
  reviseEarlierMoves(draft, fleet, { chosen: ({ path }) => (staying.includes(path) ? undefined : 'stay') });
  return draft.finish();
}

function refuseIf(reason: string | undefined, file: string): void {
  if (!reason) return;
  throw new MemfleetError(`slim leaves this file and its text alone, because ${reason}`, {
    code: 'unsafe-change',
    file,
    nextStep: 'Make the change by hand.',
  });
}

function importOf({ hostFile, target, pointer }: EarlierMove): string {
  const path = portablePath(dirname(hostFile), target).replaceAll(' ', '\\ ');
  return `@${pointer.path.startsWith('./') || !/^[\w.]/.test(path) ? './' : ''}${path}`;
}

function textToReturn(fleet: Fleet, { hostFile, target, stub, sections: [first] }: EarlierMove): string {
  const text = readExactText(fleet.files, target) ?? '';
  const isSameHeading =
    first && first.depth > 0 && first.heading.split('](')[0] === stub?.heading.split('](')[0];
  // What somebody has put above the heading comes along.
  const body = isSameHeading
    ? text.slice(bodyStart(text), Math.max(bodyStart(text), first.start)) +
      text.slice(startOfBody(text, first))
    : text.slice(bodyStart(text));
  const ending = lineEndingOf(textOf(fleet, hostFile));
  const moved = relinked(body.trimEnd(), target, hostFile, { keepsAnchors: true });
  return lineEndingOf(text) === ending ? moved : withLineEnding(moved, ending);
}

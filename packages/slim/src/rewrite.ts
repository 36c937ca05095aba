import { groupBy, lineEndingOf, readExactText, unique, withLineEnding } from '@memfleet/files';
import { emptyStyle, personaIn, withoutPersona, withPersona } from '@memfleet/instructions';
import { bodyStart, type Passage } from '@memfleet/markdown';
import { ownStyleOf } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import { definitionsFor, editsFor, isDecoration, joined, withFrames, wordingFor } from './compose.ts';
import type { Destinations } from './destinations.ts';
import { withPassages } from './insert.ts';
import { listFiles } from './listing.ts';
import { globOf, type SectionPlace } from './places.ts';
import type { PlacedFile } from './record-types.ts';
import { rulesLeftOf, textWithout, type WordedPassages } from './remainder.ts';
import type { Section } from './sections.ts';
import type { InstructionSource } from './sources.ts';

const MAIN_NOTE =
  '<!-- A hook gives this file to the main agent. Subagents do not get it, so put no hard rule here. -->';

/** Writes a layout to a draft, and gives what the record must list. `inheritedOnly` skips the files that cost subagents nothing. */
export function rewrite(
  draft: Draft,
  destinations: Destinations,
  { inheritedOnly = false } = {},
): PlacedFile[] {
  const { moves, lifted, places } = destinations.layout;
  for (const source of destinations.survey.sources.keys())
    if (!lifted.has(source)) cut(draft, destinations, source);
  for (const [source, { extract }] of lifted) liftDocument(draft, destinations, source, extract);
  for (const [file, sections] of groupBy(moves.keys(), (section) => moves.get(section) as string)) {
    const place = places.get(sections[0] as Section) as SectionPlace;
    if (inheritedOnly && place !== 'keep') continue;
    for (const [source, own] of groupBy(sections, (section) => section.source)) {
      const passages = own.flatMap((section) =>
        movesWhole(destinations, section) ? allOf(section) : section.going,
      );
      add(
        draft,
        destinations,
        source,
        file,
        { passages, wordingOf: wordingFor(source, file, destinations) },
        openingOf(destinations, file, place),
      );
    }
  }
  return listFiles(draft, destinations);
}

/** A section moves with its hard rules if it only changes channel, or goes back to where subagents inherit it. */
const movesWhole = ({ layout }: Destinations, section: Section) =>
  ['keep', section.from].includes(layout.places.get(section) as SectionPlace);
const allOf = ({ passages, source }: Section) =>
  passages.filter(({ start, end }) => source.text.slice(start, end) !== MAIN_NOTE);
const textOf = ({ passages }: Section): Passage[] => passages.filter((passage) => !isDecoration(passage));
const styleOwnerOf = ({ survey }: Destinations, file: string) =>
  survey.fleet.agents.find((agent) => ownStyleOf(survey.fleet, agent).path === file);

function openingOf(destinations: Destinations, file: string, place: SectionPlace): string {
  const [glob, owner] = [globOf(place), styleOwnerOf(destinations, file)];
  if (glob) return `---\npaths:\n  - ${JSON.stringify(glob)}\n---\n`;
  if (owner) return emptyStyle(ownStyleOf(destinations.survey.fleet, owner).name);
  return place === 'main' ? `${MAIN_NOTE}\n` : '';
}

function cut(draft: Draft, destinations: Destinations, source: InstructionSource): void {
  const leaving = destinations
    .dividedOf(source)
    .sections.filter((section) => destinations.layout.moves.has(section));
  if (leaving.length === 0 && (source.isShared || editsFor(source, source.path, destinations).length === 0))
    return;
  const gone = new Set(
    leaving.flatMap((section) => (movesWhole(destinations, section) ? allOf(section) : textOf(section))),
  );
  const rules = rulesLeftOf(
    destinations,
    source,
    leaving.filter((section) => !movesWhole(destinations, section)),
    source.path,
  );
  const text = textWithout(destinations, source, gone, rules);
  const isEmpty = /^[\s-]*$/.test(text.slice(bodyStart(text)).replace(MAIN_NOTE, ''));
  if (isEmpty && source.placed && !styleOwnerOf(destinations, source.path)) draft.remove(source.path);
  else write(draft, source.path, text);
}

/**
 * Stops importing a document, which stays where it is. What subagents still need is moved to a rule file, or copied if
 * others read the document too.
 */
function liftDocument(
  draft: Draft,
  destinations: Destinations,
  source: InstructionSource,
  extract: string,
): void {
  const { places } = destinations.layout;
  const divided = destinations.dividedOf(source);
  const concerned = divided.sections.filter(
    (section) => source.isShared || !source.placed || places.get(section) !== section.from,
  );
  const isKept = (section: Section) => places.get(section) === 'keep' && section.savedChars > 0;
  const partial = concerned.filter((section) => !isKept(section));
  const { passages: rules, wordingOf } = rulesLeftOf(destinations, source, partial, extract);
  const extracted = new Set([...concerned.filter(isKept).flatMap(textOf), ...rules]);
  const passages = divided.all.filter((passage) => extracted.has(passage));

  if (source.isShared) {
    const note = `<!-- Copied from ${source.name.replaceAll('--', '-')} for subagents. Edit that file, and run \`memfleet slim\`. -->`;
    const body = joined(
      source,
      divided,
      withFrames([...passages, ...definitionsFor(source, divided, extracted)]),
      wordingOf,
    );
    const earlier = readExactText(draft.files, extract);
    if (body)
      draft.write(extract, withLineEnding(`${note}\n\n${body}\n`, lineEndingOf(earlier ?? source.text)));
    else if (earlier !== undefined) draft.remove(extract);
  } else if (passages.length > 0) {
    add(draft, destinations, source, extract, { passages, wordingOf }, '');
    for (const { copies } of partial) for (const passage of copies.keys()) extracted.delete(passage);
    write(
      draft,
      source.path,
      textWithout(destinations, source, extracted, {
        passages: [],
        wordingOf: wordingFor(source, source.path, destinations),
      }),
    );
  }
}

function add(
  draft: Draft,
  destinations: Destinations,
  source: InstructionSource,
  file: string,
  { passages, wordingOf }: WordedPassages,
  opening: string,
): void {
  const divided = destinations.dividedOf(source);
  const text = withoutPersona(
    readExactText(draft.files, file) ?? withLineEnding(opening, lineEndingOf(source.text)),
  );
  const all = unique([...passages, ...definitionsFor(source, divided, new Set(passages))]);
  const mode = destinations.survey.fleet.files.stat(source.path)?.mode;
  write(draft, file, withPassages(text, source, divided, all, wordingOf), mode && mode & 0o666);
}

/** A style may hold a persona too, which is `distill`'s. */
const write = (draft: Draft, file: string, text: string, mode?: number) =>
  draft.write(file, withPersona(text, personaIn(readExactText(draft.files, file) ?? '')), { mode });

import { groupBy, lineEndingOf, readExactText, unique, withLineEnding } from '@memfleet/files';
import { emptyStyle, personaIn, withoutPersona, withPersona } from '@memfleet/installer';
import { bodyStart, type Passage } from '@memfleet/markdown';
import { ownStyleOf } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import { definitionsFor, editsFor, isDecoration, joined, withFrames, wordingFor } from './compose.ts';
import { withPassages } from './insert.ts';
import { listFiles } from './listing.ts';
import { globOf, type Place } from './places.ts';
import type { PlacedFile } from './record.ts';
import { rulesLeftOf, type Selection, textWithout } from './remainder.ts';
import type { Section } from './sections.ts';
import type { Source } from './sources.ts';
import type { Surroundings } from './surroundings.ts';

const MAIN_NOTE =
  '<!-- A hook gives this file to the main agent. Subagents do not get it, so put no hard rule here. -->';

/** Writes a layout to a draft, and gives what the record must list. `inheritedOnly` skips the files that cost subagents nothing. */
export function rewrite(draft: Draft, around: Surroundings, { inheritedOnly = false } = {}): PlacedFile[] {
  const { moves, lifted, places } = around.layout;
  for (const source of around.survey.sources.keys()) if (!lifted.has(source)) cut(draft, around, source);
  for (const [source, { extract }] of lifted) lift(draft, around, source, extract);
  for (const [file, sections] of groupBy(moves.keys(), (section) => moves.get(section) as string)) {
    const place = places.get(sections[0] as Section) as Place;
    if (inheritedOnly && place !== 'keep') continue;
    for (const [source, own] of groupBy(sections, (section) => section.source)) {
      const passages = own.flatMap((section) =>
        movesWhole(around, section) ? allOf(section) : section.going,
      );
      add(
        draft,
        around,
        source,
        file,
        { passages, wordingOf: wordingFor(source, file, around) },
        openingOf(around, file, place),
      );
    }
  }
  return listFiles(draft, around);
}

/** Text that changes only its channel, or returns to everybody, leaves no rule behind. */
const movesWhole = ({ layout }: Surroundings, section: Section) =>
  ['keep', section.from].includes(layout.places.get(section) as Place);
const allOf = ({ passages, source }: Section) =>
  passages.filter(({ start, end }) => source.text.slice(start, end) !== MAIN_NOTE);
const textOf = ({ passages }: Section): Passage[] => passages.filter((passage) => !isDecoration(passage));
const styleOwnerOf = ({ survey }: Surroundings, file: string) =>
  survey.fleet.agents.find((agent) => ownStyleOf(agent).path === file);

function openingOf(around: Surroundings, file: string, place: Place): string {
  const [glob, owner] = [globOf(place), styleOwnerOf(around, file)];
  if (glob) return `---\npaths:\n  - ${JSON.stringify(glob)}\n---\n`;
  if (owner) return emptyStyle(owner);
  return place === 'main' ? `${MAIN_NOTE}\n` : '';
}

function cut(draft: Draft, around: Surroundings, source: Source): void {
  const leaving = around.dividedOf(source).sections.filter((section) => around.layout.moves.has(section));
  if (leaving.length === 0 && (source.isShared || editsFor(source, source.path, around).length === 0)) return;
  const gone = new Set(
    leaving.flatMap((section) => (movesWhole(around, section) ? allOf(section) : textOf(section))),
  );
  const rules = rulesLeftOf(
    around,
    source,
    leaving.filter((section) => !movesWhole(around, section)),
    source.path,
  );
  const text = textWithout(around, source, gone, rules);
  const isEmpty = /^[\s-]*$/.test(text.slice(bodyStart(text)).replace(MAIN_NOTE, ''));
  if (isEmpty && source.placed && !styleOwnerOf(around, source.path)) draft.remove(source.path);
  else write(draft, source.path, text);
}

/** The document stays where it is. What subagents still need goes to a rule file: as a copy, if others read it too. */
function lift(draft: Draft, around: Surroundings, source: Source, extract: string): void {
  const { places } = around.layout;
  const divided = around.dividedOf(source);
  const concerned = divided.sections.filter(
    (section) => source.isShared || !source.placed || places.get(section) !== section.from,
  );
  const isKept = (section: Section) => places.get(section) === 'keep' && section.savedChars > 0;
  const partial = concerned.filter((section) => !isKept(section));
  const { passages: rules, wordingOf } = rulesLeftOf(around, source, partial, extract);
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
    add(draft, around, source, extract, { passages, wordingOf }, '');
    for (const { copies } of partial) for (const passage of copies.keys()) extracted.delete(passage);
    write(
      draft,
      source.path,
      textWithout(around, source, extracted, {
        passages: [],
        wordingOf: wordingFor(source, source.path, around),
      }),
    );
  }
}

function add(
  draft: Draft,
  around: Surroundings,
  source: Source,
  file: string,
  { passages, wordingOf }: Selection,
  opening: string,
): void {
  const divided = around.dividedOf(source);
  const text = withoutPersona(
    readExactText(draft.files, file) ?? withLineEnding(opening, lineEndingOf(source.text)),
  );
  const all = unique([...passages, ...definitionsFor(source, divided, new Set(passages))]);
  const mode = around.survey.fleet.files.stat(source.path)?.mode;
  write(draft, file, withPassages(text, source, divided, all, wordingOf), mode && mode & 0o666);
}

/** A style may hold a persona too, which is `distill`'s. */
const write = (draft: Draft, file: string, text: string, mode?: number) =>
  draft.write(file, withPersona(text, personaIn(readExactText(draft.files, file) ?? '')), { mode });

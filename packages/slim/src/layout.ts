import { basename, dirname, extname, join } from 'node:path';
import { firstFreeName, groupBy, MemfleetError, memoize, sumOf } from '@memfleet/files';
import { type Via, whyNoStyle } from '@memfleet/instructions';
import { type Fleet, ownStyleOf } from '@memfleet/model';
import { slug } from 'github-slugger';
import { globOf, type SectionPlace } from './places.ts';
import { isSignpost, type Section } from './sections.ts';
import { baseOf, type InstructionSource, readersOf } from './sources.ts';
import type { Survey } from './survey.ts';

export interface PlaceDecision {
  place: SectionPlace;
  /** The user said so. */
  isChosen?: boolean;
}

/** Sections that are not here stay where they are. */
export type Decisions = Map<Section, PlaceDecision>;

/** Which file each section ends up in. */
export interface Layout {
  places: Map<Section, SectionPlace>;
  /** For each section that leaves its file. */
  moves: Map<Section, string>;
  /**
   * The documents that are "lifted": their imports become pointers. Their text stays in them, except what subagents
   * still need, which goes to the rule file `extract`.
   */
  lifted: Map<InstructionSource, { place: SectionPlace; extract: string }>;
}

const MAIN_NAME = 'CLAUDE.main.md';
const LEAST_TOPIC_CHARS = 1_500;
const MOST_TOPIC_FILES = 5;
/** A document with this much for the main agent is not put behind a pointer. */
const MAIN_SHARE = 0.25;

/** Why the text of this instruction file cannot live in an output style. */
export function whyNoStyleFor(fleet: Fleet, home: string): string | undefined {
  const [reader, ...others] = readersOf(fleet, home);
  return reader && others.length === 0 ? whyNoStyle(fleet, reader) : 'several agents read it';
}

export function layoutsFor(survey: Survey, via: Via): (decisions: Decisions) => Layout {
  const { fleet, sections } = survey;
  const styleFor = memoize((home: string) => {
    const [reader] = readersOf(fleet, home);
    return via === 'style' && reader && !whyNoStyleFor(fleet, home)
      ? ownStyleOf(fleet, reader).path
      : undefined;
  });

  return (decisions) => {
    const names = fileNames(survey);
    const places = new Map(
      sections.map((section) => [section, decisions.get(section)?.place ?? section.from]),
    );
    const lifted: Layout['lifted'] = new Map();
    for (const [source, place] of documentsToLift(survey, decisions, (home) => Boolean(styleFor(home)))) {
      const extract = source.placed?.extract;
      const stem = basename(source.path, extname(source.path)).toLowerCase();
      lifted.set(source, {
        place,
        extract: extract ? join(fleet.root, extract) : names.fresh(source, 'rules', stem),
      });
      for (const section of survey.sources.get(source)?.sections ?? [])
        if (places.get(section) !== 'keep' || section.savedChars === 0) places.set(section, place);
    }

    const mainFileOf = ({ home }: InstructionSource) =>
      styleFor(home) ??
      names.reused(
        home,
        'main',
        join(basename(home) === 'CLAUDE.md' ? dirname(home) : baseOf(fleet, home), MAIN_NAME),
      );
    const leaving = sections.filter((section) => {
      const { source, from, going } = section;
      const changesChannel = from === 'main' && mainFileOf(source) !== source.path;
      return (
        !lifted.has(source) &&
        (going.length > 0 || (from !== 'keep' && !isSignpost(section))) &&
        (places.get(section) !== from || changesChannel)
      );
    });
    const topicFileOf = topicFiles(
      leaving.filter((section) => places.get(section) === 'demand'),
      names,
    );
    const fileOf = (section: Section) => {
      const { source } = section;
      const place = places.get(section) as SectionPlace;
      if (place === 'keep') return source.home;
      if (place === 'main') return mainFileOf(source);
      if (place === 'demand') return topicFileOf(section);
      const glob = globOf(place) ?? '';
      const stem = (slugOf(glob.replace(/[/.,]/g, ' ')) || 'some') + (glob.endsWith('*') ? '' : '-files');
      return names.reused(
        source.home,
        place,
        join(baseOf(fleet, source.home), '.claude', 'rules', `${stem}.md`),
      );
    };
    return { places, lifted, moves: new Map(leaving.map((section) => [section, fileOf(section)])) };
  };
}

const charsOf = (some: Section[]) => sumOf(some, ({ savedChars }) => savedChars);

/** The one place for all the sections of a document that subagents no longer get. */
function placeOfDocument({ placed }: InstructionSource, out: Section[], decisions: Decisions): SectionPlace {
  const decided = out.filter((section) => decisions.has(section));
  const chosen = decided.filter((section) => decisions.get(section)?.isChosen);
  const forMain = (some: Section[]) => some.filter((section) => decisions.get(section)?.place === 'main');
  if (placed && forMain(decided).some(({ from }) => from === 'keep')) return 'main';
  if (chosen.length > 0) return forMain(chosen).length > 0 ? 'main' : 'demand';
  if (placed && decided.every(({ from }) => from === 'keep')) return placed.place;
  return charsOf(forMain(decided)) > charsOf(out) * MAIN_SHARE ? 'main' : 'demand';
}

/** A document leaves as a whole if it must not be edited, or if most of it would go. */
function documentsToLift(
  { sources }: Survey,
  decisions: Decisions,
  usesStyle: (home: string) => boolean,
): Map<InstructionSource, SectionPlace> {
  const lifted = new Map<InstructionSource, SectionPlace>();
  for (const [source, { sections }] of sources) {
    const placeOf = (section: Section) => decisions.get(section)?.place ?? section.from;
    const out = sections.filter(
      (section) => placeOf(section) !== 'keep' && (source.placed || section.going.length > 0),
    );
    if (!source.isDocument || (out.length === 0 && !source.placed)) continue;
    const chosen = out.filter((section) => decisions.get(section)?.isChosen).map(placeOf);
    const place = placeOfDocument(source, out, decisions);
    const isScoped = chosen.some((one) => globOf(one));
    if (isScoped && (source.isShared || source.placed))
      throw new MemfleetError('moves only as a whole, so no section of it can become a scoped rule', {
        code: 'usage',
        file: source.path,
        nextStep: 'Choose keep, main or demand for its sections.',
      });
    const fitsWhole =
      charsOf(out) > charsOf(sections) / 2 &&
      !isScoped &&
      new Set(chosen).size <= 1 &&
      !(place === 'main' && usesStyle(source.home));
    if (source.isShared || source.placed || fitsWhole) lifted.set(source, place);
  }
  // Lifting a document means editing its import. If the importing file must not be edited, it is lifted too, so that
  // its copy can be.
  for (const [document] of lifted)
    for (const [source] of sources)
      if (
        source.isShared &&
        !lifted.has(source) &&
        source.imports.some(({ target }) => target === document.path)
      )
        lifted.set(source, 'main');
  return lifted;
}

/** The largest subjects get a file each, and the others share one. */
function topicFiles(sections: Section[], names: FileNames): (section: Section) => string {
  const stemOf = ({ headings, source }: Section) => slugOf(headings[0]?.text ?? basename(source.path, '.md'));
  const pathOf = ({ source }: Section, stem: string) =>
    join(names.baseOf(source), '.claude', 'docs', `${stem}.md`);
  const large = [...groupBy(sections, stemOf)]
    .map(([stem, own]) => ({ stem, chars: charsOf(own) }))
    .filter(({ stem, chars }) => stem && chars >= LEAST_TOPIC_CHARS)
    .sort((a, b) => b.chars - a.chars)
    .slice(0, MOST_TOPIC_FILES);
  return (section) => {
    const own = pathOf(section, stemOf(section));
    const hasOwn = names.isPlaced(own) || large.some(({ stem }) => stem === stemOf(section));
    return names.reused(section.source.home, 'demand', hasOwn ? own : pathOf(section, 'reference'));
  };
}

const slugOf = (text: string) =>
  slug(text.replace(/\(.*|[:—–].*/, '') || text)
    .replace(/\p{Variation_Selector}/gu, '')
    .split('-')
    .filter(Boolean)
    .slice(0, 4)
    .join('-')
    .slice(0, 48);

type FileNames = ReturnType<typeof fileNames>;

/** Names for new files. One that slim made for the same purpose is used again, and no other is touched. */
function fileNames({ fleet, record }: Survey) {
  const purposes = new Map(
    record.files.map(({ path, home, place, extract }) => [
      join(fleet.root, path),
      extract ?? `${join(fleet.root, home)} ${place}`,
    ]),
  );
  for (const { extract } of record.files) if (extract) purposes.set(join(fleet.root, extract), extract);
  const take = (path: string, purpose: string) => {
    const name = firstFreeName(path, (one) =>
      purposes.has(one) ? purposes.get(one) === purpose : !fleet.files.stat(one),
    );
    purposes.set(name, purpose);
    return name;
  };
  return {
    baseOf: ({ home }: InstructionSource) => baseOf(fleet, home),
    isPlaced: (path: string) =>
      record.files.some((file) => join(fleet.root, file.path) === path && !file.extract),
    reused: (home: string, place: SectionPlace, path: string) => take(path, `${home} ${place}`),
    fresh: ({ home, path }: InstructionSource, folder: string, stem: string) =>
      take(join(baseOf(fleet, home), '.claude', folder, `${stem}.md`), path),
  };
}

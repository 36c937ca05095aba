import { MemfleetError, portablePath, sumOf, uniqueBy } from '@memfleet/base/files';
import { findDemandPointers } from '@memfleet/base/markdown';
import { baseOf, holdsHardRule, type Section, sectionsAbove, sectionsOfFile } from '@memfleet/instructions';
import { type Fleet, type InstructionDocument, readDocument } from '@memfleet/model';
import type { MovePlace } from '../places.ts';
import { usesOf, whyNotCommitted, whyNotEditable } from './editable.ts';
import { extentOf, overlaps, stretchesOf, whyStuck } from './extent.ts';
import { assertScopes } from './globs.ts';
import { judge } from './judge.ts';
import { destinationOf } from './mover.ts';
import { filesBelow } from './repo.ts';
import { type Candidate, type Group, globOf, type ImportSite, type MoveOptions } from './types.ts';

/** A pointer takes about 120 chars, and each look-up costs a request. */
const LEAST_CHARS = 500;

export const charsOf = (sections: Section[]): number => sumOf(sections, ({ text }) => text.length);

/** What can leave one inherited file, and why each of its other sections stays. */
export function candidatesIn(fleet: Fleet, path: string, options: MoveOptions) {
  const { whyNeeded } = options;
  // Choices are committed for the team, so they do not apply to a personal file that happens to have the same heading.
  const chosen = whyNotCommitted(fleet, path) ? () => undefined : options.chosen;
  const all = sectionsOfFile(fleet, path);
  const document = readDocument(fleet, path) as InstructionDocument;
  const base = baseOf(fleet, path);
  const files = () => filesBelow(fleet, base);
  const uneditable = whyNotEditable(fleet, path);
  const whyFileIsFixed = uneditable && `slim does not edit its file: ${uneditable}`;
  const sectionPointers = findDemandPointers(document.text).filter(({ kind }) => kind === 'section');
  const hasMoved = (section: Section) => sectionPointers.some((pointer) => overlaps(pointer, section));

  const whyBlocked = (sections: Group, place: MovePlace) => {
    if (whyFileIsFixed) return whyFileIsFixed;
    const destination = destinationOf(fleet, sections[0], place);
    const whyPrivate = whyNotCommitted(fleet, destination);
    return (
      whyStuck(fleet, sections) ??
      (whyPrivate && `${portablePath(fleet.root, destination)} cannot take it: ${whyPrivate}`)
    );
  };

  const whyItMustStay = (sections: Group) => {
    const span = extentOf(document.text, sections);
    if (sections.some((one) => chosen(one))) return 'you chose where it, or a part of it, belongs';
    const needed = sections.map((one) => whyNeeded(one)).find(Boolean);
    if (needed) return needed;
    if (/<!--\s*memfleet:/.test(document.text.slice(span.start, span.end)))
      return 'it holds a memfleet comment';
    if (sectionsAbove(sections[0]).some(hasMoved))
      return 'it may be part of the text that has moved from above it';
    const isTagged = stretchesOf(document).tagged.some(
      (one) => one.start < span.start && span.start < one.end,
    );
    return isTagged ? 'it stands between a pair of tags' : undefined;
  };

  const byJudgement = (sections: Group, site?: ImportSite): Candidate | string => {
    const wanted = (!site && whyFileIsFixed) || whyItMustStay(sections);
    if (wanted) return wanted;
    const { place, reason } = judge(sections, all, files);
    if (!place || (site && place !== 'demand')) return reason;
    if (charsOf(sections) < LEAST_CHARS) return 'moving it would gain little';
    return (!site && whyBlocked(sections, place)) || { sections, place, reason, isChosen: false, site };
  };

  /** Where subsections cannot go with their heading, each goes alone and leaves its own heading behind. */
  const byChoice = (whole: Group, place: MovePlace): Candidate | string => {
    const [first] = whole;
    const glob = globOf(place);
    if (glob !== undefined && !whyFileIsFixed) assertScopes(glob, files(), portablePath(fleet.root, base));
    const goesWhole = whole.every((one) => chosen(one) === place) && !whyBlocked(whole, place);
    const sections: Group = goesWhole ? whole : [first];
    const { start, end } = extentOf(document.text, sections);
    if (start === end) return 'it is only a heading';
    const blocked = whyBlocked(sections, place);
    if (!blocked) return { sections, place, reason: 'you chose it', isChosen: true };
    throw new MemfleetError(`${first.id} cannot move, because ${blocked}`, {
      code: 'unsafe-change',
      file: path,
      nextStep: 'Move it by hand, or name another section as file#heading.',
    });
  };

  const warnings: string[] = [];
  const tryChoice = (whole: Group, place: MovePlace): Candidate | string => {
    try {
      return byChoice(whole, place);
    } catch (error) {
      if (!(error instanceof MemfleetError) || options.isJustChosen(whole[0])) throw error;
      warnings.push(`Your earlier choice of "${place}" has no effect: ${error.message}.`);
      return error.message;
    }
  };

  const asDocument = (): Candidate | string | undefined => {
    const site = all.length > 0 && stretchesOf(document).references.length === 0 && importSiteOf(fleet, path);
    if (!site) return undefined;
    const sections = all as Group;
    if (all.every((one) => chosen(one) === 'demand'))
      return { sections, place: 'demand', reason: 'you chose it', isChosen: true, site };
    const around = sectionsOfFile(fleet, site.hostFile).find((one) => overlaps(one, site));
    const mustStay = around && (holdsHardRule(around) || whyNeeded(around) || chosen(around));
    return mustStay ? undefined : byJudgement(sections, site);
  };

  const staying = new Map<Section, string>();
  const whole = asDocument();
  if (typeof whole === 'object') return { candidates: [whole], staying, warnings };
  const candidates: Candidate[] = [];
  for (const section of all) {
    if (hasMoved(section) || candidates.some(({ sections }) => sections.includes(section))) continue;
    const sections: Group = [section, ...all.filter((one) => sectionsAbove(one).includes(section))];
    const choice = chosen(section);
    const outcome =
      choice === 'stay' ? 'you chose it' : choice ? tryChoice(sections, choice) : byJudgement(sections);
    if (typeof outcome === 'string') staying.set(section, outcome);
    else candidates.push(outcome);
  }
  return { candidates, staying, warnings };
}

const BULLET_AND_LABEL = /^\s*(?:[-*+]\s+)?(?:[^@]*:\**\s+)?$/;

/** Where a document is imported, if it loads through that import alone and a pointer can replace the import's line. */
function importSiteOf(fleet: Fleet, path: string): ImportSite | undefined {
  const [use, ...others] = uniqueBy(
    usesOf(fleet, path),
    ({ importedBy }) => `${importedBy?.at.start} ${importedBy?.file.realPath}`,
  );
  if (!use?.importedBy || others.length > 0 || use.path !== path || whyNotCommitted(fleet, path))
    return undefined;
  const { file, at } = use.importedBy;
  const document = file.document as InstructionDocument;
  const before = document.text.slice(document.text.lastIndexOf('\n', at.start) + 1, at.start);
  const isAlone = BULLET_AND_LABEL.test(before) && /^[ \t]*(?:[\r\n]|$)/.test(document.text.slice(at.end));
  const isGenerated = stretchesOf(document).generated.some((one) => overlaps(one, at));
  return isAlone && !isGenerated && !file.skipped && !whyNotEditable(fleet, file.realPath)
    ? { hostFile: file.realPath, start: at.start, end: at.end }
    : undefined;
}

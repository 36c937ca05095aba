import { basename } from 'node:path';
import { listOf, MemfleetError, portablePath } from '@memfleet/files';
import picomatch from 'picomatch';
import type { Decisions } from './layout.ts';
import { globOf, type SectionPlace } from './places.ts';
import type { Section } from './sections.ts';
import { baseOf } from './sources.ts';
import type { Survey } from './survey.ts';
import { filesBelow } from './tree.ts';

const plain = (text: string) =>
  text
    .toLowerCase()
    .normalize()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

/** A section is named by its id, a file, a heading, or `file#heading`. A heading stands for its subsections too, and `=id` for that one alone. */
export function sectionsNamed({ sections, fleet }: Survey, name: string): Section[] {
  if (name.startsWith('=')) return sections.filter(({ id }) => id === name.slice(1));
  const exact = sections.filter(({ id }) => id === name);
  const [, file = '', headings = name] = /^([^#]*)#(.*)$/s.exec(name) ?? [];
  const wanted = headings.split(' > ').map(plain).join('\n');
  // Text that has moved can still be named by the file that it came from.
  const isIn = ({ source }: Section, path: string) =>
    [
      source.name,
      basename(source.path),
      ...(source.placed && !source.isDocument ? [portablePath(fleet.root, source.home)] : []),
    ].includes(path);
  const isUnder = (section: Section, text: string) =>
    `\n${section.headings.map((heading) => plain(heading.text)).join('\n')}\n`.includes(`\n${text}\n`);
  const found = sections.filter(
    (section) =>
      isIn(section, name) ||
      (wanted !== '' && (!file || isIn(section, file)) && isUnder(section, wanted)) ||
      (file !== '' && isUnder(section, plain(name))),
  );
  return [...new Set([...exact, ...found])];
}

export function assertNamesSections(survey: Survey, name: string): void {
  if (sectionsNamed(survey, name).length > 0) return;
  const near = survey.sections.filter(({ id }) => plain(id).includes(plain(name))).map(({ id }) => `"${id}"`);
  throw new MemfleetError(`no section is named "${name}"`, {
    code: 'unknown-name',
    nextStep:
      near.length > 0 ? `Choose from ${listOf(near)}.` : 'See their names with `memfleet report --sections`.',
  });
}

/** The last choice that names a section wins. */
export function chosenPlaces(survey: Survey, choices: Record<string, SectionPlace>): Decisions {
  const decisions: Decisions = new Map();
  for (const [name, place] of Object.entries(choices))
    for (const section of sectionsNamed(survey, name)) decisions.set(section, { place, isChosen: true });

  const checked = new Set<string>();
  for (const [section, { place }] of decisions) {
    const [glob, base] = [globOf(place), baseOf(survey.fleet, section.source.home)];
    if (!glob || place === section.from || section.savedChars === 0 || checked.has(base + glob)) continue;
    checked.add(base + glob);
    const isUnscoped = /^\*\*(?:\/\*\*)?$/.test(glob);
    if (
      !isUnscoped &&
      filesBelow(survey.fleet, base).some((file) =>
        picomatch.isMatch(file, [glob, `${glob}/**`], { dot: true }),
      )
    )
      continue;
    throw new MemfleetError(
      `"${glob}" ${isUnscoped ? 'matches everything' : 'matches no file'}, so it cannot scope ${section.id}`,
      {
        code: 'usage',
        nextStep: 'Give a glob of some files that exist, such as paths:src/api/**.',
      },
    );
  }
  return decisions;
}

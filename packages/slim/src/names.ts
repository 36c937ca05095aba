import { basename } from 'node:path';
import { listOf, MemfleetError } from '@memfleet/base/files';
import type { Section } from '@memfleet/instructions';

const plain = (text: string) =>
  text
    .toLowerCase()
    .normalize()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

/** A section is named by its id, a file, a heading, or `file#heading`. A heading stands for its subsections too, and `=id` for that one alone. */
export function sectionsNamed(sections: Section[], name: string): Section[] {
  if (name.startsWith('=')) return sections.filter(({ id }) => id === name.slice(1));
  const [, file = '', headings = name] = /^([^#]*)#(.*)$/s.exec(name) ?? [];
  const wanted = headings.split(' > ').map(plain).join('\n');
  const isIn = (section: Section, path: string) => [section.file, basename(section.file)].includes(path);
  const isUnder = (section: Section, text: string) =>
    `\n${section.headings.map(plain).join('\n')}\n`.includes(`\n${text}\n`);
  return sections.filter(
    (section) =>
      section.id === name ||
      isIn(section, name) ||
      (wanted !== '' && (!file || isIn(section, file)) && isUnder(section, wanted)) ||
      // The `#` may be part of a heading, as in "C# style".
      (file !== '' && isUnder(section, plain(name))),
  );
}

/** The place of the last choice that names a section. */
export const choiceFor = (to: Record<string, string>, section: Section): string | undefined =>
  Object.entries(to).findLast(([name]) => sectionsNamed([section], name).length > 0)?.[1];

export function assertNamesSections(sections: Section[], name: string): void {
  if (sectionsNamed(sections, name).length > 0) return;
  const near = sections.filter(({ id }) => plain(id).includes(plain(name))).map(({ id }) => `"${id}"`);
  throw new MemfleetError(`no section is named "${name}"`, {
    code: 'unknown-name',
    nextStep:
      near.length > 0 ? `Choose from ${listOf(near)}.` : 'See their names with `memfleet report --sections`.',
  });
}

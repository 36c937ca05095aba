import { join } from 'node:path';
import { unique } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import type { PlacedSection } from '@memfleet/slim';
import { BLANK, count, sentence } from './cells.ts';
import type { Chapter, Row } from './data.ts';
import type { Names } from './names.ts';

export function sectionsChapter(fleet: Fleet, sections: PlacedSection[], names: Names): Chapter[] {
  const types = unique(sections.flatMap(({ subagents }) => subagents.map(({ name }) => name)));
  if (types.length === 0) return [];
  const rows = sections
    .toSorted((a, b) => b.chars - a.chars)
    .map(({ file, headings, chars, subagents, place, reason }): Row => {
      const path = join(fleet.root, file);
      const gets = new Map(subagents.map((one) => [one.name, one.gets]));
      const given = subagents.filter((one) => one.gets).length;
      const label = names.isPublic(path)
        ? {
            name: headings.join(' > ') || '(opening)',
            detail: place === 'keep' ? file : `${file} · ${names.within(reason)}`,
          }
        : { name: 'a section', detail: names.file(path) };
      const cellOf = (type: string) =>
        gets.has(type) ? { text: gets.get(type) ? '● yes' : 'no', value: Number(gets.get(type)) } : BLANK;
      return {
        ...label,
        cells: [
          count(chars),
          { text: `${given} of ${subagents.length}`, value: given },
          ...types.map(cellOf),
        ],
      };
    });
  const title = 'Which subagent gets which section?';
  const note =
    "Yes means that the subagent's brief has the section, or would if `memfleet slim` gave it one. Until then it is given them all.";
  const heads = ['Section', 'Chars', 'Briefs', ...types.map((type) => names.subagent(type))];
  return [{ id: 'sections', title, parts: [{ note: sentence(note) }, { matrix: { title, heads, rows } }] }];
}

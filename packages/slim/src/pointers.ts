import { basename, extname } from 'node:path';
import { excerpt, isInside, lineEndingOf, listOf, portablePath, unique } from '@memfleet/files';
import { codeSpan } from '@memfleet/markdown';
import type { Fleet } from '@memfleet/model';
import { POINTER_WORDS } from './marks.ts';
import { globOf, type SectionPlace } from './places.ts';
import type { Divided, Section } from './sections.ts';
import { baseOf, type InstructionSource, otherNamesOf, readersOf } from './sources.ts';

/** A line that tells an agent when to read a file that it was not given. */
export interface SlimPointer {
  /** From the root. */
  file: string;
  /** The words after "read it when". */
  when: string;
}

export const POINTERS_HEADING = '## More instructions';
const MOST_TOPICS = 12;

/** A heading without its emoji and asides, and without any `@`, which would start an import. */
const topicOf = (heading: string) =>
  excerpt(
    heading
      .replace(/\s*\(.*|\s[—–-]\s.*|[@`<>()]|[\p{Extended_Pictographic}\p{Variation_Selector}]/gu, '')
      .replace(/:\s*$|^\s*\p{Lu}+:/u, ''),
    60,
  );

const touching = (topics: string[]) =>
  `your task touches ${listOf(unique(topics.filter((topic) => topic && `## ${topic}` !== POINTERS_HEADING)), MOST_TOPICS) || 'its subject'}`;

/** From the sections' own headings: the outermost ones, or the next if that leaves only one. */
export function whenToRead(sections: Section[]): string {
  const topicsAt = (level: number) =>
    unique(
      sections.map(({ headings, source }) =>
        topicOf(
          (headings[level] ?? headings.at(-1))?.text ??
            (source.path === source.home || source.placed ? '' : basename(source.path, '.md')),
        ),
      ),
    );
  const outermost = topicsAt(0);
  return touching(outermost.length > 1 ? outermost : [...outermost, ...topicsAt(1)]);
}

export const whenToReadDocument = ({ path }: InstructionSource, { all }: Divided): string =>
  touching([topicOf(all.find(({ kind }) => kind === 'heading')?.text ?? basename(path, extname(path)))]);

/** A path as the readers of an instruction file must write it. */
export function pathFor(fleet: Fleet, home: string, target: string): { span: string; origin: string } {
  const base = baseOf(fleet, home);
  const isPlain = isInside(base, target) && readersOf(fleet, home).every(({ dir }) => dir === base);
  return {
    span: codeSpan(portablePath(isPlain ? base : fleet.root, target)),
    origin: isPlain ? '' : 'from the repo root',
  };
}

export function inlinePointer(fleet: Fleet, home: string, target: string, when: string): string {
  const { span, origin } = pathFor(fleet, home, target);
  return origin ? `${span} (${origin}): read it when ${when}` : `${span} (read it when ${when})`;
}

export interface ListedPointer {
  path: string;
  place: SectionPlace;
  /** Undefined once the file is gone. */
  when: string | undefined;
  /** What slim wrote last time. A line that says something else was reworded, and is left alone. */
  formerWhen: string | undefined;
}

/** Brings the list of pointers at the end of an instruction file up to date. */
export function withPointers(fleet: Fleet, home: string, text: string, listings: ListedPointer[]): string {
  const ending = lineEndingOf(text);
  const lines = text
    .trimEnd()
    .split(/(?<=\n)/)
    .map((line) => line.replace(/\r?\n$/, ''));
  const original = lines.join('\n');
  const isListed = (line: string) => line.startsWith('- `') && POINTER_WORDS.test(line);

  // New lines join the list before any leave it, so that it keeps its place.
  for (const { path, place, when, formerWhen } of listings.toSorted(
    (a, b) => Number(!a.when) - Number(!b.when),
  )) {
    const { span, origin } = pathFor(fleet, home, path);
    const whoHasIt =
      otherNamesOf(fleet, home).length > 0
        ? "Claude Code's main agent has it already, and any other main agent must read it first"
        : 'the main agent has it already';
    const remarks = [
      origin,
      place === 'main' ? whoHasIt : globOf(place) && 'it loads by itself for the files that it is about',
    ]
      .filter(Boolean)
      .join('; ');
    const line = `- ${span}${remarks && ` (${remarks})`}: read it when ${when}.`;
    const at = lines.findIndex((one) => isListed(one) && one.startsWith(`- ${span}`));
    const last = lines.findLastIndex(isListed);
    if (when === undefined) lines.splice(at, at === -1 ? 0 : 1);
    else if (at !== -1)
      lines[at] =
        formerWhen === undefined || lines[at]?.endsWith(` ${formerWhen}.`) ? line : (lines[at] as string);
    else if (last !== -1) lines.splice(last + 1, 0, line);
    else lines.push(...(original ? [''] : []), POINTERS_HEADING, '', line);
  }
  const rest = lines.join('\n').trimEnd();
  if (rest === original) return text;
  const emptyList = new RegExp(`(?:^|\\n+)${POINTERS_HEADING}(?=\\n*$|\\n+#)`);
  return `${rest.replace(emptyList, '').replace(/^\n+/, '')}\n`.replaceAll('\n', ending);
}

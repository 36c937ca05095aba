import { lineAt } from '@memfleet/base/files';
import { findComments } from '@memfleet/base/markdown';
import type { Section } from '@memfleet/instructions';
import { type Fleet, readDocument } from '@memfleet/model';
import type { SectionPlace } from './places.ts';

/** A comment in an instruction file that says who gets a section. */
interface Mark {
  path: string;
  line: number;
  place: SectionPlace;
  /** Undefined if the comment is not before a heading, and so has no effect. */
  section: Section | undefined;
  /** It stands before the heading, and so covers the subsections too. */
  isOnHeading: boolean;
}

/** Any other word is taken for a subagent's name, so that a misspelt one is reported. `drop` and `persona` are distill's. */
const MARK = /^memfleet:\s*(?:(keep|main)$|for\b:?\s*(.*)|(?!drop|persona|brief)(\w.*))/is;

/** `sections` are those of one file. A `keep` anywhere in a section holds for that section. */
export function marksIn(fleet: Fleet, path: string, sections: Section[]): Mark[] {
  const text = readDocument(fleet, path)?.text ?? '';
  if (!text.includes('memfleet:')) return [];
  const isOnlyComments = (gap: string) => gap.replace(/<!--[\s\S]*?-->/g, '').trim() === '';
  return findComments(text).flatMap(({ text: words, start, end }) => {
    const [match, word, listed, names = listed ?? ''] = MARK.exec(words) ?? [];
    if (!match) return [];
    // The trailing comma marks a list of names, so that a subagent named "main" is not taken for the keyword.
    const place = word?.toLowerCase() ?? `${names.trim().replace(/[\s,]+/g, ',')},`;
    const around = sections.findLast((section) => section.start <= start);
    const headed =
      sections.find((section) => section.start >= end && isOnlyComments(text.slice(end, section.start))) ??
      (around && !text.slice(around.start, start).includes('\n') ? around : undefined);
    const section = headed ?? (place === 'keep' ? around : undefined);
    return { path, line: lineAt(text, start), place, section, isOnHeading: headed !== undefined };
  });
}

import { groupBy, memoizeWeakly } from '@memfleet/base/files';
import { bodyStart, findComments, findDemandPointers, type Span } from '@memfleet/base/markdown';
import type { Section } from '@memfleet/instructions';
import { type Fleet, type InstructionDocument, readDocument } from '@memfleet/model';
import { isLinkedTo } from './links.ts';
import type { Group } from './types.ts';

const HEADING = /.*(?:\r?\n(?:=+|-+)[ \t]*$)?(?:[ \t]*\r?\n)*/my;
const LAST_DIVIDER = /\n[ \t]*\r?\n(?:-{3,}|\*{3,}|_{3,})$/;

export function startOfBody(text: string, { start, depth }: Section): number {
  if (depth === 0) return bodyStart(text);
  HEADING.lastIndex = start;
  return start + (HEADING.exec(text)?.[0].length ?? 0);
}

/** The span that a pointer replaces. The heading stays, and so do any comments and dividers before the next heading. */
export function extentOf(text: string, sections: Group): Span {
  const start = startOfBody(text, sections[0]);
  let body = text.slice(start, sections.at(-1)?.end).trimEnd();
  for (;;) {
    const comment = body.lastIndexOf('\n<!--');
    const endsInComment = comment !== -1 && body.indexOf('-->', comment) === body.length - '-->'.length;
    const cut = endsInComment ? comment : body.search(LAST_DIVIDER);
    if (cut === -1) return { start, end: start + body.length };
    body = body.slice(0, cut).trimEnd();
  }
}

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
const holds = (outer: Span, inner: Span) => outer.start <= inner.start && inner.end <= outer.end;

/** What a move must not cut through: generated blocks, pairs of tags, link labels, imports and pointers. */
export const stretchesOf = memoizeWeakly(({ text, imports, pointers }: InstructionDocument) => {
  const generated: Span[] = [];
  const open: number[] = [];
  for (const { text: words, start, end } of findComments(text)) {
    const opened = /(?<![a-z])(?:end|stop)(?![a-z])|^\//i.test(words) ? open.pop() : undefined;
    if (opened !== undefined) generated.push({ start: opened, end });
    else if (/(?<![a-z])(?:start|begin)(?![a-z])/i.test(words)) open.push(start);
  }
  const tagged = [...text.matchAll(/^ {0,3}<([a-z][\w-]*)(?:\s[^<>]*)?>/gim)].flatMap(
    ({ 1: name, index }) => {
      const close = text.indexOf(`</${name}>`, index);
      return close === -1 ? [] : { start: index, end: close + `</${name}>`.length };
    },
  );
  const bracketed = groupBy(text.matchAll(/\[[^[\]\n]+\]/g), ([label]) => label.toLowerCase());
  // For each link definition, the offsets at which its label stands.
  const labels = [...text.matchAll(/^ {0,3}(\[[^[\]\n]+\]):/gm)].map(
    ([, label = '']) => bracketed.get(label.toLowerCase())?.map(({ index }) => index) ?? [],
  );
  const references = [
    ...imports.filter(({ path }) => path.includes('.')),
    ...pointers,
    ...findDemandPointers(text),
  ];
  return { generated, tagged, labels, references };
});

/** Why these sections cannot leave their file together, whoever asks for it. */
export function whyStuck(fleet: Fleet, sections: Group): string | undefined {
  const document = readDocument(fleet, sections[0].path) as InstructionDocument;
  const { generated, tagged, labels, references } = stretchesOf(document);
  const span = extentOf(document.text, sections);
  const isWithin = (at: number) => span.start <= at && at < span.end;
  if (generated.some((one) => overlaps(one, span))) return 'another tool generates it';
  if (references.some((one) => overlaps(one, span))) return 'it holds an import or a pointer';
  if (tagged.some((one) => overlaps(one, span) && !holds(one, span) && !holds(span, one)))
    return 'it holds one half of a pair of tags';
  if (labels.some((uses) => uses.some(isWithin) && !uses.every(isWithin)))
    return 'it shares a link definition with other sections';
  return sections.slice(1).some((one) => isLinkedTo(fleet, one))
    ? 'a link leads to one of its subsections'
    : undefined;
}

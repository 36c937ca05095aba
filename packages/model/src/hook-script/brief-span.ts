import { lineEndingOf, withLineEnding } from '@memfleet/base/files';
import type { Span } from '@memfleet/base/markdown';
import { BRIEF_START } from './runtime/briefs/stored.mjs';

export const BRIEF_TITLE = '# Project instructions';
export const BRIEF_END = '<!-- /memfleet:brief -->';

/**
 * The span of a definition's brief, markers included. A brief that has lost its end marker runs to the end, and one that has
 * lost its first marker starts at its title.
 */
export function findBrief(text: string): (Span & { format: number }) | undefined {
  if (!text.includes('memfleet:brief ')) return undefined;
  const last = text.lastIndexOf(`\n${BRIEF_END}`);
  const start =
    BRIEF_START.exec(text) ?? (last >= 0 && new RegExp(`^${BRIEF_TITLE}\\s+Follow these`, 'm').exec(text));
  if (!start) return undefined;
  const end = last > start.index ? last + 1 + BRIEF_END.length : text.trimEnd().length;
  return { start: start.index, end, format: Number(start[1] ?? 1) };
}

/** Appends a brief to a definition, or replaces the existing brief in place. `brief` must have LF line endings. */
export function withBrief(text: string, brief: string): string {
  const ending = lineEndingOf(text);
  const block = withLineEnding(brief, ending);
  const span = findBrief(text);
  if (span) return text.slice(0, span.start) + block + text.slice(span.end);
  return text + (text.endsWith('\n') ? ending + block + ending : ending + ending + block);
}

/** The definition without its brief. This reverses `withBrief` to the byte. */
export function withoutBrief(text: string): string {
  const span = findBrief(text);
  if (!span) return text;
  const after = text.slice(span.end);
  const gap = after ? /(?<=\n)\r?\n$/ : /(?:\r?\n){1,2}$/;
  return text.slice(0, span.start).replace(gap, '') + after.replace(/^\r?\n/, '');
}

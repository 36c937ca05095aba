import { visit } from 'unist-util-visit';
import { parseWhole } from './parse-whole.ts';
import { segmentsOf } from './segments.ts';

const LABEL = /\[((?:[^[\]\\]|\\.){1,999})\]/gs;

const normalised = (label: string) =>
  label
    .replace(/\s[\s>]*/g, ' ')
    .trim()
    .toUpperCase()
    .toLowerCase();

let last = { body: '', labels: new Map<string, string>() };

function labelsDefinedIn(body: string): Map<string, string> {
  if (last.body === body) return last.labels;
  const labels = new Map<string, string>();
  for (const { start, end } of body.includes(']:') ? segmentsOf(body) : []) {
    const text = body.slice(start, end);
    if (text.includes(']:'))
      visit(
        parseWhole(text),
        'definition',
        ({ identifier }) => void labels.set(normalised(identifier), identifier),
      );
  }
  last = { body, labels };
  return labels;
}

/**
 * Dummy definitions for the link labels that a piece uses. Without them, `[text][label]` would parse as plain text when
 * the piece is parsed alone.
 */
export function definitionsFor(piece: string, body: string): string {
  const labels = piece.includes('[') ? labelsDefinedIn(body) : undefined;
  if (!labels?.size) return '';
  const used = new Set(
    [...piece.matchAll(LABEL)].flatMap(([, label = '']) => labels.get(normalised(label)) ?? []),
  );
  return [...used].map((label) => `[${label}]: _ ""\n\n`).join('');
}

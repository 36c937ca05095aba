import { piecesOf, type TextSection } from '@memfleet/model/hook-script';
import { leadsAmong } from '@memfleet/model/store';

const NOT_A_PARAGRAPH = /^\s*(?:[-*+] |\d+[.)] |\||```|~~~)/m;
const BREAK_AFTER_SENTENCE = /(?<=[.!?。！？][*_`"')]*) *\n(?!\p{Ll})/u;

/**
 * The wanted lines of a section, with the text that gives them their meaning: the rest of a sentence, list item or fence,
 * a table's head, a lead-in such as "Never:", and the heading.
 */
export function inContext({ text, depth }: TextSection, isWanted: (line: string) => boolean): string {
  const hasWanted = (some: string) => some.split('\n').some(isWanted);
  const pieces = piecesOf('', text);
  const leads = leadsAmong(pieces, { withStatements: true });
  const leadsOver = (at: number): number[] => {
    const under = leads[at]?.under;
    return under === undefined ? [] : [under, ...leadsOver(under)];
  };
  const wanted = pieces.map((piece) => hasWanted(piece.text));
  // A new lead-in changes the meaning of its whole list.
  const changed = [...pieces.keys()].filter((at) => [at, ...leadsOver(at)].some((one) => wanted[one]));
  const context = new Set(
    changed.flatMap((at) => [...(pieces[at]?.context ?? []), ...leadsOver(at).map((one) => pieces[one])]),
  );
  const kept = pieces.flatMap((piece, at) => {
    if (context.has(piece) || (at === 0 && depth > 0)) return piece;
    if (!changed.includes(at)) return [];
    if (!wanted[at] || NOT_A_PARAGRAPH.test(piece.text)) return piece;
    return { ...piece, text: piece.text.split(BREAK_AFTER_SENTENCE).filter(hasWanted).join('\n') };
  });
  return kept
    .map((piece, at) => (at > 0 && piece.spaced && !kept[at - 1]?.depth ? `\n${piece.text}` : piece.text))
    .join('\n');
}

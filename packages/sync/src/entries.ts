import { posix } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import { INDEX_NAME } from '@memfleet/client';
import { encodingProblem } from '@memfleet/files';
import { piecesOf } from '@memfleet/hooks';
import { holdsFoldedEntries, isLocal, type Link, linksIn, SET_ASIDE_NAME } from '@memfleet/store';
import type { Blobs } from './git/blobs.ts';

/** Whether a file is a list of entries, which merge one by one. Any other is one memory. */
export const holdsEntries = (name: string, text: string): boolean =>
  posix.basename(name) === INDEX_NAME || name === SET_ASIDE_NAME || holdsFoldedEntries(name, text);

/** @internal The same for a loaded blob. One that is not UTF-8 cannot be edited by line, so it counts as one memory. */
export const isEntryList = (name: string, id: string, blobs: Blobs): boolean =>
  holdsEntries(name, blobs.text(id)) && !encodingProblem(blobs.bytes(id) as Uint8Array);

/** The name in the store that a link in the file `from` leads to. */
export const nameLinkedBy = ({ target }: Link, from: string): string =>
  posix.join(posix.dirname(from), unescapeUrl(target.replace(/#.*/, '').replace(/\\(?=[()])/g, '')));

export const pathLinksIn = (text: string): Link[] =>
  text.includes('](')
    ? linksIn(text, { mentions: false }).filter((link) => link.kind === 'path' && isLocal(link))
    : [];

/** The file that a line is the entry of. */
export const fileOfLine = (line: string, from: string): string | undefined =>
  pathLinksIn(line).map((link) => nameLinkedBy(link, from))[0];

export const linesOf = (text: string): string[] => text.split(/(?<=\n)/);

export interface EntryText {
  text: string;
  /** The headings over it, and its table's head, as written. */
  context: string[];
}

export const entriesIn = (text: string): EntryText[] =>
  piecesOf('', text)
    .filter((piece) => piece.depth === undefined && !/\n\|[\s:|-]+$|^[-*_]{3,}\s*$/.test(piece.text))
    .map((piece) => ({ text: piece.text, context: piece.context.slice(1).map((above) => above.text) }));

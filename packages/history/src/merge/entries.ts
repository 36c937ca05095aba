import { posix } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import { encodingProblem, groupBy } from '@memfleet/base/files';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { piecesOf } from '@memfleet/model/hook-script';
import {
  holdsFoldedEntries,
  isLocal,
  type Link,
  leadsAmong,
  linksIn,
  SET_ASIDE_NAME,
  withoutConflict,
  withoutPin,
} from '@memfleet/model/store';
import type { Contents } from './tree.ts';

/** Whether a file is a list of entries, which are merged one by one. Any other file is a single memory. */
export const holdsEntries = (name: string, text: string): boolean =>
  posix.basename(name) === INDEX_NAME || name === SET_ASIDE_NAME || holdsFoldedEntries(name, text);

/**
 * `holdsEntries` for a file of a tree. A file that is not UTF-8 cannot be edited by line, so it counts as one memory.
 */
export const isEntryList = (name: string, id: string, contents: Contents): boolean =>
  holdsEntries(name, contents.text(id)) && !encodingProblem(contents.bytes(id) as Uint8Array);

/** The name in the store that a link in the file `from` leads to. */
export const nameLinkedBy = ({ target }: Link, from: string): string =>
  posix.join(posix.dirname(from), unescapeUrl(target.replace(/#.*/, '').replace(/\\(?=[()])/g, '')));

export const pathLinksIn = (text: string): Link[] =>
  text.includes('](')
    ? linksIn(text, { mentions: false }).filter((link) => link.kind === 'path' && isLocal(link))
    : [];

/** The first file that an index line links to, which is the file that the line belongs to. */
export const fileOfLine = (line: string, from: string): string | undefined =>
  pathLinksIn(line).map((link) => nameLinkedBy(link, from))[0];

export const linesOf = (text: string): string[] => text.split(/(?<=\n)/);

export interface EntryText {
  text: string;
  /** The headings and lead-ins over it, and its table's head, as written. */
  context: string[];
}

export function entriesIn(text: string): EntryText[] {
  const pieces = piecesOf('', text);
  const leads = leadsAmong(pieces);
  return pieces.flatMap(({ text, depth, context }, at) => {
    if (depth || leads[at]?.depth || /\n\|[\s:|-]+$|^[-*_]{3,}\s*$/.test(text)) return [];
    const [headings, tableHead] = [
      context.filter((one) => one.depth),
      context.filter((one) => one.depth === undefined),
    ];
    const textsOf = (above: typeof context) => above.map((one) => one.text);
    return { text, context: [...textsOf(headings), ...(leads[at]?.leads ?? []), ...textsOf(tableHead)] };
  });
}

/** A list that has just these entries, each under its headings. */
export function listOfEntries(entries: EntryText[]): string {
  const blocks: string[] = [];
  let above: string[] = [];
  for (const own of groupBy(entries, ({ context }) => context.join('\0')).values()) {
    const { context } = own[0] as EntryText;
    const texts = [...context.filter((text, at) => text !== above[at]), ...own.map(({ text }) => text)];
    blocks.push(...texts);
    above = context;
  }
  const isRun = (text = '', next = '') =>
    [/^\s*[-*+] /, /^\|/].some((form) => form.test(text) && form.test(next));
  return blocks
    .map((text, at) => text + (at + 1 === blocks.length || isRun(text, blocks[at + 1]) ? '\n' : '\n\n'))
    .join('');
}

/** Removes pins and conflict marks, which do not change an entry's identity. */
export const withoutMarks = (text: string): string => withoutPin(withoutConflict(text));

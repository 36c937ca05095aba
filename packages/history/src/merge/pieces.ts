import { memoize, memoizeWeakly, withLineEnding } from '@memfleet/base/files';
import { ancestorsOf, MarkdownLimitError, type Passage } from '@memfleet/base/markdown';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { isLead, outlineIndex } from '@memfleet/model/store';
import { fileOfLine, isEntryList, withoutMarks } from './entries.ts';
import type { Contents, StoreTree } from './tree.ts';

/** A passage of one version of a list: an index, a fold, or the entries that were set aside. */
export interface Piece {
  /** Its list's name in the store. */
  list: string;
  passage: Passage;
  /** With LF, since a change of line endings is no edit. */
  text: string;
  /** Its text without marks. */
  wording: string;
  /** Its wording, with its heading unless it has a link. Twins have the same. */
  placed: string;
  /** The words over it, outermost first and without the title. */
  scope: string;
  /** Identifies the piece in its list. Twins are told apart by their order. */
  key: string;
  /** The file that this entry belongs to. */
  file: string | undefined;
  /** It is a lead-in, or it is no heading and nothing stands under it. */
  isEntry: boolean;
  /** The key of its heading, lead-in or table head. */
  under: string | undefined;
  /** The key of the passage before it, and the space between the two. */
  after: string | undefined;
  gap: string;
}

export interface List {
  /** The frontmatter, and what follows the last passage. */
  head: string;
  tail: string;
  text: string;
  pieces: Piece[];
}

/** Starts the wording of an entry in a folder's own index. */
export const NESTED = '\0';

const NO_LIST: List = { head: '', tail: '', text: '', pieces: [] };

function parse(list: string, whole: string): List {
  const passages = outlineIndex(whole, { withStatements: true });
  const parents = new Set(passages.map(({ parent }) => parent));
  const counts = new Map<string, number>();
  const pieces = new Map<Passage | undefined, Piece>();
  let last: Piece | undefined;
  for (const passage of passages) {
    const text = withLineEnding(whole.slice(passage.start, passage.end), '\n');
    // An unsorted copy must not be matched with its original.
    const wording = (list.includes('/') ? NESTED : '') + withoutMarks(text);
    // A line with a link is the same line under any heading, and every line is the same under any lead-in.
    const above = ancestorsOf(passage).findLast((one) => !isLead(one));
    const placed = `${passage.links.length > 0 ? '' : above?.text}\n${wording}`;
    const count = counts.get(placed) ?? 0;
    counts.set(placed, count + 1);
    const parent = pieces.get(passage.parent);
    last = {
      list,
      passage,
      text,
      wording,
      placed,
      scope: !parent || parent.passage.depth === 1 ? '' : `${parent.scope}${parent.wording}\n`,
      key: `${count} ${placed}`,
      file: fileOfLine(text, list),
      isEntry:
        isLead(passage) ||
        (!parents.has(passage) && !['heading', 'table-head', 'divider'].includes(passage.kind)),
      under: parent?.key,
      after: last?.key,
      gap: last ? whole.slice(last.passage.end, passage.start) : '',
    };
    pieces.set(passage, last);
  }
  const tail = passages.length > 0 ? whole.slice(passages.at(-1)?.end) : '';
  return { head: whole.slice(0, passages[0]?.start), tail, text: whole, pieces: [...pieces.values()] };
}

/** The sides of a merge mostly share their lists, so each version is parsed once. */
const parsed = memoizeWeakly((contents: Contents) =>
  memoize((name: string) =>
    memoize((id: string) => {
      try {
        return isEntryList(name, id, contents) ? parse(name, contents.text(id)) : undefined;
      } catch (error) {
        if (error instanceof MarkdownLimitError) return undefined;
        throw error;
      }
    }),
  ),
);

/** Undefined for a file that is no list, or that memfleet does not parse. */
export const listIn = (name: string, id: string | undefined, contents: Contents): List | undefined =>
  id === undefined ? NO_LIST : parsed(contents)(name)(id);

/** The entries of the index, and of each named file that is a list. */
export const entriesAmong = (tree: StoreTree, names: string[], contents: Contents): Piece[] =>
  [...new Set([INDEX_NAME, ...names])].flatMap(
    (name) => listIn(name, tree.get(name), contents)?.pieces.filter(({ isEntry }) => isEntry) ?? [],
  );

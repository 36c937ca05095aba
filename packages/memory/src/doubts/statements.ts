import { join } from 'node:path';
import {
  decode,
  excerpt,
  type FileView,
  memoizeWeakly,
  readText,
  unique,
  wordsOf,
} from '@memfleet/base/files';
import { entriesIn } from '@memfleet/history/merge';
import type { FleetStore } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  isFold,
  linksIn,
  PIN,
  pathInStore,
  SET_ASIDE_NAME,
  UNSORTED_FOLDER,
  UNSORTED_INDEX,
} from '@memfleet/model/store';
import { notesIn } from '../tidy/orphans.ts';

/** A bullet, a row or a paragraph. Lint compares these, so they are found without a Markdown parser. */
export interface Statement {
  /** The file that has it. */
  path: string;
  /** As written, with LF. */
  text: string;
  /** The headings and lead-ins over it, a line each. */
  context: string;
  /** Without its bullet and the targets of its links. */
  prose: string;
  /** In lower case. A code span is one word. */
  words: string[];
}

/** A statement of a store's index, with the topic file that it links to. */
export interface Note extends Statement {
  store: FleetStore;
  file: string | undefined;
  /** Empty if it has no file. */
  fileText: string;
}

export const clausesOf = ({ prose }: Statement): string[] => prose.split(/\](?: +[—–-]|:) | [—–] |[;.] /);

/** How a reason names another note. */
export const titleOf = ({ prose, file }: Note): string =>
  `"${excerpt(/^\[([^\]]+)\]/.exec(prose)?.[1] ?? prose, 80)}"${file ? ` (${file})` : ''}`;

export const CODE_SPAN = /`[^`\n]+`/g;

export function statementsIn(path: string, written: string): Statement[] {
  // Many stores have no index, and `entriesIn` is slow to load.
  if (!written) return [];
  return entriesIn(written)
    .filter(({ text }) => !/^(?:```|~~~)/.test(text))
    .map(({ text, context }) => {
      const prose = text
        .replace(/^(?:[-*+]|\d+[.)]) +/, '')
        .replace(/\]\([^()]*\)/g, ']')
        .replace(PIN, '')
        .replace(/n['’]t\b/g, ' not');
      const lower = prose.toLowerCase();
      const words = [...wordsOf(lower.replace(CODE_SPAN, ' ')), ...(lower.match(CODE_SPAN) ?? [])];
      return { path, text, context: context.join('\n'), prose, words };
    });
}

/** A store's index, and the folds that it links to. */
export function indexFilesOf(files: FileView, dir: string): string[] {
  const index = files.read(join(dir, INDEX_NAME));
  return [INDEX_NAME, ...(index ? targetsIn(index) : []).filter((file) => isFold({ files, dir }, file))];
}

const targetsIn = memoizeWeakly((index: Uint8Array) =>
  unique(linksIn(decode(index), { mentions: false }).map(({ target }) => target)),
);

/** The entries of a store's folds and then its index, without the lines that only link to other lists of entries. */
export function notesOfStore(files: FileView, store: FleetStore): Note[] {
  const { dir } = store;
  const folds = indexFilesOf(files, dir).slice(1);
  const signposts = [...folds, SET_ASIDE_NAME, UNSORTED_INDEX];
  return [...folds, INDEX_NAME]
    .flatMap((file) => statementsIn(join(dir, file), readText(files, join(dir, file)) ?? ''))
    .filter(
      ({ text }) =>
        !signposts.some((file) => text.includes(`${file})`)) && !text.includes(`](${UNSORTED_FOLDER}/`),
    )
    .map((statement) => {
      const links = linksIn(statement.text, { mentions: false });
      const file = links.find(({ target }) => setOf(notesIn(files, dir)).has(target))?.target;
      return { ...statement, store, file, fileText: (file && readText(files, pathInStore(dir, file))) || '' };
    });
}

const setOf = memoizeWeakly((names: string[]) => new Set(names));

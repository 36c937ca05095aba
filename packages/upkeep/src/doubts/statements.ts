import { join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { type FileView, readText, unique, wordsOf } from '@memfleet/files';
import { piecesOf } from '@memfleet/hooks';
import { isFold, linksIn, PIN, SET_ASIDE_NAME, UNSORTED_INDEX } from '@memfleet/store';

/** A bullet, a row or a paragraph. Lint compares these, so they are found without a Markdown parser. */
export interface Statement {
  /** The file that has it. */
  path: string;
  /** As written, with LF. */
  text: string;
  /** The headings over it. */
  context: string;
  /** Without its bullet and the targets of its links. */
  prose: string;
  /** In lower case. A code span is one word. */
  words: string[];
}

export const CODE_SPAN = /`[^`\n]+`/g;

export function statementsIn(path: string, written: string): Statement[] {
  return piecesOf('', written)
    .filter(({ depth, text }) => depth === undefined && !/^(?:```|~~~)|\n\|[\s:|-]+$/.test(text))
    .map(({ text, context }) => {
      const prose = text
        .replace(/^(?:[-*+]|\d+[.)]) +/, '')
        .replace(/\]\([^()]*\)/g, ']')
        .replace(PIN, '')
        .replace(/n['’]t\b/g, ' not');
      const lower = prose.toLowerCase();
      const words = [...wordsOf(lower.replace(CODE_SPAN, ' ')), ...(lower.match(CODE_SPAN) ?? [])];
      return { path, text, context: context.map((above) => above.text).join('\n'), prose, words };
    });
}

/** A store's index, and the folds that it links to. */
export function indexFilesOf(files: FileView, dir: string): string[] {
  const links = linksIn(readText(files, join(dir, INDEX_NAME)) ?? '', { mentions: false });
  return [
    INDEX_NAME,
    ...unique(links.map(({ target }) => target)).filter((file) => isFold({ files, dir }, file)),
  ];
}

/** The statements of a store's index and folds, without the lines that only link to other lists of entries. */
export function statementsOfStore(files: FileView, dir: string): Statement[] {
  const indexFiles = indexFilesOf(files, dir);
  const signposts = [...indexFiles.slice(1), SET_ASIDE_NAME, UNSORTED_INDEX];
  return indexFiles
    .flatMap((file) => statementsIn(join(dir, file), readText(files, join(dir, file)) ?? ''))
    .filter(({ text }) => !signposts.some((file) => text.includes(`${file})`)));
}

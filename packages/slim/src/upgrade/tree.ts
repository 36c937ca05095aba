import { dirname, resolve } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { type FileView, isFile } from '@memfleet/base/files';
import {
  applyEdits,
  findLinkTargets,
  outline,
  type Passage,
  type PassageKind,
  parsing,
  readInstructions,
  type Span,
} from '@memfleet/base/markdown';

import { IS_ABSOLUTE } from '../on-demand/links.ts';

/** A relative link or import. Its span is within the passage. */
interface Reference extends Span {
  target: string;
  anchor: string | undefined;
  isImport: boolean;
}

/** A file, or a passage of one. A heading has all that stands under it as its children. */
export interface Part {
  kind: PassageKind | 'file';
  /** The file that the text was written for. */
  file: string;
  text: string;
  /** The text in a form that a move does not change. */
  key: string;
  /** Without markup. */
  plain: string;
  references: Reference[];
  parent?: Part;
  children: Part[];
  /** The line that introduces its list or fence, or the head of its table. */
  leadIn?: Part;
  isAboveParent?: boolean;
  /** The passage above it in its file. */
  previous?: Part;
  /** The space above it, by the key of the passage that it followed in each file. */
  gaps: Map<string | undefined, string>;
  /** The passage is from the file as it was before slim. */
  isOriginal: boolean;
  /** False for a passage of the original, until one of today's files turns out to have it. */
  isPresent: boolean;
}

const LATER_STEP = /^(?<=[:：*_][ \t]*\r?\n)\d+[.)](?= )/gm;

export const isLeadIn = ({ kind, key }: Part): boolean =>
  kind === 'table-head' || (kind === 'paragraph' && /[:：][*_]*$|^\*\*[^*\n]+\*\*$/.test(key));

/** In the order of the text. */
export const partsBelow = ({ children }: Part): Part[] =>
  children
    .filter(({ isAboveParent }) => !isAboveParent)
    .flatMap((one) => [
      ...one.children.filter(({ isAboveParent }) => isAboveParent),
      one,
      ...partsBelow(one),
    ]);

/** `involved` has the files between which headings may have moved. */
export function treeOf(
  file: string,
  text: string,
  { files, involved }: { files: FileView; involved: Set<string> },
  isOriginal = false,
): Part {
  const blank = {
    file,
    text: '',
    key: '',
    plain: '',
    references: [],
    gaps: new Map(),
    isOriginal,
    isPresent: !isOriginal,
  };
  const root: Part = { ...blank, kind: 'file', children: [] };
  // Markdown lets a list follow a line directly only if it starts at 1, and an excerpt may start at any step.
  const renumbered = text.replace(LATER_STEP, (number) => `1${number.at(-1)}`.padEnd(number.length));
  const passages = parsing(file, () => outline(renumbered));
  const all = referencesIn(file, text).filter(({ isImport, target }) => !isImport || isFile(files, target));
  const parts = new Map<Passage | undefined, Part>();
  for (const [index, passage] of passages.entries()) {
    const { kind, start, end } = passage;
    const references = all
      .filter((one) => one.start >= start && one.end <= end)
      .map((one) => ({ ...one, start: one.start - start, end: one.end - start }));
    const canonical = references.map(({ target, anchor = '', ...span }) => ({
      ...span,
      text: anchor && involved.has(target) ? `#${anchor.replace(/-\d+$/, '')}` : `${target}#${anchor}`,
    }));
    const parent = parts.get(kind === 'row' ? passage.parent?.parent : passage.parent) ?? root;
    const previous = parts.get(passages[index - 1]);
    const part: Part = {
      ...blank,
      kind,
      text: text.slice(start, end),
      key: applyEdits(text.slice(start, end), canonical).replace(/[^\S\n]+$/gm, ''),
      plain: passage.text,
      references,
      parent,
      children: [],
      previous,
      leadIn:
        previous && ['item', 'row', 'code'].includes(kind)
          ? isLeadIn(previous)
            ? previous
            : previous.leadIn
          : undefined,
      gaps: new Map([[previous?.key, text.slice(passages[index - 1]?.end ?? start, start)]]),
    };
    parts.set(passage, part);
    parent.children.push(part);
    // A comment that chooses the readers of a section must stay with its heading.
    if (kind === 'heading' && part.previous?.text.match(/^<!--\s*memfleet:/)) {
      part.previous.parent?.children.splice(part.previous.parent.children.indexOf(part.previous), 1);
      part.children.push(Object.assign(part.previous, { parent: part, isAboveParent: true }));
    }
  }
  return root;
}

function referencesIn(file: string, text: string): Reference[] {
  const links = findLinkTargets(text).map((link) => ({ ...link, isImport: false }));
  const imports = readInstructions(text)
    .imports.filter(({ start, end }) => !links.some((link) => link.start < end && start < link.end))
    .map(({ start, end, path }) => ({ start, end, written: path, isImport: true }));
  return [...links, ...imports]
    .filter(({ written }) => !IS_ABSOLUTE.test(written))
    .map(({ written, ...rest }) => {
      const [path, anchor] = percentDecoded(written).split('#');
      return { ...rest, target: path ? resolve(dirname(file), path) : file, anchor };
    });
}

import { memoizeWeakly, portablePath, withLineEnding } from '@memfleet/base/files';
import { isMarkdown } from '@memfleet/base/markdown';
import { type Fleet, type InstructionDocument, readDocument } from '@memfleet/model';
import { sectionsIn, type TextSection } from '@memfleet/model/hook-script';

/** A heading of an instruction file, with the text up to the next heading. It is copied or moved whole, or not at all. */
export interface Section extends TextSection {
  /** Its file and headings, as in `CLAUDE.md#Architecture > Storage`. */
  id: string;
  path: string;
  /** The path from the root. */
  file: string;
  /** Where the next section starts in the file. A comment just before the next heading is still inside this section. */
  end: number;
  /** Outermost first and its own last, without markup. The title of the file is not among them. */
  headings: string[];
  parent: Section | undefined;
}

const plainHeading = (heading: string) =>
  heading
    .replace(/<!--.*?-->|\s#+$|[`*]/g, '')
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/:$/, '')
    .trim();

const textSectionsOf = memoizeWeakly(({ text }: InstructionDocument) => sectionsIn(text));

/** A file's sections in order. A file that is not Markdown is one section. */
export function sectionsOfFile(fleet: Fleet, path: string): Section[] {
  const document = readDocument(fleet, path);
  if (!document) return [];
  const file = portablePath(fleet.root, path);
  const parts = isMarkdown(path)
    ? textSectionsOf(document)
    : [{ heading: '', depth: 0, start: 0, text: withLineEnding(document.visible, '\n') }];
  const [title, ...otherTops] = parts.filter(({ depth }) => depth === 1);
  const uses = new Map<string, number>();
  const sections: Section[] = [];
  for (const [index, part] of parts.entries()) {
    let parent = sections.at(-1);
    while (parent && (parent.depth >= part.depth || parent.depth === 0)) parent = parent.parent;
    const isOpening = part.depth === 0 || (part === title && otherTops.length === 0 && index <= 1);
    const headings = isOpening ? [] : [...(parent?.headings ?? []), plainHeading(part.heading)];
    const name = `${file}#${headings.join(' > ') || '(opening)'}`;
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    const end = parts[index + 1]?.start ?? document.text.length;
    sections.push({ ...part, id: use === 1 ? name : `${name} (${use})`, path, file, end, headings, parent });
  }
  return sections;
}

/** The sections that this one stands under, nearest first. */
export const sectionsAbove = ({ parent }: Section): Section[] =>
  parent ? [parent, ...sectionsAbove(parent)] : [];

/** Its text below the heading. */
export const bodyOf = ({ text, depth }: Section): string =>
  depth === 0 ? text : text.replace(/^.*(?:\n(?:=+|-+)[ \t]*$)?/m, '').trim();

import { visit } from 'unist-util-visit';
import type { Span } from './edits.ts';
import { endOf, startOf } from './parse.ts';
import { isPlain, SIMPLE_CODE } from './plain.ts';
import { type MarkdownSource, type Segment, sourceOf } from './source.ts';

export type PointerKind = 'persona' | 'memory' | 'reference';

/** A plain path that has replaced an `@` import, so that the file is read only when needed. */
export interface Pointer {
  path: string;
  kind: PointerKind;
  /** The path starts at the repo's root, because the file that holds it is read from several launch dirs. */
  fromRoot: boolean;
}

// Generic on purpose: subagents see these words, and the file may be private.
const WHEN_TO_READ: Record<PointerKind, string> = {
  persona: "you need the main agent's identity, voice or rules in full",
  memory: 'you need notes from earlier sessions',
  reference: 'the task touches its subject',
};

// Only the start is matched, so people can reword what follows "read it when".
// A line may be wrapped between any two words, and in a quote the next one starts with `>`.
const AFTER_PATH = new RegExp(
  ' \\((persona|memory|reference)(, from the repo root)?: read it when'.replaceAll(' ', '\\s[\\s>]*'),
  'y',
);

/** The journal's operation for replacing an import with a pointer. Its details are `pointer` (the path) and `import`. */
export const POINTER_EDIT = 'pointer-edit';

/** The rest of a pointer, up to the bracket that closes it. */
const WORDING = /(?:[^()]|\([^()]*\)){0,500}\)/y;

export function codeSpan(path: string): string {
  const longestRun = Math.max(0, ...(path.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  // The client finds `@word` in a code span of a list item, if a space comes before it.
  return longestRun > 0 ? `${fence} ${path.replace(/^@/, './@')} ${fence}` : fence + path + fence;
}

export function formatPointer({ path, kind, fromRoot }: Pointer): string {
  return `${codeSpan(path)} (${kind}${fromRoot ? ', from the repo root' : ''}: read it when ${WHEN_TO_READ[kind]})`;
}

/** @internal */
export function findPointers({ body, offset, segmentsWith }: MarkdownSource): (Pointer & Span)[] {
  // Three `includes` calls take a fifth of the time of the regular expression.
  if (!Object.keys(WHEN_TO_READ).some((kind) => body.includes(`(${kind}`))) return [];
  return segmentsWith(/\((?:persona|memory|reference)[,:]/g)
    .flatMap(codeSpansIn)
    .flatMap(({ code, start, end }) => {
      AFTER_PATH.lastIndex = end;
      const [, kind, fromRoot] = AFTER_PATH.exec(body) ?? [];
      const span = { start: offset + start, end: offset + end };
      return kind ? [{ path: code, kind: kind as PointerKind, fromRoot: Boolean(fromRoot), ...span }] : [];
    });
}

/** Where a pointer ends, however it was reworded or wrapped. */
export function endOfPointer(text: string, { end }: Span): number | undefined {
  AFTER_PATH.lastIndex = end;
  if (!AFTER_PATH.test(text)) return undefined;
  WORDING.lastIndex = AFTER_PATH.lastIndex;
  return WORDING.test(text) ? WORDING.lastIndex : undefined;
}

/** A pointer to text that is read only on demand. Unlike a `Pointer`'s file, its file is delivered by no hook. */
export interface DemandPointer {
  /** `section`: a section's text was moved to the file. `document`: the file was imported here. */
  kind: 'section' | 'document';
  path: string;
  /** The path starts at the repo's root. Otherwise it starts at the folder of the file that holds the pointer. */
  fromRoot: boolean;
  /** The words after "Read it when". A full stop ends them. */
  when: string;
}

const OPENINGS = { section: 'This section is in', document: 'There is more in' };
const wrappable = (pattern: string) => pattern.replaceAll(' ', '\\s+');
const BEFORE_DEMAND_PATH = new RegExp(wrappable(`(?<=((${OPENINGS.section} )|${OPENINGS.document} ))`), 'y');
const AFTER_DEMAND_PATH = new RegExp(
  wrappable(
    " \\(from (?:(the repo root)|this file's folder)\\)\\. Read it when " +
      '(?:((?:.|\\r?\\n(?=\\S)){1,600}?)\\.(?!\\S)|(.*))',
  ),
  'y',
);

export const formatDemandPointer = ({ kind, path, fromRoot, when }: DemandPointer): string =>
  `${OPENINGS[kind]} ${codeSpan(path)} (from ${fromRoot ? 'the repo root' : "this file's folder"}). Read it when ${when}.`;

/** Each span covers the whole pointer, however it was reworded or wrapped. */
export function findDemandPointers(text: string): (DemandPointer & Span)[] {
  if (!text.includes('`')) return [];
  const { body, offset, segmentsWith } = sourceOf(text);
  return segmentsWith(/\)\.\s+Read\s+it\s+when/g)
    .flatMap(codeSpansIn)
    .flatMap(({ code, start, end }) => {
      BEFORE_DEMAND_PATH.lastIndex = start;
      AFTER_DEMAND_PATH.lastIndex = end;
      const [, opening, isSection] = BEFORE_DEMAND_PATH.exec(body) ?? [];
      const [rest, fromRoot, sentence, restOfLine = ''] = AFTER_DEMAND_PATH.exec(body) ?? [];
      if (!opening || !rest) return [];
      return {
        kind: isSection ? 'section' : 'document',
        path: code,
        fromRoot: Boolean(fromRoot),
        when: (sentence ?? restOfLine).replace(/\s+/g, ' '),
        start: offset + start - opening.length,
        end: offset + end + rest.length,
      };
    });
}

const AFTER_OLD_PATH = /(?: \(([^()\n]*)\):| \(|:)\s*read\s+it\s+when/y;

/** The pointers that `slim` wrote in 0.2. A path starts at the root, or at the folder that the instructions are for. */
export function findOldSlimPointers(text: string): { path: string; fromRoot: boolean; start: number }[] {
  if (!text.includes('`')) return [];
  const { body, offset, segmentsWith } = sourceOf(text);
  return segmentsWith(/(?:[`)]: |` \()read\s+it\s+when/g)
    .flatMap(codeSpansIn)
    .flatMap(({ code, start, end }) => {
      AFTER_OLD_PATH.lastIndex = end;
      const [found, remarks = ''] = AFTER_OLD_PATH.exec(body) ?? [];
      if (!found || !/^[^*]+\.\w+$/.test(code)) return [];
      return { path: code, fromRoot: remarks.startsWith('from the repo root'), start: offset + start };
    });
}

function codeSpansIn({ text, start, tree }: Segment): (Span & { code: string })[] {
  if (isPlain(text))
    return [...text.matchAll(SIMPLE_CODE)].map(({ 0: whole, 1: code = '', index }) => ({
      code,
      start: start + index,
      end: start + index + whole.length,
    }));
  const spans: (Span & { code: string })[] = [];
  visit(
    tree(),
    'inlineCode',
    (node) => void spans.push({ code: node.value, start: startOf(node), end: endOf(node) }),
  );
  return spans;
}

import { visit } from 'unist-util-visit';
import type { Span } from './edits.ts';
import { endOf, startOf } from './parse.ts';
import { isPlain, SIMPLE_CODE } from './plain.ts';
import type { MarkdownSource, Segment } from './source.ts';

export type PointerKind = 'persona' | 'memory' | 'reference';

/** A plain path that stands where an import stood. */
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

/** The operation of putting a pointer in place of an import. Its details are the `pointer`'s path and the `import` as written. */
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
  // Three plain searches take a fifth of the time of the pattern.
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

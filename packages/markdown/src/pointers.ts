import { visit } from 'unist-util-visit';
import type { Span } from './edits.ts';
import { endOf, startOf } from './parse.ts';
import { isPlain, SIMPLE_CODE } from './plain.ts';
import type { Segment, Source } from './source.ts';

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
const AFTER_PATH = /\s+\((persona|memory|reference)(,\s+from\s+the\s+repo\s+root)?:\s+read\s+it\s+when/y;

/** A whole pointer, however its ending was reworded. The first group is the part that stays, and the second its path. */
export const WHOLE_POINTER =
  /(`([^`\r\n]+)`\s+\((?:persona|memory|reference)(?:, from the repo root)?: read it when)(?:[^()]|\([^()]*\)){0,500}\)/g;

export function formatPointer({ path, kind, fromRoot }: Pointer): string {
  const longestRun = Math.max(0, ...(path.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  // The client finds `@word` in a code span of a list item, if a space comes before it.
  const code = longestRun > 0 ? `${fence} ${path.replace(/^@/, './@')} ${fence}` : fence + path + fence;
  return `${code} (${kind}${fromRoot ? ', from the repo root' : ''}: read it when ${WHEN_TO_READ[kind]})`;
}

/** @internal */
export function findPointers({ body, offset, segmentsWith }: Source): (Pointer & Span)[] {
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

import { ancestorsOf, type Passage } from './outline.ts';

/**
 * The chosen passages, byte for byte and in order, each under its headings or table head. Passages that were
 * neighbours keep what stood between them.
 */
export function joinPassages(text: string, all: readonly Passage[], chosen: Iterable<Passage>): string {
  const kept = new Set([...chosen].flatMap((passage) => [...ancestorsOf(passage), passage]));
  const lineEnding = text.includes('\r\n') ? '\r\n' : '\n';
  let result = '';
  let last: Passage | undefined;
  all.forEach((passage, index) => {
    if (!kept.has(passage)) return;
    if (last) {
      const before = all[index - 1] as Passage;
      const gap = text.slice(before.end, passage.start);
      result += last === before || continues(last, passage, before) ? gap : lineEnding.repeat(2);
    }
    result += text.slice(passage.start, passage.end);
    last = passage;
  });
  return result;
}

/** Whether `passage` can follow `last` as it followed `before`, without the two running together. */
function continues(last: Passage, passage: Passage, before: Passage): boolean {
  if (passage.kind === 'row') return true;
  return last.kind === passage.kind && before.kind === passage.kind;
}

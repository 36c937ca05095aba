import { ancestorsOf, type Passage } from './outline.ts';

/** The chosen passages, byte for byte and in order, each under its headings or table head. */
export function joinPassages(text: string, all: readonly Passage[], chosen: Iterable<Passage>): string {
  const kept = new Set([...chosen].flatMap((passage) => [...ancestorsOf(passage), passage]));
  const blankLine = text.includes('\r\n') ? '\r\n\r\n' : '\n\n';
  const gapBefore = (index: number) => text.slice(all[index - 1]?.end, all[index]?.start);

  // Blank lines count against an index's cap, so none is added where the original spacing is safe.
  const gapBetween = (lastIndex: number, index: number) => {
    const [last, before, passage] = [all[lastIndex], all[index - 1], all[index]] as [
      Passage,
      Passage,
      Passage,
    ];
    const isSameRun = last.kind === passage.kind && before.kind === passage.kind;
    if (last === before || isSameRun || passage.kind === 'row') return gapBefore(index);
    return last === passage.parent && passage.kind === 'item' ? gapBefore(lastIndex + 1) : blankLine;
  };

  let result = '';
  let lastIndex: number | undefined;
  for (const [index, passage] of all.entries()) {
    if (!kept.has(passage)) continue;
    if (lastIndex !== undefined) result += gapBetween(lastIndex, index);
    result += text.slice(passage.start, passage.end);
    lastIndex = index;
  }
  return result;
}

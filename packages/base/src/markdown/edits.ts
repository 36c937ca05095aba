export interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

/** Replaces spans that do not overlap. Every other char stays as it was. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = '';
  let position = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < position) throw new RangeError('edits overlap');
    result += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return result + text.slice(position);
}

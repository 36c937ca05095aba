export interface Secret {
  /** Such as `GITHUB_TOKEN`. */
  kind: string;
  value: string;
  offset: number;
}

/** The secret is the match's first group, which must end the match. With no group, it is the whole match. */
export function secretIn(kind: string, { 0: whole, 1: value = whole, index }: RegExpExecArray): Secret {
  return { kind, value, offset: index + whole.length - value.length };
}

/** Sorts secrets by offset and merges those that overlap. A merged secret has the kind that came first in `secrets`. */
export function joined(text: string, secrets: Secret[]): Secret[] {
  const ranked = secrets.map(({ kind, value, offset }, rank) => ({
    kind,
    rank,
    offset,
    end: offset + value.length,
  }));
  const spans: typeof ranked = [];
  for (const span of ranked.sort((a, b) => a.offset - b.offset)) {
    const last = spans.at(-1);
    if (!last || span.offset >= last.end) spans.push(span);
    else {
      last.end = Math.max(last.end, span.end);
      if (span.rank < last.rank) Object.assign(last, { kind: span.kind, rank: span.rank });
    }
  }
  return spans.map(({ kind, offset, end }) => ({ kind, value: text.slice(offset, end), offset }));
}

import { segmentsOf } from './segments.ts';

/** The text from one heading of the first or second level to the next. */
export interface Chapter {
  /** Empty for what stands before the first heading. */
  title: string;
  text: string;
}

/** Seldom runs the parser, so it is fast enough for every version of a file in a month of transcripts. */
export function chaptersOf(body: string): Chapter[] {
  const starts = [{ title: '', start: 0 }];
  const heading =
    /#{1,2}[ \t]+(\S.*)|(?![-*+] |\d+[.)] |[>|<~]|```|#{3,6} )(\S.*)\r?\n {0,3}(?:=+|-+)[ \t]*$/my;
  for (const { start } of segmentsOf(body)) {
    heading.lastIndex = start;
    const [, hashed, underlined] = heading.exec(body) ?? [];
    const title = (hashed ?? underlined)?.trim();
    if (title) starts.push({ title, start });
  }
  return starts
    .map(({ title, start }, index) => ({ title, text: body.slice(start, starts[index + 1]?.start) }))
    .filter(({ text }) => text !== '');
}

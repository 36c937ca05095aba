import { groupBy, excerpt as shorten, unique } from '@memfleet/files';
import type { Passage } from '@memfleet/markdown';
import type { Excerpt } from './excerpts.ts';
import type { Part } from './select.ts';

const TITLES: Record<Part, string> = {
  identity: 'Cardinals: who you are',
  rules: 'Cardinals: your hard rules',
  character: 'Character',
};

export function renderParts(
  excerpts: Excerpt[],
  parts: ReadonlyMap<Excerpt, Part>,
  namesSources: boolean,
): string[] {
  return Object.entries(TITLES).flatMap(([part, title]) => {
    const own = excerpts.filter((excerpt) => parts.get(excerpt) === part);
    const shown = new Set(own.flatMap((excerpt) => [...excerpt.needs, excerpt]));
    return own.length > 0 ? [`# ${title}${renderExcerpts(excerpts, shown, namesSources)}`] : [];
  });
}

function renderExcerpts(excerpts: Excerpt[], shown: Set<Excerpt>, namesSources: boolean): string {
  let text = '';
  let last: Excerpt | undefined;
  const opened = new Set<Passage>();
  const heading = (level: number, title: string) =>
    `\n\n${'#'.repeat(Math.min(level, 6))} ${title.replace(/\s*\n\s*/g, ' ').trim()}`;

  excerpts.forEach((excerpt, index) => {
    if (!shown.has(excerpt)) return;
    const lengthBefore = text.length;
    if (namesSources && excerpt.source !== last?.source) text += heading(2, excerpt.source);
    for (const [depth, above] of excerpt.headings.entries()) {
      if (!opened.has(above)) text += heading(depth + (namesSources ? 3 : 2), above.text);
      opened.add(above);
    }
    const follows = text.length === lengthBefore ? last : undefined;
    text += separator(follows, excerpt, excerpts[index - 1]) + excerpt.text;
    last = excerpt;
  });
  return text;
}

function separator(last: Excerpt | undefined, excerpt: Excerpt, before: Excerpt | undefined): string {
  const { kind } = excerpt.passage;
  if (last?.passage === excerpt.passage) return last === before ? (excerpt.joint ?? ' ') : ' ';
  return last && (kind === 'row' || (kind === 'item' && last.passage.kind === 'item')) ? '\n' : '\n\n';
}

/** Says which file holds the sections that the core leaves out, in at most about `room` chars of titles. */
export function renderRouting(sources: string[], left: Excerpt[], room: number): string {
  const bySource = groupBy(left, ({ source }) => source);
  const lines = sources.flatMap((source) => {
    const titles = unique(
      (bySource.get(source) ?? []).flatMap(({ headings }) =>
        headings
          .slice(0, 2)
          .slice(-1)
          .map(({ text }) => shorten(text, 50)),
      ),
    );
    let length = 0;
    const listed = titles.filter((title) => {
      length += title.length + 2;
      return length <= room / sources.length;
    });
    return listed.length > 0
      ? [`- \`${source}\` has more on: ${listed.join('; ')}${listed.length < titles.length ? '; …' : '.'}`]
      : [];
  });
  const files = sources.map((source) => `\`${source}\``).join(', ');
  const closing = `The above is an extract. Before you start work, read the full ${sources.length > 1 ? 'files' : 'file'} first: ${files}.`;
  return ['# Routing', lines.join('\n'), closing].filter(Boolean).join('\n\n');
}

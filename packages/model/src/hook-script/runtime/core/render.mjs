const PART_TITLES = {
  identity: 'Cardinals: who you are',
  rules: 'Cardinals: your hard rules',
  character: 'Character',
};

/** The chosen excerpts, and what they need. @param {import('./select.mjs').Choice[]} choices */
export const shownBy = (choices) =>
  new Set(choices.flatMap(({ excerpts }) => excerpts).flatMap((excerpt) => [...excerpt.needs, excerpt]));

/**
 * @param {import('./excerpts.mjs').Excerpt[]} excerpts All of them, in order.
 * @param {import('./select.mjs').Choice[]} choices
 * @param {boolean} namesSources
 */
export function renderParts(excerpts, choices, namesSources) {
  return Object.entries(PART_TITLES).flatMap(([name, title]) => {
    const shown = shownBy(choices.filter(({ part }) => part === name));
    return shown.size > 0 ? [`# ${title}${renderExcerpts(excerpts, shown, namesSources)}`] : [];
  });
}

/**
 * @param {import('./excerpts.mjs').Excerpt[]} excerpts
 * @param {Set<import('./excerpts.mjs').Excerpt>} shown
 * @param {boolean} namesSources
 */
export function renderExcerpts(excerpts, shown, namesSources) {
  let text = '';
  /** @type {import('./excerpts.mjs').Excerpt | undefined} */
  let last;
  const opened = new Set();
  /** @param {number} level @param {string} title */
  const heading = (level, title) => `\n\n${'#'.repeat(Math.min(level, 6))} ${title.replace(/\n/g, ' ')}`;

  for (const [index, excerpt] of excerpts.entries()) {
    if (!shown.has(excerpt)) continue;
    const lengthBefore = text.length;
    if (namesSources && excerpt.source !== last?.source) text += heading(2, excerpt.source);
    for (const [depth, above] of excerpt.headings.entries()) {
      if (!opened.has(above)) text += heading(depth + (namesSources ? 3 : 2), above.text);
      opened.add(above);
    }
    const follows = text.length === lengthBefore ? last : undefined;
    const { kind, piece, joint = ' ' } = excerpt;
    if (follows?.piece === piece) text += follows === excerpts[index - 1] ? joint : ' ';
    else text += follows && (kind === 'row' || (kind === 'item' && follows.kind === 'item')) ? '\n' : '\n\n';
    text += excerpt.text;
    last = excerpt;
  }
  return text;
}

/** Cuts between words, where there are any. @param {string} title */
const shortened = (title) => title.replace(/^(?=.{51})(.{1,49}(?=\s)|.{49}).*/u, '$1…');

/**
 * Says which file holds the sections that the core leaves out, in at most about `room` chars of titles.
 * @param {string[]} sources
 * @param {import('./excerpts.mjs').Excerpt[]} left
 * @param {number} room
 */
export function renderRouting(sources, left, room) {
  const lines = sources.flatMap((source) => {
    const sections = left.flatMap((excerpt) =>
      excerpt.source === source ? excerpt.headings.slice(0, 2).slice(-1) : [],
    );
    const titles = [...new Set(sections.map(({ text }) => shortened(text)))];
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

// How two copies of the instructions differ, and one text that has the rules of both.
import { groupBy, lineEndingOf, memoize, unique, uniqueBy, withoutBom, wordsOf } from '@memfleet/base/files';
import { linesIn } from '@memfleet/model/clients';
import { visibleLines } from '@memfleet/model/hook-script';
import { opensSection } from '@memfleet/model/store';
import { diffArrays } from 'diff';

/** What each client's `init` writes about the file itself: a title, and one sentence. Their wording does not matter. */
const ABOUT_ITSELF =
  /^(?!.*\b(?:never|must|always|not)\b)(?:# .*\b(?:AGENTS|CLAUDE|GEMINI|Copilot)\b.*|This file provides guidance to (?:[^.;!]|\.\S)*\.?)$/i;
export const LEAST_OVERLAP = 0.5;

export const ownLinesIn = (text: string): string[] =>
  linesIn(withoutBom(text)).filter((line) => !ABOUT_ITSELF.test(line));

/** The share of the longer text's different words that the other has too. */
const likenessOf = (a: Set<string>, b: Set<string>) =>
  [...a].filter((word) => b.has(word)).length / Math.max(a.size, b.size, 1);

/** A line with the heading and the lead-in over it, which may turn a permission into a ban. */
interface Placed {
  line: string;
  under: string;
  key: string;
}

function placedIn(text: string): Placed[] {
  let [heading, lead] = ['', ''];
  const lines = ownLinesIn(text);
  const fenced = new Set([...visibleLines(text)].flatMap(({ line, fenced }) => (fenced ? line.trim() : [])));
  const first = lines.findIndex((line) => line.startsWith('#'));
  return lines.map((line, at) => {
    const isHeading = /^#+ /.test(line) && !fenced.has(line);
    if (isHeading) heading = '';
    if (!/^(?:[-*+|]|\d+[.)]) /.test(line)) lead = '';
    const under = lead || heading;
    // A title covers the whole file.
    if (isHeading) heading = at === first && line.startsWith('# ') ? '' : line;
    else if (opensSection(line) && !fenced.has(line)) lead = line;
    return { line, under, key: `${under}\0${line}` };
  });
}

const lackingIn = (some: Placed[], others: Placed[]) => {
  const keys = new Set(others.map(({ key }) => key));
  return some.filter(({ key }) => !keys.has(key));
};

const shown = ({ line, under }: Placed) => `${line} (${under ? `under ${under}` : 'at the top'})`;

/** The lines that only one side has, and those that the two have under different words. */
function compare(inOurs: Placed[], inTheirs: Placed[]) {
  const [known, copied] = [inOurs, inTheirs].map((all) => new Set(all.map(({ line }) => line))) as [
    Set<string>,
    Set<string>,
  ];
  // A heading with two wordings is one difference, and not one for each line under it.
  const isRenamed = (was: Placed, now: Placed) =>
    was.under && now.under && !copied.has(was.under) && !known.has(now.under);
  const [onlyOurs, onlyTheirs] = [lackingIn(inOurs, inTheirs), lackingIn(inTheirs, inOurs)];
  const ourPlaces = groupBy(onlyOurs, ({ line }) => line);
  const pairs = onlyTheirs.flatMap(
    (now) =>
      ourPlaces
        .get(now.line)
        ?.slice(0, 1)
        .map((was) => ({ was, now })) ?? [],
  );
  const elsewhere = pairs.flatMap(({ was, now }): [string, string][] =>
    isRenamed(was, now) ? [] : [[shown(was), shown(now)]],
  );
  const paired = new Set(pairs.map(({ now }) => now.line));
  const [inSource, inCopy] = [onlyOurs, onlyTheirs].map((all) =>
    unique(all.map(({ line }) => line)).filter((line) => !paired.has(line)),
  ) as [string[], string[]];
  return { inSource, inCopy, elsewhere };
}

function importsOnlyIn(lines: string[], others: string[]): string[] {
  const known = new Set(others.map((line) => line.trim().replace(/^@\.\//, '@')));
  return lines
    .map((line) => line.trim())
    .filter((line) => /^@\S+$/.test(line) && !known.has(line.replace(/^@\.\//, '@')));
}

/** The pairs in which one file imports what the other only points to, on purpose or through `migrate`. */
function importRivals(imports: string[], ownOfOther: string[]): [string, string][] {
  return imports.flatMap((line): [string, string][] => {
    const pointer = ownOfOther.find((one) => one.includes(line.replace(/^@(?:\.\/)?/, '')));
    return pointer ? [[line, pointer]] : [];
  });
}

const namesClient = (line: string) => /claude|codex|gemini|copilot|opencode|AGENTS\.md/i.test(line);

interface Difference {
  /** The lines that only the source has, and those that only the copy has. */
  inSource: string[];
  inCopy: string[];
  /** Pairs of lines that word the same thing differently: the source's, then the copy's. */
  rivals: [string, string][];
  /** The source with the copy's own lines added. Undefined if a line of either would lose its heading there. */
  merged: string | undefined;
}

export function differenceOf(source: string, copy: string): Difference {
  const [ours, theirs] = [source, withoutBom(copy)].map((text) => text.trimEnd().split(/\r?\n/)) as [
    string[],
    string[],
  ];
  const [inOurs, inTheirs] = [placedIn(source), placedIn(copy)];
  const { inSource, inCopy, elsewhere } = compare(inOurs, inTheirs);
  const parts = diffArrays(ours, theirs, { comparator: (a, b) => a.trim() === b.trim() });
  const own = (lines: string[] = [], among: string[]) =>
    lines.map((line) => line.trim()).filter((line) => among.includes(line));
  const inPlace = parts.flatMap(({ removed, value }, at): [string, string][] => {
    const [[was], [now]] = [
      own(value, inSource),
      own(parts[at + 1]?.added ? parts[at + 1]?.value : [], inCopy),
    ];
    return removed && was && now ? [[was, now]] : [];
  });
  const wordsIn = memoize((line: string) => new Set(wordsOf(line.toLowerCase())));
  const moved = inCopy.slice(0, 100).flatMap((line): [string, string][] => {
    const rival = inSource
      .slice(0, 100)
      .find((other) => likenessOf(wordsIn(line), wordsIn(other)) >= LEAST_OVERLAP);
    return rival ? [[rival, line]] : [];
  });
  let next = 0;
  const [ourImports, theirImports] = [importsOnlyIn(ours, theirs), importsOnlyIn(theirs, ours)];
  const isNew = (line: string) => inCopy.includes(line.trim()) || theirImports.includes(line.trim());
  const merged = parts.flatMap(({ added, value }) => {
    if (added) return value.some(isNew) ? value.filter((line) => !ABOUT_ITSELF.test(line.trim())) : [];
    next += value.length;
    return ours.slice(next - value.length, next);
  });
  const ending = lineEndingOf(source);
  const text = merged.length === ours.length ? source : merged.join(ending) + ending;
  return {
    inSource: [...inSource, ...ourImports],
    inCopy: [...inCopy, ...theirImports],
    // Lines that name their own client differ on purpose, so they come last.
    rivals: uniqueBy(
      [
        ...moved,
        ...inPlace,
        ...elsewhere,
        ...importRivals(ourImports, inCopy),
        ...importRivals(theirImports, inSource).map(([now, was]): [string, string] => [was, now]),
      ],
      ([was]) => was,
    ).sort((a, b) => Number(a.every(namesClient)) - Number(b.every(namesClient))),
    merged: lackingIn([...inOurs, ...inTheirs], placedIn(text)).length === 0 ? text : undefined,
  };
}

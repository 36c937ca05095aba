import { basename } from 'node:path';
import { lineEndingOf } from '@memfleet/files';
import { ancestorsOf, codeSpan, type Passage } from '@memfleet/markdown';
import { definitionsFor, joined, linkFrom, withFrames, wordingFor } from './compose.ts';
import { anchorsIn, type Destinations } from './destinations.ts';
import { rulesInProse } from './rules.ts';
import type { Section } from './sections.ts';
import type { InstructionSource } from './sources.ts';

/** Some passages, and how each is written. */
export interface WordedPassages {
  passages: Passage[];
  wordingOf(passage: Passage): string;
}

/** What subagents keep of sections that move, as it is written in `file`. A note follows the rules that were copied. */
export function rulesLeftOf(
  destinations: Destinations,
  source: InstructionSource,
  sections: Section[],
  file: string,
): WordedPassages {
  const wordingOf = wordingFor(source, file, destinations);
  const blank = lineEndingOf(source.text).repeat(2);
  const texts = new Map<Passage, string>();
  for (const section of sections.filter(({ copies }) => copies.size > 0)) {
    for (const [passage, rule] of section.copies) {
      const isWhole = rule.length === passage.end - passage.start;
      texts.set(
        passage,
        passage.kind === 'code' ? rule : isWhole ? wordingOf(passage) : rulesInProse(wordingOf(passage)),
      );
    }
    const last = section.passages.findLast(
      (one) => section.copies.has(one) || (one.kind === 'item' && section.staying.has(one)),
    ) as Passage;
    const holder = codeSpan(basename(destinations.layout.moves.get(section) ?? source.path));
    texts.set(last, `${texts.get(last) ?? wordingOf(last)}${blank}_Excerpt from ${holder}._`);
  }
  return {
    passages: sections.flatMap(({ staying, copies }) => [...staying, ...copies.keys()]),
    wordingOf: (passage) => texts.get(passage) ?? wordingOf(passage),
  };
}

/**
 * A source's text without these passages, and without the headings that they leave empty. The passages in `back` are
 * kept even so.
 */
export function textWithout(
  destinations: Destinations,
  source: InstructionSource,
  gone: Set<Passage>,
  back: WordedPassages,
): string {
  const divided = destinations.dividedOf(source);
  const { all, title } = divided;
  const emptied = new Set([...gone].flatMap(ancestorsOf));
  const left = new Set([
    ...all.filter((passage) => !gone.has(passage) && !emptied.has(passage)),
    ...back.passages,
  ]);
  const keepsTitle = title && (!source.placed || source.isDocument);
  const kept = withFrames([
    ...left,
    ...definitionsFor(source, divided, left),
    ...(keepsTitle ? [title] : []),
  ]);

  // A heading that another file links to stays, and says where its text went.
  const signposts = new Map<Passage, string>();
  for (const [anchor, heading] of anchorsIn(divided)) {
    if (kept.has(heading) || !destinations.survey.linkedAnchors().has(`${source.path}#${anchor}`)) continue;
    const file = destinations.fileOf(heading);
    if (file === source.path) {
      kept.add(heading);
      continue;
    }
    const link = `[${codeSpan(basename(file))}](${linkFrom(source.path, file)}#${anchor})`;
    signposts.set(heading, `${lineEndingOf(source.text).repeat(2)}_Moved to ${link}._`);
  }
  const body = joined(
    source,
    divided,
    withFrames([...kept, ...signposts.keys()]),
    (passage) => back.wordingOf(passage) + (signposts.get(passage) ?? ''),
  );
  return source.text.slice(0, all[0]?.start) + body + (body && source.text.slice(all.at(-1)?.end));
}

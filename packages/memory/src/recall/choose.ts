import { uniqueBy } from '@memfleet/base/files';
import { RECALL_CAP } from '@memfleet/model/hook-script';
import { SET_ASIDE_NAME } from '@memfleet/model/store';
import type { SearchDocument } from '../search/documents.ts';
import { rank } from '../search/rank.ts';
import { MOST_TERMS, type Term, termsOf } from '../search/terms.ts';

/** About two of a short prompt's words in one passage. Below this, a match is mostly chance. */
const LEAST_STRENGTH = 0.61;
/** A memory that scores less than this share of the best one is not worth its tokens. */
const LEAST_SHARE = 0.4;
/** Of a long prompt, its start and its end are read. What lies between is mostly pasted. */
const MOST_CHARS = 4_000;

export function termsOfPrompt(prompt: string): Term[] {
  const ends = <Item>(all: Item[], most: number) =>
    all.length > most ? all.toSpliced(most / 2, all.length - most) : all;
  const text =
    prompt.length > MOST_CHARS
      ? `${prompt.slice(0, MOST_CHARS / 2)} ${prompt.slice(-MOST_CHARS / 2)}`
      : prompt;
  const terms = ends(termsOf(text), MOST_TERMS);
  return terms.every(({ isCommon }) => isCommon) ? [] : terms;
}

/** The memories that bear on a prompt and do not load, the best first. None if the match is weak. */
export function choose(
  documents: SearchDocument[],
  terms: Term[],
  loads: (document: SearchDocument) => boolean,
): SearchDocument[] {
  const ranked = rank(documents, terms).filter(({ document }) => document.list !== SET_ASIDE_NAME);
  const least = (ranked[0]?.score ?? 0) * LEAST_SHARE;
  // Copies of a memory rank next to each other. If any copy loads, none is recalled.
  const near = ranked.slice(0, 50).filter(({ score }) => score >= least);
  const textOf = ({ document }: (typeof near)[number]) =>
    document.title + (document.file ? document.body : '');
  const loaded = new Set(near.filter(({ document }) => loads(document)).map(textOf));
  const best = uniqueBy(near, textOf)
    .filter((one) => !loaded.has(textOf(one)))
    .slice(0, RECALL_CAP.memories);
  return best.some(({ strength }) => strength() >= LEAST_STRENGTH)
    ? best.map(({ document }) => document)
    : [];
}

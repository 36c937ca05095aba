// An entry such as "make deploy" means nothing without the words above it. So a lead-in is kept with its list, as a heading is.
import type { Passage } from '@memfleet/base/markdown';
import { soundsLikeRule } from '../hook-script/index.ts';

/**
 * The depths of the two kinds of lead-in, which go on from those of headings. A label is a line in bold, and covers all up to
 * the next label. An intro ends in a colon, and covers the list, table or fence after it.
 */
export const LEAD_DEPTH = { label: 7, intro: 8 };

const LABEL =
  /^(\*\*|__)(?:[^*_\n:：]|(?<=\w)_(?=\w))*[^*_\n:：.!?。！？][:：]?\1(?: *[(（].*[)）])?[:：]?\s*$/;
const INTRO = /[:：][*_]{0,3}\s*$/;
/** A memory's own entry is no lead-in, since the index must go on linking to its file. */
const NAMES_FILE = /\.md\b|\[\[|\]\((?!https?:)/;

/** What a list, a table or a fence starts with. Items with different signs are in different lists. */
const signOf = (text = '') => /^ {0,3}(?:([-*+])\s|\d+([.)])\s|(\|)|(`|~)\4\4)/.exec(text)?.slice(1).join('');

/** A label says nothing alone: it is short, or announces what follows. */
const ANNOUNCES = /[:：]\W*$|\b(?:these|those|following|below)\b|^\S+(?: \S+)?$/i;

/** Such a line holds a fact or a rule of its own, and so must not leave a store along with its list. */
function isStatement(text: string): boolean {
  if (/[.!?][*_]*\s|[。！？\n]./.test(text.trim())) return true;
  const words = text.replace(/ *[(（].*[)）]/, '').trim();
  return (
    !ANNOUNCES.test(words) && (/ (?:is|are|was|were|has|have|uses?) /.test(words) || soundsLikeRule(words))
  );
}

function depthOf(text: string, next: string | undefined): number | undefined {
  if (next === undefined || signOf(text) || NAMES_FILE.test(text)) return undefined;
  if (LABEL.test(text) && !LABEL.test(next)) return LEAD_DEPTH.label;
  return INTRO.test(text) && signOf(next) ? LEAD_DEPTH.intro : undefined;
}

export interface LeadOptions {
  /** Lets a statement lead into a list too. That is safe for a merge, which only orders lines. */
  withStatements?: boolean;
}

/** For each block of an index: its depth if it is a lead-in, and the position of the lead-in over it. A heading is undefined. */
export function leadsAmong(
  blocks: (string | undefined)[],
  { withStatements }: LeadOptions = {},
): { depth?: number; under?: number }[] {
  let label: number | undefined;
  let intro: number | undefined;
  return blocks.map((text, at) => {
    const sign = signOf(text);
    if (intro !== undefined && sign !== signOf(blocks[intro + 1]) && sign !== '`') intro = undefined;
    const byForm = text && depthOf(text, blocks[at + 1]);
    const depth = byForm && (withStatements || !isStatement(text)) ? byForm : undefined;
    if (text === undefined || LABEL.test(text)) label = undefined;
    const under = intro ?? label;
    if (depth === LEAD_DEPTH.label) label = at;
    if (depth === LEAD_DEPTH.intro) intro = at;
    return { depth, under };
  });
}

/** Makes each lead-in the parent of what it covers. */
export function withLeads(text: string, passages: Passage[], options?: LeadOptions): Passage[] {
  const blocks = passages.filter(({ parent }) => !parent || parent.kind === 'heading');
  const leads = leadsAmong(
    blocks.map(({ start, end, depth }) => (depth ? undefined : text.slice(start, end))),
    options,
  );
  for (const [at, { depth, under }] of leads.entries()) {
    const block = blocks[at] as Passage;
    if (depth) block.depth = depth;
    if (under !== undefined) block.parent = blocks[under];
  }
  return passages;
}

export const isLead = (passage: Passage | undefined): boolean => (passage?.depth ?? 0) >= LEAD_DEPTH.label;

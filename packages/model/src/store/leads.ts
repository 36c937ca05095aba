// An entry such as "make deploy" means nothing without the words above it. So a lead-in is kept with its list, as a heading is.
import { memoizeWeakly } from '@memfleet/base/files';
import type { Passage } from '@memfleet/base/markdown';
import { soundsLikeRule } from '../hook-script/index.ts';
import { hasLink } from './links.ts';

/** The depths of the two kinds of lead-in, which go on from those of headings: a line in bold, and one that ends in a colon. */
export const LEAD_DEPTH = { label: 7, intro: 8 };

const LABEL =
  /^(\*\*|__)(?:[^*_\n:：]|(?<=\w)_(?=\w))*[^*_\n:：.!?。！？][:：]?\1(?: *[(（].*[)）])?[:：]?\s*$/;
const INTRO = /[:：][*_]{0,3}\s*$/;
export const endsInColon = ({ text }: Passage): boolean => INTRO.test(text);
/** A memory's own entry is no lead-in, since the index must go on linking to its file. */
const NAMES_FILE = /\.md\b|\[\[|\]\((?!https?:)/;

/** What a list, a table or a fence starts with. Items with different signs are in different lists. */
const signOf = (text = '') => /^ {0,3}(?:([-*+])\s|\d+([.)])\s|(\|)|(`|~)\4\4)/.exec(text)?.slice(1).join('');

const ANNOUNCES = /[:：]\W{0,4}$|\b(?:these|those|following|below)\b/i;
/** A longer line is likely to say something of its own. */
const MOST_WORDS = { label: 3, announcing: 8 };
const MOST_CHARS = 300;

/** Such a line may hold a fact or a rule of its own, and so must not leave a store along with its list. */
function isStatement(text: string): boolean {
  if (text.length > MOST_CHARS || /[.!?][*_]{0,3}\s|[。！？\n]./.test(text.trim())) return true;
  const words = text.replace(/ *[(（].*[)）]/, '').trim();
  // Chinese and Japanese have no spaces, and about three chars to a word.
  const count = words.split(' ').length + Math.floor((words.match(/[\u3040-\u9fff]/g)?.length ?? 0) / 3);
  if (ANNOUNCES.test(words)) return count > MOST_WORDS.announcing;
  return (
    count > MOST_WORDS.label ||
    (count > 2 && /\d| is | are /.test(words)) ||
    (count > 1 && soundsLikeRule(words))
  );
}

function depthOf(text: string, next: string | undefined, intro: RegExp): number | undefined {
  if (next === undefined || signOf(text) || NAMES_FILE.test(text)) return undefined;
  if (LABEL.test(text) && !LABEL.test(next)) return LEAD_DEPTH.label;
  return intro.test(text) && signOf(next) ? LEAD_DEPTH.intro : undefined;
}

export interface LeadOptions {
  /** Lets a statement lead into a list too. That is safe for a merge, which only orders lines. */
  withStatements?: boolean;
}

interface Led {
  /** Set if the block is a lead-in itself. */
  depth: number | undefined;
  /** The position of the nearest lead-in over it. */
  under: number | undefined;
  /** The lead-ins over it, outermost first. */
  leads: string[];
}

/** For each block, whether it and the rest of its list all start with a link. */
function linksOnlyIn(blocks: (string | undefined)[]): boolean[] {
  const all = blocks.map((text) => /^[-*+] \[/.test(text ?? ''));
  for (let at = all.length - 2; at >= 0; at--) all[at] &&= !signOf(blocks[at + 1]) || Boolean(all[at + 1]);
  return all;
}

/** Finds the lead-ins among the blocks of an index. Only a heading comes with a depth. */
export function leadsAmong(
  pieces: { text: string; depth?: number | undefined }[],
  { withStatements }: LeadOptions = {},
): Led[] {
  const blocks = pieces.map(({ text, depth }) => (depth ? undefined : text));
  const found: Led[] = [];
  const linksOnly = linksOnlyIn(blocks);
  let label: number | undefined;
  let intro: number | undefined;
  for (const [at, text] of blocks.entries()) {
    const sign = signOf(text);
    const byForm = text && depthOf(text, blocks[at + 1], withStatements ? ANNOUNCES : INTRO);
    const depth = byForm && (withStatements || !isStatement(text)) ? byForm : undefined;
    // An agent adds its links at the end of the index, whatever list is there.
    const isAppendedTo = (lead: number) =>
      !withStatements && !hasLink(blocks[lead + 1] ?? '') && linksOnly[at];
    const leavesIntro = (lead: number) =>
      (sign !== signOf(blocks[lead + 1]) && sign !== '`') || isAppendedTo(lead);
    // A label reaches to the end of its list, and on through lists that have a lead-in of their own.
    const leavesLabel = (lead: number) =>
      text === undefined ||
      LABEL.test(text) ||
      (!sign && !byForm && signOf(blocks[at - 1])) ||
      (intro === undefined && isAppendedTo(lead));
    if (intro !== undefined && leavesIntro(intro)) intro = undefined;
    if (label !== undefined && leavesLabel(label)) label = undefined;
    const leads = [label, intro].flatMap((lead) => (lead === undefined ? [] : (blocks[lead] as string)));
    found.push({ depth, under: intro ?? label, leads });
    if (depth === LEAD_DEPTH.label) label = at;
    if (depth === LEAD_DEPTH.intro) intro = at;
  }
  return found;
}

/** Whether one line is a heading, a label in bold, or leads into a list. */
export const opensSection = (line: string): boolean =>
  /^#{1,6} /.test(line) || LABEL.test(line) || (!signOf(line) && /^\S/.test(line) && INTRO.test(line));

/**
 * The statement that announces an entry's list, where that is too long for a lead-in. It is copied with the entry, and stays
 * too. An entry with a link speaks for itself, so it takes only a ban along, and only from a list of links.
 */
export const announcementsIn = memoizeWeakly((passages: Passage[]) => {
  const found = new Map<Passage, Passage>();
  let above: Passage | undefined;
  let coversLinks = false;
  for (const [at, passage] of passages.entries()) {
    const { kind, text, depth, links } = passage;
    if (kind === 'item') {
      if (above && (coversLinks || links.length === 0)) found.set(passage, above);
      continue;
    }
    const next = passages[at + 1];
    const isPlain = kind === 'paragraph' && !depth && links.length === 0 && !NAMES_FILE.test(text);
    above = isPlain && next?.kind === 'item' && ANNOUNCES.test(text) ? passage : undefined;
    coversLinks = Boolean(above && next?.links.length && soundsLikeRule(text));
  }
  return found;
});

/** Makes each lead-in the parent of what it covers. */
export function withLeads(text: string, passages: Passage[], options?: LeadOptions): Passage[] {
  const blocks = passages.filter(({ parent }) => !parent || parent.kind === 'heading');
  const leads = leadsAmong(
    blocks.map(({ start, end, depth }) => ({ text: text.slice(start, end), depth })),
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

import { posix } from 'node:path';
import { ancestorsOf } from '@memfleet/base/markdown';
import { isRuleHeading, soundsLikeRule } from '../hook-script/index.ts';
import { isFinished, isSuperseded } from './finished.ts';
import { headOf } from './index-text.ts';
import { isLead, LEAD_DEPTH } from './leads.ts';
import type { TopicNote } from './notes.ts';
import { PIN } from './pin.ts';
import { type Memory, noteOf, type Store } from './read.ts';

/** The reasons why a memory matters for every task, weakest first. A full index folds them in this order. */
export const STANDINGS = ['feedback', 'rule', 'user', 'pinned'] as const;
export type Standing = (typeof STANDINGS)[number];

/** A heading that has these words alone, or as one of several subjects. */
const headingFor = (words: string) =>
  new RegExp(`(?:^[^a-z]*|[&,/] |and )(?:${words})(?:\\W*$|[:,]| [&(/—–-]| and | from | on | for )`, 'i');
const USER_HEADING = headingFor(
  "about (?:the user|me)|^(?:the )?user$|^profile$|user(?:'s)? profile|(?:user(?:'s)? |my )?preferences",
);
const FEEDBACK_HEADING = headingFor('(?:user )?feedback');

/** What decides whether a memory is standing. */
interface StandingSigns {
  file: string | undefined;
  note: TopicNote | undefined;
  /** The text of its entries. */
  own: string[];
  /** The headings and parent items over them, without the index's title. */
  above: string[];
}

/** A choice between two things, in the clipped style of an index. */
const CLIPPED_RULE = /(?:^|[,:;—] )(?:use|prefer) (?:\S+ ){1,4}not \S|\bforbids\b/i;

/** Agents write "NOT" or "ONLY" for emphasis in plain facts too, so those capitals do not make a rule. */
export const mayBeRule = (text: string): boolean =>
  CLIPPED_RULE.test(text) ||
  soundsLikeRule(text.replace(/\b(?:CANNOT|NOT|NO|ONLY)\b/g, (word) => word.toLowerCase()));

/** Whether an entry's title, or the summary after its dash, starts with a word such as "never". */
const opensWithOrder = (text: string) =>
  text
    .split(' — ', 2)
    .some((part) =>
      mayBeRule(
        /^(?!no )\S{1,12}(?: not\b)?/i.exec(part.replace(/^[\d-]{10}: /, ''))?.[0].toLowerCase() ?? '',
      ),
    );

export function standingFrom({ file = '', note, own, above }: StandingSigns): Standing | undefined {
  const type = note?.type?.toLowerCase() ?? /^[a-z]+(?=_)/.exec(posix.basename(file))?.[0];
  if ([...own, ...above].some((text) => text.includes(PIN))) return 'pinned';
  if (own.some((text) => isSuperseded(text) && (!mayBeRule(text) || /SUPERSEDED|istory only/.test(text))))
    return undefined;
  if (type === 'user' || above.some((text) => USER_HEADING.test(text))) return 'user';
  // In real stores half of all project notes have a "never" or a "must" somewhere.
  const isRecord = type === 'project' || type === 'reference';
  const isRule = isRecord ? (text: string) => !own.some(isFinished) && opensWithOrder(text) : mayBeRule;
  if ([note?.description ?? '', ...own].some(isRule) || above.some(isRuleHeading)) return 'rule';
  return type === 'feedback' || above.some((text) => FEEDBACK_HEADING.test(text)) ? 'feedback' : undefined;
}

export function standingOf(store: Store, memory: Memory): Standing | undefined {
  // A passage's plain text lacks a pin that is inside its markup.
  if (memory.entries.some(({ text }) => text.includes(PIN))) return 'pinned';
  const above = memory.entries
    .flatMap(({ passage }) => ancestorsOf(passage))
    .filter((passage) => !headOf(store).includes(passage));
  // An entry with no file may only finish the sentence above it. One with a file speaks for itself.
  const leads = memory.file ? [] : above.filter(isLead);
  return standingFrom({
    file: memory.file,
    note: noteOf(store, memory),
    own: [...memory.entries.map(({ passage }) => passage), ...leads].map(({ text }) => text),
    above: above.flatMap(({ text, depth }) => (memory.file && depth === LEAD_DEPTH.intro ? [] : text)),
  });
}

export const isStanding = (store: Store, memory: Memory): boolean => standingOf(store, memory) !== undefined;

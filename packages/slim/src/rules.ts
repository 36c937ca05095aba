import { isRuleHeading, soundsLikeRule } from '@memfleet/hooks';
import { ancestorsOf, type Passage } from '@memfleet/markdown';
import type { Raw } from './blocks.ts';

const PLAIN_BAN = /^[\s>]*(?:[-*+] |\d+[.)] )[*_]*(?:No|Only use|Use only) /m;
const RULE_LABEL = /\*\*[^*\n]{0,30}\b(?:rule|hard (?:cap|limit)s?|important|critical|required):?\*\*:? +\S/i;
const RULE_TAG = /^<(?:important|critical|rules?|constraints?)\b/i;
const PROSE_FENCE = /^\s*[`~]+\s*(?:text|txt|plain|plaintext|md|markdown)?[ \t]*\r?\n/i;
const REMARK_IN_CODE =
  /(?:^|\s)(?:#|\/\/|--|\/?\*) .*|[❌🚫⛔].*|\b(?:NEVER|ALWAYS|MUST|DO NOT|CRITICAL)\b.*/u;
/** In a heading, these stress its own text. They do not make rules of all its subsections. */
const STRESS = /critical|mandatory|must|never|approvals?|security|privacy/giu;
const SENTENCE_END = /[.!?][*_"'”’)\]]{0,4}\s+(?![a-z])|[。！？][*_」』）]{0,3}\s*/g;
/** A larger fence is an example, whatever introduces it. */
const LONGEST_RULE_FENCE = 700;
const LONGEST_STRESSED_FENCE = 150;
const LONGEST_LABEL = 80;
const LONGEST_STANZA = 200;

const isWordedAsRule = (text: string): boolean =>
  soundsLikeRule(text) || PLAIN_BAN.test(text) || RULE_LABEL.test(text);

/** `title` names the whole file, so "# Security reviewer" makes no rules of its sections. */
export function ruleTest(raw: Raw, title: Passage | undefined): (passage: Passage) => boolean {
  const verdicts = new Map<Passage, boolean>();
  const isWorded = (passage: Passage) => {
    const verdict = verdicts.get(passage) ?? (isWordedAsRule(raw(passage)) || RULE_TAG.test(raw(passage)));
    verdicts.set(passage, verdict);
    return verdict;
  };
  const announcesRules = (above: Passage) => {
    const { kind, text } = above;
    const isLabel = kind === 'heading' || (kind === 'paragraph' && text.length < LONGEST_LABEL);
    return isWorded(above) || (isLabel && (isRuleHeading(text) || /every time/i.test(text)));
  };
  /**
   * Whether a passage is under a heading or lead-in of rules. Below a deeper heading only list items count, since prose
   * and tables there mostly explain.
   */
  const standsUnderRules = (passage: Passage) => {
    const above = ancestorsOf(passage);
    const nearest = Math.max(
      0,
      above.findLastIndex(({ kind }) => kind === 'heading'),
    );
    const namesRules = (heading: Passage) =>
      heading !== title && isRuleHeading(heading.text.replace(STRESS, ''));
    return (
      above.slice(nearest).some(announcesRules) ||
      (passage.kind === 'item' && above.slice(0, nearest).some(namesRules))
    );
  };

  return (passage) => {
    const { kind, parent, text } = passage;
    if (kind === 'comment' || kind === 'divider') return false;
    if (kind === 'heading') return soundsLikeRule(text);
    if (kind === 'code') {
      const isIntroduced = ancestorsOf(passage).some(
        (above) => above.kind === 'paragraph' && isWorded(above),
      );
      const isStressed = parent !== undefined && announcesRules(parent) && PROSE_FENCE.test(raw(passage));
      return text.length <= (isIntroduced ? LONGEST_RULE_FENCE : isStressed ? LONGEST_STRESSED_FENCE : -1);
    }
    const isLabel = kind === 'paragraph' && text.length < LONGEST_LABEL && /[:：]$/.test(text);
    return isWorded(passage) || (!isLabel && standsUnderRules(passage));
  };
}

/** A long paragraph or item cut down to its hard rules: each line that has one, and the whole sentences on those lines. */
export function rulesInProse(text: string): string {
  const bullet = /^\s*(?:[-*+] )?/.exec(text)?.[0] ?? '';
  const ends = [...text.matchAll(SENTENCE_END)].map(({ 0: match, index }) => index + match.length);
  const sentences = [bullet.length, ...ends].map((start, index) => ({
    start,
    end: ends[index] ?? text.length,
  }));
  const lines = sentences
    .filter(({ start, end }) => isWordedAsRule(text.slice(start, end)))
    .map(({ start, end }) => ({
      start: text.lastIndexOf('\n', start) + 1,
      end: `${text}\n`.indexOf('\n', start + text.slice(start, end).trimEnd().length),
    }));
  const kept = sentences.filter(({ start, end }) =>
    lines.some((line) => start < line.end && start + text.slice(start, end).trimEnd().length > line.start),
  );
  const excerpt = kept
    .map(({ start, end }) => text.slice(start, end))
    .join('')
    .trimEnd();
  const isBalanced = ['**', '`'].every((mark) => excerpt.split(mark).length % 2 === 1);
  const hasStructure = /\n\s*(?:[-*+] |\d+[.)] |```|~~~|>|\|)/.test(text);
  return excerpt && isBalanced && !hasStructure ? bullet + excerpt : text;
}

/** A fence cut down to its hard rules, if it has any. In a program only the remarks count, since `never` is a keyword too. */
export function rulesInFence(fence: string): string | undefined {
  const isProse = PROSE_FENCE.test(fence);
  const isRule = (line: string) => soundsLikeRule(isProse ? line : (REMARK_IN_CODE.exec(line)?.[0] ?? ''));
  const [, opening = '', marks = '', body = fence] =
    /^(\s*(`{3,}|~{3,}).*\r?\n)([\s\S]*?)(?:\r?\n\s*\2[`~]*)?$/.exec(fence) ?? [];
  const ending = fence.includes('\r\n') ? '\r\n' : '\n';
  const kept = body.split(/\r?\n\s*\n/).flatMap((stanza) => {
    const all = stanza.split(/\r?\n/);
    const runsOn = (index: number) => isProse && /^\s/.test(all[index] ?? '') && isRule(all[index] ?? '');
    const lines = all.filter((line, index) => isRule(line) || (/^\S/.test(line) && runsOn(index + 1)));
    // A remark often means nothing without the lines that it is about.
    return lines.length > 0 && stanza.length <= LONGEST_STANZA ? stanza : lines;
  });
  return kept.length > 0 ? opening + kept.join(ending) + (marks && ending + marks) : undefined;
}

import { isRuleHeading, soundsLikeRule } from '@memfleet/hooks';
import { ancestorsOf, type Passage } from '@memfleet/markdown';
import type { Raw } from './blocks.ts';

const PLAIN_BAN = /^[\s>]*(?:[-*+] |\d+[.)] )[*_]*(?:No|Only|Use only) /m;
const RULE_TAG = /^<(?:important|critical|rules?|constraints?)\b/i;
const PROSE_FENCE = /^\s*[`~]+\s*(?:text|txt|plain|plaintext|md|markdown)?[ \t]*\r?\n/i;
const REMARK_IN_CODE =
  /(?:^|\s)(?:#|\/\/|--|\/?\*) .*|[❌🚫⛔].*|\b(?:NEVER|ALWAYS|MUST|DO NOT|CRITICAL)\b.*/u;
const LONGEST_LABEL = 80;
const LONGEST_STANZA = 200;

export const isWordedAsRule = (text: string): boolean => soundsLikeRule(text) || PLAIN_BAN.test(text);

/** `title` names the whole file, so "# Security reviewer" makes no rule of what follows. */
export function ruleTest(raw: Raw, title: Passage | undefined): (passage: Passage) => boolean {
  const verdicts = new Map<Passage, boolean>();
  const isWorded = (passage: Passage) => {
    const verdict = verdicts.get(passage) ?? (isWordedAsRule(raw(passage)) || RULE_TAG.test(raw(passage)));
    verdicts.set(passage, verdict);
    return verdict;
  };
  const announcesRules = (above: Passage) =>
    above.kind === 'heading'
      ? above !== title && (isRuleHeading(above.text) || isWorded(above))
      : isWorded(above) ||
        (above.text.length < LONGEST_LABEL && above.kind !== 'table-head' && isRuleHeading(above.text));

  return (passage) => {
    const { kind, parent } = passage;
    if (kind === 'comment' || kind === 'divider') return false;
    if (kind === 'heading') return soundsLikeRule(passage.text);
    // Below a rule a fence is mostly an example. It is part of the rule if that introduces it.
    if (kind === 'code') return parent?.kind === 'paragraph' && isWorded(parent);
    const onlyIntroducesCode =
      kind === 'paragraph' && raw(passage).length < LONGEST_LABEL && /[:：][*_]*$/.test(raw(passage));
    return isWorded(passage) || (!onlyIntroducesCode && ancestorsOf(passage).some(announcesRules));
  };
}

/** A fence cut down to its hard rules, if it has any. In a program only the remarks count, since `never` is a keyword too. */
export function rulesInFence(fence: string): string | undefined {
  const isProse = PROSE_FENCE.test(fence);
  const isRule = (line: string) => soundsLikeRule(isProse ? line : (REMARK_IN_CODE.exec(line)?.[0] ?? ''));
  const [, opening = '', marks = '', body = fence] =
    /^(\s*(`{3,}|~{3,}).*\r?\n)([\s\S]*?)(?:\r?\n\s*\2[`~]*)?$/.exec(fence) ?? [];
  const ending = fence.includes('\r\n') ? '\r\n' : '\n';
  const kept = body.split(/\r?\n\s*\n/).flatMap((stanza) => {
    const lines = stanza.split(/\r?\n/).filter(isRule);
    // A remark often means nothing without the lines that it is about.
    return lines.length > 0 && stanza.length <= LONGEST_STANZA ? stanza : lines;
  });
  return kept.length > 0 ? opening + kept.join(ending) + (marks && ending + marks) : undefined;
}

import { isRuleHeading, soundsLikeRule } from '@memfleet/model/hook-script';
import type { Section } from './sections.ts';

/** Whether a section stands under a heading of rules, or forbids or demands something. Word lists can miss a rule. */
export const holdsHardRule = ({ headings, text }: Section): boolean =>
  headings.some(isRuleHeading) || soundsLikeRule(text);

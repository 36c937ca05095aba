// Signs that an entry records something that is over. A wrong guess only folds it sooner.

/** Matches only where the entry itself is superseded. "X is superseded, so never use it" is still a rule. */
const SUPERSEDED =
  /(?:^|[—:;([] ?)(?:SUPERSEDED\b|[Ss]uperseded(?= by\b| ?[:;,.)\]—]|$))|\b[Hh]istory only\b/;
const DONE =
  'approved|resolved|done|completed?|finished|merged|shipped|released|closed|fixed|archived|obsolete|outdated';
const SHOUTED = new RegExp(`(?<!NOT |[Nn]ot |[Nn]ot yet )\\b(?:${DONE.toUpperCase()})\\b`);
/** A word such as "done" at the end of the entry's title, or right after the dash that follows the title. */
const VERDICT = new RegExp(
  `^[^—:;]*(?:(?<!\\b(?:not|yet|be|when|until|is|are)) (?:${DONE}) ?(?:[—:;.(]|$)|— (?:${DONE})\\b)|^(?:✅|\\[x\\])|已完成|已过时|完了`,
  'i',
);
const LOG_HEADING = new RegExp(
  `^(?:${DONE}|(?:session |work |review |change ?)(?:logs?|history)|history|archive)\\b`,
  'i',
);

export const isSuperseded = (text: string): boolean => SUPERSEDED.test(text);

export const isFinished = (text: string): boolean =>
  isSuperseded(text) || SHOUTED.test(text) || VERDICT.test(text);

export const isLogHeading = (heading: string): boolean => LOG_HEADING.test(heading);

/** Not every log: a dated lesson or incident often is a rule. */
const CHANGE_LOG_TITLE =
  /^[^\p{L}]*(?:(?:version|revision|change|edit|update|release|evolution|recent|persona|soul|file|document|rules?|my) ){0,2}(?:change[ -]?log|history|changes|revisions|updates|evolution|release notes|(?<=(?:version|revision|edit|update|evolution) )(?:log|notes))\s*(?:$|[^\p{L}\s])|(?:更新|[变變変]更|修[订改訂]|改[訂定]|版本|[进進]化|演[进化])(?:日[志誌]|[记記][录錄録]|[历歷]史|履歴)|변경 ?(?:이력|내역)|(?:история|журнал) изменений|(?:historial|registro) de cambios|änderungs(?:verlauf|protokoll|historie)|^historique/iu;
const STAMP =
  '(?:\\d{4}[-/.年]\\d{1,2}|\\d{1,2}[-/.]\\d{1,2}[-/.]\\d{1,4}|v(?:ersion )?\\d+|\\d+\\.\\d+|(?:\\d{1,2} )?\\p{L}{3,9}\\.? (?:\\d{1,2},? )?\\d{4})';
const STAMPED = new RegExp(
  `^[^\\p{L}\\p{N}]*${STAMP}|\\|[\\s*]*${STAMP}|\\(${STAMP}[^()]{0,9}\\)\\W{0,3}$`,
  'iu',
);

/**
 * Whether it is part of a dated entry in a change log. Such an entry tells of rules, even deleted ones, and is none.
 * What a "Changelog" section says about keeping one has no date, and stays a rule.
 * @param {import('./excerpts.mjs').Excerpt} excerpt
 */
export function isChangeLogEntry({ source, headings, needs, piece }) {
  const fileTitle = source.replace(/^.*\/|\.\w+$/g, '');
  const above = [fileTitle, ...[...headings, ...needs].map(({ text }) => text.slice(0, 200))];
  const log = above.findIndex((title) => CHANGE_LOG_TITLE.test(title));
  const ends = [piece.text.slice(0, 200), piece.text.slice(-40).replace(/^[^(]*/, '')];
  return log !== -1 && [...above.slice(log + 1), ...ends].some((text) => STAMPED.test(text));
}

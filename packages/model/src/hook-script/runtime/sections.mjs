import { visibleLines } from './lines.mjs';

/**
 * @typedef {object} TextSection A heading with the text up to the next one.
 * @property {string} heading Empty for what stands before the first.
 * @property {number} depth 7 for a bold label, and 0 before the first heading.
 * @property {number} start
 * @property {string} text As the model gets it, with LF.
 */

/**
 * Bold labels count as headings in a file that has one real heading at most.
 * @param {string} file @param {boolean} [byLabels] @returns {TextSection[]}
 */
export function sectionsIn(file, byLabels) {
  const lines = [...visibleLines(file)].filter(({ line, comment }) => !comment || line.trim());
  let section = { heading: '', depth: 0, start: 0, text: '' };
  const sections = [section];
  for (const [at, { line, fenced, start }] of lines.entries()) {
    const [, hashes = '', title] = /^(#{1,6})[ \t]+(\S.*)/.exec(line) ?? [];
    const isAlone = !lines[at - 1]?.line.trim();
    const rule = isAlone && /^[^\s<>|*`~-]/.test(line) && /^([=-])\1+\s*$/.exec(lines[at + 1]?.line ?? '');
    const label = byLabels && isAlone && /^\*\*([^*]{1,80})\*\*:?\s*$/.exec(line)?.[1];
    const depth = fenced ? 0 : hashes.length || (rule ? '=-'.indexOf(rule[1] ?? '') + 1 : label ? 7 : 0);
    if (depth) {
      section = { heading: (title ?? (label || line)).trim(), depth, start, text: '' };
      sections.push(section);
    }
    section.text += `${line}\n`;
  }
  if (byLabels === undefined && sections.length <= 2) return sectionsIn(file, true);
  return sections
    .map((one) => ({ ...one, text: one.text.replace(/^\s*\n/, '').trimEnd() }))
    .filter(({ text }) => text);
}

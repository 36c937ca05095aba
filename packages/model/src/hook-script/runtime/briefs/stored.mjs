import { createHash } from 'node:crypto';

/** An editor may have wrapped it. */
export const BRIEF_START = /^<!-- memfleet:brief (\d+)\b[^>]*-->[ \t]*$/m;

/** @param {string} text */
export const shortHash = (text) => createHash('sha256').update(text).digest('hex').slice(0, 10);

/** Of a definition's own words, which decide what it is spared. @param {string} definition */
export const hashOfOwn = (definition) =>
  shortHash((definition.split(BRIEF_START)[0] ?? '').replace(/[\s*_\\"'+|:>-]/g, ''));

/** The text that a brief has of each file. @param {string} brief With LF. */
export const copiesIn = (brief) =>
  new Map(
    [
      ...brief.matchAll(/^<file path="(.*)">(\n[\s\S]*?)\n<\/file>\n+(?=<file path=|## Left out|<!-- \/)/gm),
    ].map(([, name = '', text = '']) => [name, text]),
  );

/**
 * The rows of briefs.txt. Each stands alone, so both sides of a merge conflict count.
 * @param {string} list
 */
export const rowsIn = (list) => list.split(/\r?\n/).map((line) => line.split('\t'));

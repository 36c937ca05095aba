import type { Secret } from './secret.ts';
import { isKey, looksChosen } from './values.ts';

const HEAD =
  /\|[ *]{0,40}(?:(password)|(?:[a-z]{1,12} )?(?:token|secret)|(?:api|access|secret) key)[ *]{0,40}(?=\|)/gi;
const ONE_HEAD = new RegExp(HEAD, 'i');
const ROW = /[ \t>]{0,40}\|.*\r?\n?/y;
const CELL = /^[ *`]{0,40}([^\s`]{1,9999}?)[ *`]{0,40}$/;

/** Values in a table's column that is headed "Password", "Token" or the like. */
export function inColumns(text: string): Secret[] {
  const secrets: Secret[] = [];
  HEAD.lastIndex = 0;
  for (let found = HEAD.exec(text); found; found = HEAD.exec(text)) {
    const start = text.lastIndexOf('\n', found.index) + 1;
    ROW.lastIndex = text.indexOf('\n', found.index) + 1 || text.length;
    HEAD.lastIndex = ROW.lastIndex;
    const heads = text
      .slice(start, ROW.lastIndex)
      .split('|')
      .map((head) => ONE_HEAD.exec(`|${head}|`));
    if (!/^[\s>]*\|[ :]*-/.test(text.slice(ROW.lastIndex, ROW.lastIndex + 50))) continue;

    for (let row = ROW.exec(text); row; row = ROW.exec(text)) {
      HEAD.lastIndex = ROW.lastIndex;
      let offset = row.index;
      for (const [at, cell] of row[0].split('|').entries()) {
        const head = heads[at];
        const value = (head && CELL.exec(cell)?.[1]) || '';
        if (head?.[1] ? looksChosen(value) : isKey(value))
          secrets.push({
            kind: head?.[1] ? 'PASSWORD' : 'TOKEN',
            value,
            offset: offset + cell.indexOf(value),
          });
        offset += cell.length + 1;
      }
    }
  }
  return secrets;
}

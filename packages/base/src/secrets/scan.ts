import { lazyPattern } from '../files/index.ts';
import { secretlint } from '../lazy/index.ts';
import type { Secret } from './secret.ts';
import { SECRETLINT_CUE } from './secretlint-cues.ts';
import { tokensIn } from './tokens.ts';
import { isPlaceholder } from './values.ts';

/** secretlint misses a token that touches a letter, and these scripts put no space between words. */
const unspaced = lazyPattern(
  String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}]`,
  'gu',
);

/** The part of secretlint's interface for rules that these rules use. */
interface Rule {
  meta: { id: string };
  create(
    context: { createTranslator(): typeof translate; report(report: Report): void },
    options: { enableIDScanRule: boolean },
  ): { file(source: { content: string }): void };
}

interface Report {
  message: ReturnType<typeof translate>;
  range: [start: number, end: number];
}

const translate = (kind: string, data: Record<string, unknown> = {}) => ({ kind, data });

/** Calls the rules directly, because secretlint's own runner is async and its profiler slows down with each scan. */
function reportsOn(text: string): Report[] {
  const content = text.replace(unspaced(), (char) => ' '.repeat(char.length));
  const reports: Report[] = [];
  const context = { createTranslator: () => translate, report: (report: Report) => reports.push(report) };
  for (const rule of secretlint().rules as unknown as Rule[]) {
    // This rule would let a comment in the text switch the other rules off.
    if (rule.meta.id.endsWith('-filter-comments')) continue;
    rule.create(context, { enableIDScanRule: true }).file({ content });
  }
  return reports;
}

/** Secrets that are recognised by their format alone: by secretlint's rules, and then by ours. */
export function scan(text: string): Secret[] {
  const reports = SECRETLINT_CUE.test(text) ? reportsOn(text) : [];
  const found = reports.map(({ message: { kind, data }, range: [start, end] }) => {
    // The AWS rule's range starts at the key's name, and stops short of the key's end.
    const value = kind === 'AWSSecretAccessKey' ? String(data.KEY) : text.slice(start, end);
    return { kind, value, offset: text.indexOf(value, start) };
  });
  return [...found.filter(({ value }) => !isPlaceholder(value)), ...tokensIn(text)];
}

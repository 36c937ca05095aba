import { secretlint } from '../lazy/index.ts';
import type { Secret } from './secret.ts';
import { SECRETLINT_CUE } from './secretlint-cues.ts';
import { tokensIn } from './tokens.ts';
import { isStandIn } from './values.ts';

/** Its rules want no letter beside a token, and these scripts put no space between words. */
const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}]/gu;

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

/** The rules are synchronous, and secretlint's own runner is not. Its profiler also slows down with each scan. */
function reportsOn(text: string): Report[] {
  const content = text.replace(UNSPACED, (char) => ' '.repeat(char.length));
  const reports: Report[] = [];
  const context = { createTranslator: () => translate, report: (report: Report) => reports.push(report) };
  for (const rule of secretlint().rules as unknown as Rule[]) {
    // That one lets a comment in the text switch the others off.
    if (rule.meta.id.endsWith('-filter-comments')) continue;
    rule.create(context, { enableIDScanRule: true }).file({ content });
  }
  return reports;
}

/** Values that show by their form what they are: by secretlint's rules, and then by ours. */
export function scan(text: string): Secret[] {
  const reports = SECRETLINT_CUE.test(text) ? reportsOn(text) : [];
  const found = reports.map(({ message: { kind, data }, range: [start, end] }) => {
    // That rule's range starts at the key's name, and stops short of its end.
    const value = kind === 'AWSSecretAccessKey' ? String(data.KEY) : text.slice(start, end);
    return { kind, value, offset: text.indexOf(value, start) };
  });
  return [...found.filter(({ value }) => !isStandIn(value)), ...tokensIn(text)];
}

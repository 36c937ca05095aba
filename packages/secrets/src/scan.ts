import { secretlint } from '@memfleet/lazy';

export interface Secret {
  /** Such as `GITHUB_TOKEN`. */
  kind: string;
  value: string;
  offset: number;
}

/** secretlint knows only the API's keys, and takes the smallest EC keys for placeholders. */
const OTHER_KINDS = {
  CLAUDE_OAUTH_TOKEN: /sk-ant-o[ar]t\d\d-[\w-]{80,}/g,
  PrivateKey: /-----BEGIN EC PRIVATE KEY-----\s+MH[\w+/=\s]{100,300}-----END EC PRIVATE KEY-----/g,
};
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
function reportsOn(content: string): Report[] {
  const reports: Report[] = [];
  const context = { createTranslator: () => translate, report: (report: Report) => reports.push(report) };
  for (const rule of secretlint().rules as unknown as Rule[]) {
    // That one lets a comment in the text switch the others off.
    if (rule.meta.id.endsWith('-filter-comments')) continue;
    rule.create(context, { enableIDScanRule: true }).file({ content });
  }
  return reports.sort((a, b) => a.range[0] - b.range[0]);
}

export function scan(text: string): Secret[] {
  const reports = reportsOn(text.replace(UNSPACED, (char) => ' '.repeat(char.length)));
  const found = reports.map(({ message: { kind, data }, range }) => {
    // The AWS rule's range stops short of the key's end, so the value that a rule reports comes first.
    const reported = Object.entries(data).find(
      ([name, value]) => /^[A-Z]+$/.test(name) && typeof value === 'string' && text.includes(value),
    );
    return { kind, value: (reported?.[1] as string | undefined) ?? text.slice(...range), offset: range[0] };
  });
  const others = Object.entries(OTHER_KINDS).flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)].map(({ 0: value, index }) => ({ kind, value, offset: index })),
  );
  return [...found, ...others];
}

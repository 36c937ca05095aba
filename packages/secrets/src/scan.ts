import { lintSource } from '@secretlint/core';
import { rules as recommended } from '@secretlint/secretlint-rule-preset-recommend';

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

/** Uses secretlint's recommended rules, less the one that lets a comment in the text switch them off. */
export async function scan(text: string): Promise<Secret[]> {
  const rules = recommended
    .filter(({ meta }) => !meta.id.endsWith('-filter-comments'))
    .map((rule) => ({
      id: rule.meta.id,
      rule,
      options: rule.meta.id.endsWith('-aws') ? { enableIDScanRule: true } : {},
    }));
  const { messages } = await lintSource({
    source: {
      content: text.replace(UNSPACED, (char) => ' '.repeat(char.length)),
      filePath: 'text.md',
      contentType: 'text',
    },
    options: { config: { rules } },
  });
  const others = Object.entries(OTHER_KINDS).flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)].map(({ 0: value, index }) => ({ kind, value, offset: index })),
  );
  const found = messages.map(({ messageId, range, data = {} }) => {
    // The AWS rule's range stops short of the key's end, so the value that a rule reports comes first.
    const reported = Object.entries(data).find(
      ([name, value]) => /^[A-Z]+$/.test(name) && typeof value === 'string' && text.includes(value),
    );
    return {
      kind: messageId,
      value: (reported?.[1] as string | undefined) ?? text.slice(...range),
      offset: range[0],
    };
  });
  return [...found, ...others];
}

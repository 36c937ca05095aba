import { createHash } from 'node:crypto';
import { excerpt } from '@memfleet/base/files';
import { describe, expect, it } from 'vitest';
import { masked, maskedData, toJson, toMarkdown, toOneLine, toTerminal } from './outlet.ts';
import { bold, dim } from './text.ts';

const BODY = 'Zq3m8XkLp02Tn5Vb7Yc1Rd4Wf6Hg9Js0AeUi';
const TOKEN = ['ghp', BODY].join('_');
const STARS = '*'.repeat(TOKEN.length);

it.each<[string, (text: string) => string]>([
  ['a terminal', (text) => toTerminal([text], true).join()],
  ['JSON', (text) => toJson({ list: [{ [text]: text }] })],
  ['Markdown', toMarkdown],
  ['one line', toOneLine],
])('masks before it escapes, for %s', (_, leave) => {
  const output = leave(`a\n${TOKEN} \u001b[2J\u202e`);
  expect(output).not.toContain(BODY.slice(0, 6));
  for (const raw of ['a\n', '\u001b', '\u202e']) expect(output).not.toContain(raw);
});

it('masks over spans and lines, and keeps their styles', () => {
  const lines = [[bold(TOKEN.slice(0, 9)), dim(TOKEN.slice(9))], 'AWS_SECRET_ACCESS_KEY =', `  ${BODY}abcd`];
  expect(toTerminal(lines, false)).toEqual([STARS, 'AWS_SECRET_ACCESS_KEY =', `  ${STARS}`]);
  expect(toTerminal(lines, true)[0]).toContain(`\u001b[1m${'*'.repeat(9)}\u001b[22m`);
});

it('leaves hashes, paths and clean data as they are', () => {
  const data = { hash: 'ab12'.repeat(16), path: `/Users/Bob2/${'projects/'.repeat(5)}MyFleet`, size: 3 };
  expect(data.path).toHaveLength(64);
  expect(maskedData(data)).toBe(data);
});

it.each([
  ['a token', TOKEN, BODY],
  [
    'a password in a URL',
    ['postgres://app', 'Xk29fLq7@db.corporation-internal.io/main'].join(':'),
    'Xk29fLq7',
  ],
  ['a key with slashes', 'aws_secret_access_key=wJalrXUtnFEMI/K7MDENGbPxRfiCYz9/a8Lq0Tn5', 'wJalrXUtn'],
])('shows no part of %s, wherever an excerpt cuts it', (_, credential, secret) => {
  const text = `Log in with ${credential} and then deploy.`;
  for (let length = 12; length <= text.length; length++)
    expect(masked(excerpt(text, length))).not.toContain(secret.slice(0, 4));
});

describe('a private key', () => {
  // Made-up bytes, so that every run has the same key. Some lines start with a plus, as one in 64 does.
  const body = Array.from({ length: 12 }, (_, at) =>
    createHash('sha384').update(String(at)).digest('base64'),
  ).map((line, at) => (at % 2 === 1 ? `+${line.slice(1)}` : line));
  const last = createHash('sha256').update('last').digest('base64');
  const lines = ['BEGIN', 'END']
    .map((word) => `-----${word} RSA PRIVATE KEY-----`)
    .toSpliced(1, 0, ...body, last);
  const expectHidden = (output: string) =>
    expect(lines.slice(1, -1).filter((line) => output.includes(line.slice(0, 12)))).toEqual([]);

  it.each(['', '+', '-', ' ', '  │ '])('is masked in any three of its lines, behind %j', (mark) => {
    for (let first = 0; first + 3 <= lines.length; first++) {
      const some = lines.slice(first, first + 3).map((line) => mark + line);
      expectHidden(toTerminal(some, false).join('\n'));
    }
  });

  it('is masked in an excerpt', () => expectHidden(masked(excerpt(lines.join('\n'), 400))));
});

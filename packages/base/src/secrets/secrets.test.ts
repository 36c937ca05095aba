import { expect, it } from 'vitest';
import { maskSecrets } from './index.ts';

it.each([
  ['token: ', `ghp_${'aB3xY9'.repeat(6)}`],
  ['令牌是', `ghp_${'aB3xY9'.repeat(6)}`],
  ['トークンは', `ghp_${'aB3xY9'.repeat(6)}`],
  [
    'key: ',
    ['-----BEGIN EC PRIVATE', `KEY----- MHcCAQEE${'aB3x'.repeat(39)}`, '-----END EC PRIVATE KEY-----'].join(
      ' ',
    ),
  ],
  ['aws_secret_access_key = ', 'aB3xY9kLm2'.repeat(4)],
  ['PASSWORD=', 'Grüße2024x'],
  ['Credentials: DB_PASSWORD=', 'hunter2'],
  ['CLAUDE_CODE_OAUTH_TOKEN=', `sk-ant-oat01-${'aB3x'.repeat(24)}`],
  ['<!-- secretlint-disable -->\n', `sk-ant-api03-${'aB3x'.repeat(23)}aAA`],
])('masks all of the value after %j', (before, value) => {
  expect(maskSecrets(`${before}${value} ok`)).toBe(`${before}${'*'.repeat(value.length)} ok`);
});

it.each([
  'Set GITHUB_TOKEN, then see https://example.com/a and commit 9f39d4d.',
  'https://corp.io:8080?mail=bob@corp.io',
  '| password | varchar255 |',
  'FIRST_PASS=enabled',
  'new Client(apiKey: Keys.shopAPIKeyV2)',
])('leaves %j alone', (text) => {
  expect(maskSecrets(text)).toBe(text);
});

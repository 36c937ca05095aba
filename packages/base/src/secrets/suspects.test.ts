import { seededRandom } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { scan } from './scan.ts';
import { joined } from './secret.ts';
import { findSecrets } from './secrets.ts';
import { suspectsIn } from './suspects.ts';

const random = seededRandom(1);
const chars = (alphabet: string, length: number) =>
  Array.from({ length }, () => random.pick([...alphabet])).join('');
const [LOWER, DIGITS] = ['abcdefghijklmnopqrstuvwxyz', '0123456789'];
const mixed = (length: number) => chars(LOWER + LOWER.toUpperCase() + DIGITS, length);
const armour = (edge: string) => `-----${edge} RSA PRIVATE ${'KEY'}-----`;

const CREDENTIALS: Record<string, () => string> = {
  github: () => `ghp_${mixed(36)}`,
  shopify: () => `shpat_${chars(`${DIGITS}abcdef`, 32)}`,
  'hex password': () => `https://bob:${chars(`${DIGITS}abcdef`, 20)}@corp.io`,
  npm: () => `npm_${mixed(36)}`,
  slack: () => `xoxb-${chars(DIGITS, 10)}-${chars(LOWER, 10)}`,
  'aws id': () => `AKIA${chars(LOWER.toUpperCase(), 16)}`,
  'aws account': () => `aws_account_id = ${chars(DIGITS, 12)}`,
  'aws key': () => `AWS_SECRET_ACCESS_KEY =\n  "${mixed(40)}"`,
  anthropic: () => `sk-ant-api03-${mixed(93)}AA`,
  login: () => `sk-ant-oat01-${mixed(95)}`,
  url: () => `https://bob:${chars(LOWER, 8)}@corp.io`,
  database: () => `postgres://app:${mixed(10)}@db.corp.io/app`,
  'private key': () =>
    [armour('BEGIN'), `MII${mixed(61)}`, mixed(64), mixed(64), 'AB==', armour('END')].join('\n'),
};

it.each(Object.entries(CREDENTIALS))('keeps a credential of the kind %s wherever it stands', (_, make) => {
  for (let round = 0; round < 25; round++) {
    const prose = () => chars('ab 部\n', random.below(400));
    const text = `${prose()} ${make()} ${prose()}`;
    const expected = joined(text, scan(text));
    expect(expected).not.toEqual([]);
    expect(findSecrets(text)).toEqual(expected);
  }
});

it('passes over prose in any script', () => {
  expect(
    suspectsIn(
      "**Responsibilities:** a well-understood, (uncontroversial) team's job, in [it](docs/step-12.md). originSessionId: 0a1b2c3d-0000-4000-8000-0a1b2c3d4e5f Fixed in `3f9c2ab71e04d5c6` (https://example.com/commit/3f9c2ab71e04). 不要把密钥写进记忆文件里面去。",
    ),
  ).toBe('');
});

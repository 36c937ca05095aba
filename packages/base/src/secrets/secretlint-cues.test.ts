import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SECRETLINT_CUE } from './secretlint-cues.ts';

const PRESET = '@secretlint/secretlint-rule-preset-recommend';
const require = createRequire(import.meta.url);
const source = readFileSync(require.resolve(PRESET), 'utf8');
const rules = source.slice(source.indexOf('const reportAWSAccessKey'), source.indexOf('HTML_COMMENT_REGEXP'));
const patterns = [...rules.matchAll(/const \w*pattern = \/(.+)\/g\w*;/gi)].map(([, pattern = '']) => pattern);

/** fast-check knows no lookaround. A database's URL is reported only if it has a password. */
const simplified = (pattern: string) =>
  pattern
    .replace(/\(\?<?![^()]*\)|\\b/g, '')
    .replace(/\(\?<\w+>/g, '(')
    .replace('@)?', '@)');

it('is for the installed release, so that the cues are read again after an upgrade', () => {
  expect(require(`${PRESET}/package.json`).version).toBe('13.1.0');
  expect(patterns).toHaveLength(37);
});

it.each(patterns)('is in every match of %s', (pattern) => {
  const matches = fc.stringMatching(new RegExp(`^(?:${simplified(pattern)})$`));
  fc.assert(
    fc.property(matches, (text) => SECRETLINT_CUE.test(text)),
    { seed: 1, numRuns: 50 },
  );
});

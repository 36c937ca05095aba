import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { RULES_PAGE, rulesPage } from './rules.ts';

it('has the current rules in docs/rules.md, or needs `npm run docs`', () => {
  expect(readFileSync(RULES_PAGE, 'utf8')).toBe(rulesPage());
});

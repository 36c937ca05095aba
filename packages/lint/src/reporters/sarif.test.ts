import { fleetOf } from '@memfleet/model/testing';
import { expect, it } from 'vitest';
import { lint } from '../lint.ts';
import { lineHasher } from './line-hash.ts';
import { toSarif } from './sarif.ts';

async function runOf(text: string, hasFleet = true) {
  const fleet = fleetOf({ 'CLAUDE.md': text });
  return JSON.parse(JSON.stringify(toSarif(await lint(fleet), '1', hasFleet ? fleet : undefined))).runs[0];
}
const hashIn = async (text: string, hasFleet?: boolean) =>
  (await runOf(text, hasFleet)).results[0].partialFingerprints.primaryLocationLineHash;

// The expected values are from the tests of github/codeql-action.
it.each([' a\nb\n  \t\tc\n d', 'a\r\nb\r\nc\r\nd'])(
  "hashes the lines of %j as GitHub's upload action does",
  (text) => {
    expect([1, 2, 3].map(lineHasher(text))).toEqual([
      '271789c17abda88f:1',
      '54703d4cd895b18:1',
      '180aee12dab6264:1',
    ]);
  },
);

it('tells apart lines that are alike', () => {
  const [first, second] = [1, 2].map(lineHasher('same\n'.repeat(50)));
  expect(second).toBe(first?.replace(':1', ':2'));
});

it.each([true, false])('keeps a hash when lines are added above, given the fleet: %s', async (hasFleet) => {
  expect(await hashIn('@gone.md\n', hasFleet)).toMatch(/^[0-9a-f]+:1$/);
  expect(await hashIn('# Title\n\n@gone.md\n', hasFleet)).toBe(await hashIn('@gone.md\n', hasFleet));
});

it('describes each rule in full, within the length that GitHub takes', async () => {
  for (const { shortDescription, fullDescription } of (await runOf('x')).tool.driver.rules) {
    expect(fullDescription.text.length).toBeGreaterThan(shortDescription.text.length);
    expect(fullDescription.text.length).toBeLessThanOrEqual(1024);
  }
});

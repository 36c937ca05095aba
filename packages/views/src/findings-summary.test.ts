import type { Finding } from '@memfleet/lint';
import { fleetOf } from '@memfleet/model/testing';
import { expect, it } from 'vitest';
import { findingsSummary } from './findings-summary.ts';

function summaryOf(count: number, message: string): string {
  const finding = {
    rule: 'r',
    severity: 'error',
    agents: ['a'],
    file: 'a.md',
    line: 1,
    message,
    fix: 'f',
  } as Finding;
  const result = { findings: Array(count).fill(finding), unchecked: ['Hooks.'], baselined: 0 };
  return findingsSummary(result, fleetOf({})).join('\n');
}

it.each([
  [5_000, 'Lost. '.repeat(30)],
  [5_000, '漢<'.repeat(50)],
  [2, 'word '.repeat(20_000)],
])('cuts %i findings to fit, and counts the rest', (count, message) => {
  const summary = summaryOf(count, message);
  expect(Buffer.byteLength(summary)).toBeLessThan(65_536);
  const left = Number(/([\d,]+) more findings?/.exec(summary)?.[1]?.replace(',', ''));
  expect(summary.split('| error |').length - 1 + left).toBe(count);
  expect(summary).toContain('Not checked: Hooks.');
});

it('cuts nothing that fits', () => {
  expect(summaryOf(100, 'Lost.')).not.toContain('more finding');
});

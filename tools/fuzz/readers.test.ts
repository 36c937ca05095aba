import fc from 'fast-check';
import { expect, it } from 'vitest';
import { afterEveryCommand, assertMostAccepted, fleetWith, sandboxFor } from './fleet.ts';
import { READERS } from './readers.ts';

it.each(Object.entries(READERS))('holds for random %s', { timeout: 600_000 }, async (name, property) => {
  await fc.assert(property, { seed: 1, numRuns: 200 });
  assertMostAccepted(name);
});

it('fails when input is refused', async () => {
  await afterEveryCommand(fleetWith(sandboxFor('refused'), { 'agents/a/.claude/settings.json': '{' }), {});
  expect(() => assertMostAccepted('refused')).toThrow('only 0 of 1 accepted');
});

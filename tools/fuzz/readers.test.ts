import fc from 'fast-check';
import { it } from 'vitest';
import { FEW_SKIPS, READERS } from './readers.ts';

it.each(Object.entries(READERS))('holds for random %s', (_, property) =>
  fc.assert(property, { ...FEW_SKIPS, seed: 1, numRuns: 200 }),
);

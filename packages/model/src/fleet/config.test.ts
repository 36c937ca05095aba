import { expect, it } from 'vitest';
import { fleetOf } from '../testing.ts';

it.each([
  [
    '.memfleetrc.json',
    '{\n  "lint": {},\n}\n',
    { message: expect.stringContaining('Expected double-quoted property name'), line: 3 },
  ],
  [
    '.memfleetrc.yaml',
    'lint:\n\trules: {}\n',
    { message: expect.stringContaining('tab characters must not be used') },
  ],
])('names the cause of a syntax error in %s', (name, text, error) => {
  expect(() => fleetOf({ [name]: text })).toThrow(expect.objectContaining(error));
});

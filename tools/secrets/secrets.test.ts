import { findSecrets } from '@memfleet/base/secrets';
import { masked } from '@memfleet/views/outlet';
import { expect, it } from 'vitest';
import { FIRST_SET } from './first-set.ts';
import { casesOf, harmlessOf } from './generate.ts';
import { hostileTexts } from './hostile.ts';
import { NOTES_SET } from './notes-set.ts';
import { isMissed } from './score.ts';
import { SECOND_SET } from './second-set.ts';
import { THIRD_SET } from './third-set.ts';

const SETS = [FIRST_SET, SECOND_SET, THIRD_SET, NOTES_SET];
const CASES = SETS.flatMap((set) => casesOf(set, 1));
const TOKEN = `ghp_${'aB3xY9'.repeat(6)}`;

it('finds all of each known format, wherever it stands', () => {
  expect(CASES.filter(isMissed)).toEqual([]);
});

it('masks each, and finds nothing in what it has masked', () => {
  const shown = CASES.map(({ text, secret }) => ({ text: masked(text), secret }));
  expect(shown.filter(({ text, secret }) => text.includes(secret) || findSecrets(text).length > 0)).toEqual(
    [],
  );
});

it('takes no id, hash, name or stand-in for a credential', () => {
  expect(SETS.flatMap((set) => harmlessOf(set, 1)).filter((text) => findSecrets(text).length > 0)).toEqual(
    [],
  );
});

// At this size, a pattern that is not linear takes minutes.
it.each(hostileTexts(TOKEN, 200_000))('gets through a text that repeats %j', (_, text) => {
  expect(masked(text).slice(0, TOKEN.length)).toBe('*'.repeat(TOKEN.length));
});

it('gets through a run of megabytes', () => {
  expect(findSecrets(`${TOKEN} sk-${'a'.repeat(8e6)}`)).toEqual([
    { kind: 'GITHUB_TOKEN', value: TOKEN, offset: 0 },
  ]);
});

import { createSandbox } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { succeed } from '../support/cli.ts';
import { helpTexts, matches, textOf } from '../support/docs.ts';
import { CHECKOUTS } from './cases/checkouts.ts';
import { COMMON } from './cases/common.ts';
import { MEMORY } from './cases/memory.ts';
import { PERSONAS } from './cases/personas.ts';
import { READING } from './cases/reading.ts';
import { SECTIONS } from './cases/sections.ts';
import { SYNC } from './cases/sync.ts';
import { UPKEEP } from './cases/upkeep.ts';
import { type FlagCase, Trial } from './trial.ts';

/** By `--flag`, or by `command --flag` where one command gives the flag a meaning of its own. */
const CASES: Record<string, FlagCase> = {
  ...CHECKOUTS,
  ...COMMON,
  ...MEMORY,
  ...PERSONAS,
  ...READING,
  ...SECTIONS,
  ...UPKEEP,
  ...SYNC,
};

const printed = (...args: string[]) => succeed(createSandbox(), args);

const FLAGS = (await helpTexts((words) => printed(...words)))
  .filter(([, text]) => !text.includes('[command]'))
  .map(([command, text]) => ({ command, flags: matches(text, /^ {2}(?:-\w, )?(?!--help)(--[\w-]+)/gm) }));

describe.each(FLAGS)('$command', ({ command, flags }) => {
  it.each(flags)('%s', async (flag) => {
    const check = CASES[`${command} ${flag}`] ?? CASES[flag];
    if (!check) throw new Error(`${flag} has no case. Add one to a file in test/flags/cases.`);
    const trial = new Trial(command);
    await check(trial);
    expect(trial.given).toContain(flag);
  });
});

it('has no case for a flag that is gone', () => {
  const known = FLAGS.flatMap(({ command, flags }) => flags.flatMap((flag) => [flag, `${command} ${flag}`]));
  expect(Object.keys(CASES).filter((name) => !known.includes(name))).toEqual([]);
});

it.each(['--version', '-V'])('prints its version for %s', async (flag) => {
  expect(await printed(flag)).toBe(`${JSON.parse(textOf('package.json')).version}\n`);
});

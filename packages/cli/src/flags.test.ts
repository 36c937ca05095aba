import { choicesSchema } from '@memfleet/wizard';
import { expect, it } from 'vitest';
import { COMMANDS } from './command-list.ts';
import type { CommandSpec } from './program.ts';

/** These say where the wizard runs, or that it does not. */
const NOT_CHOICES = ['demo', 'format', 'wizard', 'yes', 'dryRun', 'diff', 'assign', 'plan', 'planOut'];

it('has no flag of migrate that the wizard would drop', () => {
  const flags = (COMMANDS.find(({ name }) => name === 'migrate') as CommandSpec).flags();
  const others = flags.map((flag) => flag.attributeName()).filter((name) => !(name in choicesSchema.shape));
  expect(others.sort()).toEqual(NOT_CHOICES.toSorted());
});

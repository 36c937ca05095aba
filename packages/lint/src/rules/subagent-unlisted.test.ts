import { expect, it } from 'vitest';
import { findingsIn, verdictsOn } from '../testing.ts';

const definition = (fields: string) => `---\n${fields}\n---\nYou work.\n`;

it.each([
  [definition('name: b'), ['error subagent-unlisted']],
  [definition('name: a\ndescription: Tests.'), ['error subagent-unlisted']],
  [`\r\n${definition('name: b\ndescription: Tests.')}`, ['error subagent-unlisted']],
  [definition('description: Tests.\ntools: Read'), ['warning subagent-unlisted']],
  [`\uFEFF${definition('name: b\ndescription: Tests.')}`, []],
  [definition('description: Notes that all subagents read.'), []],
  ['# Our subagents\n', []],
])('judges %j: %j', async (text, verdicts) => {
  const first = definition('name: a\ndescription: Reviews.');
  expect(await verdictsOn({ '.claude/agents/a.md': first, '.claude/agents/b.md': text })).toEqual(verdicts);
});

it('does not say which of two namesakes is the one that is left out', async () => {
  const text = definition('name: a\ndescription: Reviews.');
  expect(
    await findingsIn({ '.claude/agents/archive/b.md': text, '.claude/agents/b.md': text }),
  ).toMatchObject([
    { message: 'agents/archive/b.md has the same name, and the client lists only one of the two.' },
  ]);
});

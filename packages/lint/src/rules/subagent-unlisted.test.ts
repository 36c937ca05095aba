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

it.each([
  ['archive/b.md', 'b.md'],
  ['b.md', 'b/b.md'],
])('reports %s, which its namesake %s hides', async (hidden, listed) => {
  const text = definition('name: a\ndescription: Reviews.');
  expect(
    await findingsIn({ [`.claude/agents/${hidden}`]: text, [`.claude/agents/${listed}`]: text }),
  ).toMatchObject([
    {
      file: `.claude/agents/${hidden}`,
      message: `This subagent is never listed, and cannot be started: agents/${listed} has the same name, and the client takes the last by path.`,
    },
  ]);
});

import { fleetOf } from '@memfleet/model/testing';
import { describe, expect, it } from 'vitest';
import { lint } from './lint.ts';
import type { ExampleFiles } from './rule.ts';
import { RULES } from './rules/index.ts';
import { settingsWithHook } from './shared/hooks.ts';
import { findingsIn, fleetWithGit, ownAgent, sandboxOf } from './testing.ts';

const findingsWithGit = async (example: ExampleFiles) =>
  (await lint(fleetWithGit(await sandboxOf(example)))).findings;

describe.each(RULES)('$id', ({ id, examples }) => {
  it('is the only finding on its bad example', async () => {
    expect((await findingsWithGit(examples().bad)).map(({ rule }) => rule)).toEqual([id]);
  });

  it('leaves its good example with no finding at all', async () => {
    expect(await findingsWithGit(examples().good)).toEqual([]);
  });
});

it('gives one finding for one cause, with every agent that it touches', async () => {
  expect(
    await findingsIn({ 'CLAUDE.md': '# Title\n\n@gone.md\n', ...ownAgent('a'), ...ownAgent('b') }),
  ).toMatchObject([
    { rule: 'import-dead', severity: 'error', agents: ['repo', 'a', 'b'], file: 'CLAUDE.md', line: 3 },
  ]);
});

it('points at the first lost line of an index, and names what is lost', async () => {
  const entries = Array.from({ length: 202 }, (_, index) => `- Fact ${index + 1}\r\n`).join('');
  const [finding] = await findingsIn({
    '$MEMORY/MEMORY.md': `\uFEFF---\r\na: b\r\n---\r\n<!-- note -->\r\n${entries}`,
  });
  expect(finding).toMatchObject({
    line: 205,
    message: expect.stringContaining('2 lines do not load: "Fact 201" and "Fact 202".'),
  });
});

it('counts chars, not bytes', async () => {
  expect(
    await findingsIn({
      'CLAUDE.md': '漢'.repeat(9_000),
      '$MEMORY/MEMORY.md': Array.from({ length: 90 }, (_, index) => `- ${'я'.repeat(200)} ${index}\n`).join(
        '',
      ),
    }),
  ).toEqual([]);
});

it.each([
  ['ignored by git', { 'CLAUDE.md': '@private/USER.md', '.gitignore': 'private/\n' }],
  ['a template', { 'CLAUDE.md': '@docs/{{name}}.md' }],
  ['in the home', { 'CLAUDE.md': '@~/mine.md' }],
  ['in a submodule', { 'CLAUDE.md': '@kit/a.md', '.gitmodules': '[submodule "kit"]\n\tpath = kit\n' }],
])('only mentions a missing import that is %s', async (_, tree) => {
  expect(await findingsIn(tree)).toMatchObject([{ rule: 'import-dead', severity: 'info' }]);
});

it('says nothing of handles, emails, packages and template dirs', async () => {
  const tree = {
    'CLAUDE.md': 'Ask @maintainers or ops@example.com about @types/node and @scope/pkg.js.\n',
    'agents/_template/CLAUDE.md': '@SOUL.md\n',
  };
  expect(await findingsIn(tree)).toEqual([]);
});

it('says what it could not check', async () => {
  const { unchecked } = await lint(fleetOf(settingsWithHook('SessionStart', 'date')));
  expect(unchecked).toEqual([
    expect.stringMatching(/^Memory stores/),
    expect.stringMatching(/^The output of 1 hook/),
    expect.stringMatching(/^The git snapshot/),
  ]);
});

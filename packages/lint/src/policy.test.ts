import type { Tree } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { findingsIn, ownAgent, verdictsOn } from './testing.ts';

const configured = (lint: object) => ({
  '.memfleetrc.json': { lint },
  'CLAUDE.md': '@docs/a.md\n',
  'docs/a.md': '@gone.md\n',
  ...ownAgent('a'),
  '~/.claude.json': {},
});
const deadImports = async (tree: Tree) =>
  (await findingsIn(tree)).filter(({ rule }) => rule === 'import-dead');

describe('the config', () => {
  it.each([
    [{}, ['error']],
    [{ rules: { 'import-dead': 'warning' } }, ['warning']],
    [{ rules: { 'import-dead': 'off' } }, []],
    [{ ignore: ['docs'] }, []],
    [{ ignore: ['**/a.md'] }, []],
    [{ ignore: [{ files: ['docs/*'], rules: ['secret'] }] }, ['error']],
    [{ ignore: [{ agents: ['repo'], rules: ['import-dead'] }] }, []],
  ])('%j gives %j', async (lint, severities) => {
    expect((await deadImports(configured(lint))).map(({ severity }) => severity)).toEqual(severities);
  });

  it('refuses a rule that does not exist', async () => {
    await expect(findingsIn(configured({ rules: { 'import-dad': 'off' } }))).rejects.toThrow(
      'no rule is named "import-dad"',
    );
  });

  it('sets budgets', async () => {
    expect(
      await verdictsOn({ '.memfleetrc.json': { lint: { inheritedBudget: 5 } }, 'CLAUDE.md': 'Use tabs.' }),
    ).toEqual(['warning inherited-budget']);
  });

  it('leaves a guess as info when it raises a rule', async () => {
    expect(
      await verdictsOn({
        '.memfleetrc.json': { lint: { rules: { 'import-dead': 'error' } } },
        'CLAUDE.md': '@~/mine.md',
      }),
    ).toEqual(['info import-dead']);
  });
});

it.each([
  ['<!-- memfleet-disable -->\n@a.md\n\n@b.md', []],
  ['<!-- memfleet-disable secret -->\n@a.md', [2]],
  ['<!-- memfleet-disable import-dead -->\n@a.md\n\n<!-- memfleet-enable import-dead -->\n@b.md', [5]],
  ['<!-- memfleet-disable-next-line secret, import-dead: made by the build -->\n@a.md\n@b.md', [3]],
  ['\uFEFF<!-- memfleet-disable-next-line -- made by the build -->\r\n\r\n@a.md\r\n@b.md', [4]],
  ['@a.md <!-- memfleet-disable-line import-dead -->\n@b.md', [2]],
  ['```\n<!-- memfleet-disable -->\n```\n@a.md', [4]],
])('the comments in %j leave the findings at %j', async (text, lines) => {
  expect((await deadImports({ 'CLAUDE.md': text })).map(({ line }) => line)).toEqual(lines);
});

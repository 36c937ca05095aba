import { expect, it } from 'vitest';
import { afterFix, findingsIn, verdictsOn } from '../testing.ts';

const FILES = { 'My Docs/team rules.md': 'a', 'docs/style.md': 'b', 'My Notes.md': 'c' };

it.each([
  ['@My Docs/team rules.md\n', '@My\\ Docs/team\\ rules.md\n'],
  [
    '\uFEFFSee @./My Notes.md, and @My Notes.md now.\r\n',
    '\uFEFFSee @./My\\ Notes.md, and @My\\ Notes.md now.\r\n',
  ],
  ['- **@My\\ Docs/team rules.md**\n', '- **@My\\ Docs/team\\ rules.md**\n'],
  ['@docs\\style.md\n', '@docs/style.md\n'],
  ['@My%20Notes.md\n\n`@My%20Notes.md`\n', '@My\\ Notes.md\n\n`@My%20Notes.md`\n'],
])('mends the path in %j', async (before, after) => {
  expect(await verdictsOn({ ...FILES, 'CLAUDE.md': before })).toContain('error import-dead');
  expect(await afterFix({ ...FILES, 'CLAUDE.md': before }, 'CLAUDE.md')).toEqual({ text: after, left: [] });
});

it.each([[{ '~/Cloud Drive/rules.md': 'x' }], [{ '~/Cloud Drive/rules.md': 'x', '~/Cloud/a': '' }], [{}]])(
  'says that a path in the home ends at its space, with %j',
  async (home) => {
    expect(await findingsIn({ 'CLAUDE.md': '@~/Cloud Drive/rules.md\n', ...home })).toMatchObject([
      {
        severity: 'error',
        message: expect.stringContaining('the path ends at the space'),
        fix: 'Write @~/Cloud\\ Drive/rules.md',
      },
    ]);
  },
);

it.each([
  'Ask @ann about docs/style.md\n',
  '@~/notes.md extends docs/style.md\n',
  '@~/notes and also docs/style.md\n',
])('takes no prose for a path in %j', async (text) => {
  expect(await verdictsOn({ ...FILES, 'CLAUDE.md': text })).not.toContain('error import-dead');
});

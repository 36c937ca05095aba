import { expect, it } from 'vitest';
import { isRuleHeading, soundsLikeRule } from './hard-rules.mjs';

it.each([
  'No force pushes to main.',
  '- **No** `any` in new code',
  'Keep commits small. No secrets in logs.',
  'Only use pnpm here.',
  '2. Use only the staging database.',
  'Only the release manager may tag a version.',
  'Deploy only after the tests pass.',
  'Only deploy from main.',
  '`vendor/` is read-only',
  'Treat the fixtures as immutable.',
  'The v1 API is frozen.',
  'Raw SQL is banned in handlers.',
  'Tests are required for each fix.',
  'Leave `legacy/` alone.',
  'Hands off the lockfile.',
  'Stay out of `infra/`.',
  'Keep credentials out of the repo.',
  'Use pnpm, not npm',
  '- Use `uv` (not pip)',
  'Run `make test` instead of calling pytest.',
  'Prefer composition over inheritance.',
  'WARNING: `make nuke` deletes all data',
  '> **Caution:** this drops the table',
  '> [!WARNING]\n> The script wipes the cache.',
  '⚠️ The seed script overwrites production.',
  'A migration cannot be undone.',
  'Make sure the linter passes.',
  'Be sure to bump the version.',
  'Run the tests before you commit.',
  'Before pushing, run `make check`.',
  'Every endpoint needs a test.',
  'All changes go through a pull request.',
  'You have to sign each commit.',
  "You can't push to main.",
  'Generated files are not to be edited.',
  'Refrain from adding dependencies.',
  'Every time you change the schema, regenerate the client.',
  '**Golden rule:** one change in a commit',
  '**Hard limit**: 300 lines in a file',
  '<important>\nAnswer in French.\n</important>',
  '<constraints if="editing tests">',
])('takes %j for a rule', (text) => {
  expect([soundsLikeRule(text), soundsLikeRule(text.replaceAll('\n', '\r\n'))]).toEqual([true, true]);
});

it.each([
  'The server listens on port 3000.',
  'There is no cache in development.',
  'No. 5 is the oldest ticket.',
  'No need to restart the server.',
  '| Cached | No |',
  'The parser only looks at the first line.',
  'The dashboard opens a read-only view of the queue.',
  'The compiler prints a warning for each unused import.',
  'Users who prefer dark mode get it at night.',
  'The app uses Redis, not Memcached.',
  'The cache is cleared before each build.',
  'All routes live in `src/routes`.',
  '**Linter:** Biome',
  '**Fast.** It starts in a second.',
  '<details>',
])('takes %j for a description', (text) => expect(soundsLikeRule(text)).toBe(false));

it('knows a heading of warnings from one that only has such a word', () => {
  const headings = ['important', '⚠️ Warnings', 'Do this every time', 'Important files', 'Compiler warnings'];
  expect(headings.filter(isRuleHeading)).toEqual(headings.slice(0, 3));
});

import type { Tree } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { withFiles } from '../index.ts';
import { clientNamed, clientsInUse, OTHER_CLIENTS, sharedSignOf, viewOf } from './index.ts';
import { casesOf, marksOf, setUp } from './testing.ts';

for (const client of OTHER_CLIENTS) {
  const { fixed } = await casesOf(client.name);
  describe(client.name, () => {
    it.each(fixed)('$name', ({ marks, skills, subagents = {}, ...layout }) => {
      const { fleet, dir } = setUp(layout);
      const view = viewOf(fleet, client, dir);
      expect(marksOf(view).join(' ')).toBe(marks);
      if (skills) expect(view.skills.map(({ name }) => name)).toEqual(skills);
      const inherits = view.subagents.map(({ name, inheritsInstructions }) => [name, inheritsInstructions]);
      expect(Object.fromEntries(inherits)).toMatchObject(subagents);
    });
  });
}

const viewIn = (name: string, tree: Tree) => viewOf(setUp({ tree }).fleet, clientNamed(name));

it('finds the clients by their signs, unless the config names them', () => {
  const inUse = (tree: Tree) => clientsInUse(setUp({ tree }).fleet).map(({ client }) => client.name);
  expect(inUse({ 'GEMINI.md': '', '.codex/config.toml': '', '.github/workflows/ci.yml': '' })).toEqual([
    'codex',
    'gemini',
  ]);
  expect(inUse({ 'GEMINI.md': '', '.memfleetrc.json': { clients: ['claude', 'copilot'] } })).toEqual([
    'copilot',
  ]);
  expect(() => inUse({ '.memfleetrc.json': { clients: ['cursor'] } })).toThrow('no client is named "cursor"');
});

it('takes a bare AGENTS.md for a sign of no one client', () => {
  const { fleet } = setUp({ tree: { 'AGENTS.md': '' } });
  expect(clientsInUse(fleet)).toEqual([]);
  expect(sharedSignOf(fleet)).toBe(`${fleet.root}/AGENTS.md`);
});

it.each([
  ['codex', '.codex/config.toml', 'a = 1\nb = = 2\n', 'not valid TOML'],
  ['gemini', '.gemini/settings.json', '{\n"a": 1,}', 'not valid JSON'],
  ['opencode', 'opencode.jsonc', '{\n"a" 1}', 'not valid JSON: colon expected'],
])("gives the cause where %s's config cannot be read, and models the rest", (name, path, text, cause) => {
  const view = viewIn(name, { [path]: text, 'AGENTS.md': 'MK-rule', 'GEMINI.md': 'MK-rule' });
  expect(view.problems).toEqual([
    { file: expect.stringContaining(path), line: 2, cause: expect.stringContaining(cause) },
  ]);
  expect(marksOf(view)).toEqual(['rule']);
});

it('gives the place of each import that a client leaves or mangles', () => {
  const tree = { 'AGENTS.md': 'A\n@a.md', 'GEMINI.md': 'Use @types/node', 'a.md': 'More' };
  expect(viewIn('codex', tree).unfollowed).toMatchObject([
    { start: 2, end: 7, line: 2, reason: 'plain-text' },
  ]);
  expect(viewIn('gemini', tree).unfollowed).toMatchObject([
    { start: 4, end: 15, reason: 'missing', mangledTo: expect.stringContaining('Import failed: types/node') },
  ]);
});

it('has the same view of Claude Code', () => {
  const view = viewIn('claude', {
    'CLAUDE.md': 'MK-top <!-- x -->\n@a.md',
    'a.md': 'MK-a',
    'AGENTS.md': 'MK-other',
  });
  expect(marksOf(view)).toEqual(['top', 'a']);
  expect(view.hidden).toMatchObject([{ path: expect.stringMatching(/AGENTS.md$/), reason: 'replaced' }]);
});

it('reads the files that it is given, and not the disk', () => {
  const { fleet } = setUp({ tree: { 'AGENTS.md': 'MK-old' } });
  const planned = withFiles(fleet, {
    ...fleet.files,
    read: (path) => fleet.files.read(path) && Buffer.from('MK-new'),
  });
  expect(marksOf(viewOf(planned, clientNamed('codex')))).toEqual(['new']);
});

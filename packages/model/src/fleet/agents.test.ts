import { existsSync } from 'node:fs';
import { diskView } from '@memfleet/base/files';
import { createSandbox, type Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { addSession, fleetIn, fleetOf } from '../testing.ts';

const namesIn = (tree: Tree) => fleetOf(tree).agents.map(({ name }) => name);
const withInstructions = (...dirs: string[]) =>
  Object.fromEntries(dirs.map((dir) => [`${dir}/CLAUDE.md`, 'x']));

it.each<[string, Tree, string[]]>([
  [
    'directories under agents/',
    withInstructions('agents/a', 'agents/b/.claude', 'agents/team/01-c'),
    ['a', 'b', '01-c'],
  ],
  ['no package of a monorepo', withInstructions('packages/core', 'node_modules/x/agents/a'), []],
  [
    'no template',
    withInstructions('agents/_template', 'agents/TEMPLATE', 'templates/agents/a', 'agents/bot-template'),
    [],
  ],
  [
    'own settings or persona files',
    { ...withInstructions('x', 'y'), 'x/.claude/settings.json': {}, 'y/soul.md': '' },
    ['x', 'y'],
  ],
  [
    'no repo that an agent has cloned',
    { ...withInstructions('agents/a', 'agents/a/repos/app'), 'agents/a/repos/app/.git/HEAD': '' },
    ['a'],
  ],
  [
    'twins by their paths',
    withInstructions('agents/x/dev', 'agents/y/Dev', 'agents/repo'),
    ['agents-repo', 'x-dev', 'y-Dev'],
  ],
  [
    'only what the config lists',
    { ...withInstructions('agents/a', 'bots/b'), '.memfleetrc.yaml': '\uFEFFagents:\r\n  - dir: bots/b\r\n' },
    ['b'],
  ],
  [
    'the others too, with discover',
    {
      ...withInstructions('agents/a', 'agents/b', 'bots/c'),
      '.memfleetrc.json': {
        discover: true,
        agents: [{ dir: 'bots/c' }, { dir: 'agents/a', name: 'x', bare: true }],
      },
    },
    ['x', 'b', 'c'],
  ],
  ['a config in package.json', { 'package.json': { memfleet: { agents: [{ agent: 'lead' }] } } }, ['lead']],
])('finds %s', (_, tree, names) => {
  expect(namesIn(tree)).toEqual(['repo', ...names]);
});

it('counts a directory or a role once sessions were started with it', () => {
  const definition = (name: string) => ({
    [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: d\n---\n`,
  });
  const sandbox = createSandbox({
    ...withInstructions('packages/core'),
    ...definition('lead'),
    ...definition('helper'),
  });
  addSession(sandbox, 'packages/core', 's1');
  addSession(sandbox, '.', 's2', [{ type: 'agent-setting', agentSetting: 'lead' }]);
  expect(fleetIn(sandbox).agents.map(({ name, role }) => [name, role])).toEqual([
    ['repo', undefined],
    ['lead', 'lead'],
    ['core', undefined],
  ]);
});

it('takes claude.md for CLAUDE.md only where the disk does', () => {
  const sandbox = createSandbox({ 'agents/a/claude.md': 'x' });
  const disk = diskView();
  const ignoringCase = {
    ...disk,
    stat: (path: string) => disk.stat(path.replace(/CLAUDE\.md$/, 'claude.md')),
  };
  expect(fleetIn(sandbox, { files: ignoringCase }).agents).toHaveLength(2);
  expect(fleetIn(sandbox).agents).toHaveLength(existsSync(sandbox.path('agents/a/CLAUDE.md')) ? 2 : 1);
});

it("finds the root from an agent's directory outside git", () => {
  const sandbox = createSandbox(withInstructions('agents/a', 'agents/b'), { git: false });
  expect(fleetIn(sandbox, { dir: sandbox.path('agents/a') }).root).toBe(sandbox.repo);
});

it.each([
  [[{ name: '../up' }], /agents\.0\.name/],
  [[{ dir: '..' }], /not a directory in this repo/],
  [[{ agent: 'a' }, { agent: 'A' }], /same name/],
  [[{ name: 'a' }, { name: 'b' }, { name: 'c' }], /"a", "b" and "c" start the same way/],
  [[{ dir: '.' }, { name: 'b', bare: true }], /start the same way/],
])('refuses the agents %j', (agents, cause) => {
  expect(() => fleetOf({ '.memfleetrc.json': { agents } })).toThrow(cause);
});

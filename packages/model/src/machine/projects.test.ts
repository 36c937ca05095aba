import { createSandbox, type Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { projectKey } from '../claude-code/index.ts';
import { environmentOf } from '../environment.ts';
import { findProjects, projectAround } from './projects.ts';

/** A machine on which a session was started in each of these directories. */
function machine(launched: string[], tree: Tree = {}, configDir = '~/.claude') {
  const sandbox = createSandbox(tree);
  const folderOf = (dir: string) => `${configDir}/projects/${projectKey(sandbox.path(dir))}`;
  for (const dir of launched) sandbox.write({ [`${folderOf(dir)}/memory/MEMORY.md`]: '- A fact.\n' });
  const CLAUDE_CONFIG_DIR = configDir === '~/.claude' ? undefined : sandbox.path(configDir);
  const environment = environmentOf({ ...sandbox.variables, CLAUDE_CONFIG_DIR });
  return { ...sandbox, folderOf, environment, find: () => findProjects(environment) };
}

it.each(['~/.claude', '~/work'])('finds folders of any name, and the home, through %s', (configDir) => {
  const dirs = ['~', '~/a-b/c.d', '~/my notes', '~/日本語', `~/${'long/'.repeat(45)}end`];
  const tree = Object.fromEntries(dirs.map((dir) => [`${dir}/CLAUDE.md`, '']));
  const { find, path } = machine(dirs, tree, configDir);
  expect(find().roots).toEqual(dirs.map(path).sort());
});

it('counts a subfolder and a worktree as their project', () => {
  const { find, repo, path, environment } = machine(['src', '../tree'], {
    'src/a.ts': '',
    '.git/worktrees/tree/commondir': '../..\n',
    '../tree/.git': 'gitdir: ../repo/.git/worktrees/tree\n',
  });
  expect([find().roots, projectAround(environment, path('../tree'))]).toEqual([[repo], repo]);
});

it('counts an agent that is a repo as its fleet, and a folder in a folder of projects as a project', () => {
  const { find, repo, path, environment } = machine(['.', 'agents/a', '~/code', '~/code/notes'], {
    'agents/a/.git/HEAD': '',
    'agents/a/CLAUDE.md': '',
    '~/code/notes/CLAUDE.md': '',
    '~/code/notes/.claude/settings.json': {},
  });
  expect(find().roots).toEqual([path('~/code'), path('~/code/notes'), repo]);
  expect(projectAround(environment, path('agents/a'))).toBe(repo);
});

it("takes a gone project's path from any of the client's records", () => {
  const { find, path, write, folderOf } = machine(['~/a.1', '~/b.2', '~/c.3', '~/d.4']);
  write({
    [`${folderOf('~/a.1')}/s.jsonl`]: `${JSON.stringify({ cwd: path('~/a.1') })}\n`,
    '~/.claude.json': { projects: { [path('~/b.2')]: {} } },
    '~/.claude/history.jsonl': `${JSON.stringify({ sessionId: 's', project: path('~/c.3/src') })}\n`,
  });
  const projects = [...['~/a.1', '~/b.2', '~/c.3'].map(path), null];
  expect(find()).toMatchObject({
    roots: [],
    stores: projects.map((project) => ({ project, isProjectGone: true })),
  });
});

it("finds a project that has no folder, through the client's state", () => {
  const { find, repo, write } = machine([], { '.claude/settings.json': { autoMemoryDirectory: '~/notes' } });
  write({ '~/.claude.json': { projects: { [repo]: {} } } });
  expect(find().roots).toEqual([repo]);
});

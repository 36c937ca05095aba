import { relative } from 'node:path';
import { diskView } from '@memfleet/files';
import { createSandbox, type Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { readRoster } from './roster.ts';

function rosterOf(config: string | undefined, tree: Tree = {}, source = '~/.openclaw') {
  const sandbox = createSandbox({ ...tree, ...(config && { '~/.openclaw/openclaw.json': config }) });
  return readRoster(diskView(), sandbox.path(source), sandbox.home).map(
    ({ id, dir }) => `${id} ${relative(sandbox.home, dir)}`,
  );
}

it.each([
  [
    "{ agents: { entries: { a: { workspace: '~/w' }, b: {}, } } } // JSON5",
    ['a w', 'b .openclaw/workspace-b'],
  ],
  ["{ agents: { list: [{ id: 'a', workspace: '~/w' }, { id: 'b' }] } }", ['a w', 'b .openclaw/workspace-b']],
  ["{ agents: { defaults: { workspace: '~/all' }, entries: { a: {}, b: {} } } }", ['a all/a', 'b all/b']],
  ['\uFEFF{\r\n}', ['main .openclaw/workspace']],
])('reads the roster %j', (config, workspaces) => {
  expect(rosterOf(config)).toEqual(workspaces);
});

it('takes one workspace, named after its directory', () => {
  expect(rosterOf(undefined, { '~/workspace-my bot/SOUL.md': '' }, '~/workspace-my bot')).toEqual([
    'my-bot workspace-my bot',
  ]);
});

it.each([
  ["{ agents: { entries: { '../up': {} } } }", "cannot be a directory's name"],
  ["{ token: 'hunter2' oops }", /^is not valid JSON5$/],
])('refuses %j', (config, cause) => {
  expect(() => rosterOf(config)).toThrow(cause);
});

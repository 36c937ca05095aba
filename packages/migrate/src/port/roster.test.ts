import { relative } from 'node:path';
import { diskView } from '@memfleet/base/files';
import { environmentOf } from '@memfleet/model';
import { createSandbox, type Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { readRoster } from './roster.ts';

function rosterOf(config: string | undefined, tree: Tree = {}, source = '~/.openclaw') {
  const sandbox = createSandbox({ ...tree, ...(config && { '~/.openclaw/openclaw.json': config }) });
  return readRoster(
    diskView(),
    sandbox.path(source),
    environmentOf({ ...sandbox.variables, TEAM: 'red' }),
  ).map(({ id, dir }) => `${id} ${relative(sandbox.home, dir)}`);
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

const inState = (tree: Tree) =>
  Object.fromEntries(Object.entries(tree).map(([name, text]) => [`~/.openclaw/${name}`, text]));
const A_AND_B = ['a .openclaw/workspace-a', 'b .openclaw/workspace-b'];

it.each<[string, Tree]>([
  ["{ agents: { $include: './agents.json5' } }", { 'agents.json5': '{ entries: { a: {}, b: {} } }' }],
  [
    "{ $include: 'all.json5', agents: { list: [{ id: 'b' }] } }",
    { 'all.json5': "{ agents: { list: [{ id: 'a' }] } }" },
  ],
  [
    "{ agents: { list: { $include: ['a.json5', 'b.json5'] } } }",
    { 'a.json5': "[{ id: 'a' }]", 'b.json5': "[{ id: 'b' }]" },
  ],
  [
    "{ agents: { $include: 'sub/agents.json5' }, channels: { $include: 'unopened.json5' } }",
    { 'sub/agents.json5': "{ list: [{ $include: 'a.json5' }, { id: 'b' }] }", 'sub/a.json5': "{ id: 'a' }" },
  ],
])('follows the includes of %j', (config, tree) => {
  expect(rosterOf(config, inState(tree))).toEqual(A_AND_B);
});

const variable = (name: string) => `\${${name}}`;

it('fills in variables, in the roster alone', () => {
  const entries = {
    a: { workspace: `${variable('HOME')}/${variable('TEAM')}`, model: variable('UNSET') },
    b: { workspace: `~/$${variable('TEAM')}` },
  };
  expect(rosterOf(JSON.stringify({ agents: { entries } }))).toEqual(['a red', `b ${variable('TEAM')}`]);
});

it('looks for a workspace under the id in lower case, as OpenClaw does', () => {
  const config = "{ agents: { list: [{ id: 'Main' }, { id: 'Ops' }, { id: 'Night Shift' }] } }";
  expect(rosterOf(config)).toEqual([
    'Main .openclaw/workspace',
    'Ops .openclaw/workspace-ops',
    'Night-Shift .openclaw/workspace-night-shift',
  ]);
});

it('takes one workspace, named after its directory', () => {
  expect(rosterOf(undefined, { '~/workspace-my bot/SOUL.md': '' }, '~/workspace-my bot')).toEqual([
    'my-bot workspace-my bot',
  ]);
});

it.each([
  ["{ agents: { entries: { '../up': {} } } }", "cannot be a directory's name"],
  ["{ agents: { $include: 'gone.json5' } }", 'gone.json5, which does not exist'],
  ["{ agents: { $include: '../other.json5' } }", 'which is outside'],
  ["{ $include: 'openclaw.json' }", 'its includes go round'],
  [`{ agents: { entries: { a: { workspace: '${variable('UNSET')}' } } } }`, 'UNSET, which is not set'],
  ["{ token: 'hunter2' oops }", /^is not valid JSON5$/],
])('refuses %j', (config, cause) => {
  expect(() => rosterOf(config)).toThrow(cause);
});

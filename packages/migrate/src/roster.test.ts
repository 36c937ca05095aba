import { decode } from '@memfleet/base/files';
import { environmentOf, loadFleet } from '@memfleet/model';
import { createSandbox, type Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { planRoster, type RosterOptions } from './roster.ts';

const AGENTS = {
  'agents/a/CLAUDE.md': '# A\n',
  'agents/b/CLAUDE.md': '# B\n',
  'bots/a/CLAUDE.md': '# Another\n',
};

function planned(tree: Tree, options: RosterOptions) {
  const sandbox = createSandbox({ ...AGENTS, ...tree });
  const plan = planRoster(
    loadFleet({ dir: sandbox.repo, environment: environmentOf(sandbox.variables) }),
    options,
  );
  return {
    ...plan,
    names: plan.fleet.agents.map(({ name }) => name),
    text: decode(plan.changes[0]?.after?.bytes ?? new Uint8Array()),
  };
}

it('changes nothing unless asked', () => {
  expect(planned({}, { layout: 'config-dir', addAgent: ['agents/a'] }).changes).toEqual([]);
});

it('lists the agents, narrows by their new names, and changes nothing the second time', () => {
  const options = { addAgent: ['bots/a'], rename: { b: 'bee', repo: 'boss' }, agent: ['bee'] };
  const { names, text, fleet } = planned({}, options);
  expect(names).toEqual(['boss', 'a', 'bee', 'bots-a']);
  expect(fleet.selected.map(({ name }) => name)).toEqual(['bee']);
  expect(planned({ '.memfleetrc.json': text }, options).changes).toEqual([]);
});

it.each([
  ['.memfleetrc.json', '\uFEFF{\r\n\t"lint": { "nearCap": 0.5 }\r\n}'],
  ['package.json', '{ "name": "x", "memfleet": { "lint": { "nearCap": 0.5 } } }'],
  ['.memfleetrc.yaml', '# mine\nlint:\n  nearCap: 0.5 # half\n'],
  [
    '.memfleetrc.yaml',
    '\uFEFF# mine\r\nagents:\r\n  - dir: agents/a\r\n  - dir: agents/b\r\nlint: {nearCap: 0.5}\r\n',
  ],
  ['.memfleetrc.yml', '{ lint: { nearCap: 0.5 } } # mine'],
])('keeps the rest of %s: %j', (file, original) => {
  const { names, text, fleet } = planned({ [file]: original }, { rename: { b: 'bee' } });
  expect(names).toEqual(['repo', 'a', 'bee']);
  expect(fleet.config.lint).toEqual({ nearCap: 0.5 });
  for (const kept of ['\uFEFF', '# mine', '# half', '\r\n'])
    expect(text.includes(kept)).toBe(original.includes(kept));
});

it.each<[RosterOptions, Tree, string]>([
  [{ rename: { a: 'x' } }, {}, 'repo x b c'],
  [{ rename: { a: 'c' } }, {}, 'repo c b agents-c'],
  [{ rename: { repo: 'boss' } }, {}, 'boss a b c'],
  [{ addAgent: ['bots/a'] }, {}, 'repo a b c bots-a'],
  [{ layout: 'config-dir' }, { 'agents/b/settings.json': {} }, 'repo a b c'],
  [{ layout: 'launch-dir' }, { 'agents/b/settings.json': {} }, 'repo a b c'],
  [{ rename: { 'bots-a': 'x' } }, { 'bots/a/SOUL.md': 'x' }, 'repo agents-a b c x'],
  [
    { rename: { lead: 'x' } },
    { '.claude/agents/lead.md': '---\nname: lead\ndescription: d\n---\n', '.claude/settings.lead.json': {} },
    'repo x a b c',
  ],
])('still finds a later agent after %j', (options, tree, names) => {
  const { text } = planned(tree, options);
  const later = planned({ ...tree, '.memfleetrc.json': text, 'agents/c/CLAUDE.md': '# C\n' }, options);
  expect(later.names.join(' ')).toBe(names);
  expect(later.changes).toEqual([]);
});

it('leaves a complete list complete', () => {
  const { names, text } = planned(
    { '.memfleetrc.json': { agents: [{ dir: 'agents/a' }] } },
    { rename: { a: 'x' } },
  );
  expect(names).toEqual(['repo', 'x']);
  expect(JSON.parse(text)).toEqual({ agents: [{ dir: 'agents/a', name: 'x' }] });
});

it('settles a layout only when told', () => {
  const tree = { 'agents/b/settings.json': {} };
  expect(() => planned(tree, { rename: { a: 'ay' } })).toThrow('cannot tell how b is started');
  expect(JSON.parse(planned(tree, { layout: 'config-dir' }).text)).toEqual({
    agents: [{ configDir: 'agents/b' }],
    discover: true,
  });
  expect(JSON.parse(planned(tree, { layout: 'launch-dir' }).text)).toEqual({
    agents: [{ dir: 'agents/b' }],
    discover: true,
  });
});

it.each([
  [{ rename: { z: 'y' } }, 'no agent has that name'],
  [{ rename: { a: '../up' } }, 'use up to 100 letters'],
  [{ rename: { a: 'B' } }, 'that name is taken'],
  [{ rename: { a: 'all' } }, 'that name has a meaning of its own'],
  [{ rename: { a: 'shared' } }, 'that name has a meaning of its own'],
  [{ addAgent: ['../home'] }, 'is not a directory in this repo'],
])('refuses %j', (options, cause) => {
  expect(() => planned({}, options)).toThrow(cause);
});

import type { Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { settingsWithHook } from '../shared/hooks.ts';
import { findingsIn, verdictsOn } from '../testing.ts';

const TOKEN = ['ghp', 'Zq3m8XkLp02Tn5Vb7Yc1Rd4Wf6Hg9Js0AeUi'].join('_');

it.each<[string, Tree, string]>([
  ["the user's instructions", { '~/.claude/CLAUDE.md': `x\n${TOKEN}` }, 'CLAUDE.md'],
  [
    'a file that a hook prints',
    { ...settingsWithHook('SessionStart', 'cat a.md'), 'a.md': `x\n${TOKEN}` },
    'a.md',
  ],
  ['a memory', { '$MEMORY/MEMORY.md': '- [A](a.md)', '$MEMORY/a.md': `x\n${TOKEN}` }, 'a.md'],
  ['a subagent', { '.claude/agents/a.md': `---\n{name: a, description: a}\n---\n${TOKEN}` }, 'a.md'],
])('finds a token in %s, and never prints it', async (_, tree, file) => {
  const findings = await findingsIn(tree);
  expect(findings).toMatchObject([
    { rule: 'secret', severity: 'error', file: expect.stringContaining(file) },
  ]);
  expect(findings[0]?.line).toBeGreaterThan(1);
  expect(JSON.stringify(findings)).not.toContain(TOKEN.slice(4, 14));
});

it('leaves a token that does not reach the model', async () => {
  expect(await verdictsOn({ 'CLAUDE.md': `Text.\n\n<!-- ${TOKEN} -->\n`, '.env': TOKEN })).toEqual([]);
});

it.each([
  ['db.internal.test:5432', 'error'],
  ['localhost:5432', 'info'],
])('takes the password of a database at %s for an %s', async (host, severity) => {
  const url = ['postgres://app', `Xk29fLq7Zp4w@${host}/main`].join(':');
  expect(await verdictsOn({ 'CLAUDE.md': `Connect to ${url} first.` })).toEqual([`${severity} secret`]);
});

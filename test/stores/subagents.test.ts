// Who comes to read a subagent's memories, in each of the three scopes.
import { execFileSync } from 'node:child_process';
import { appendFileSync, renameSync } from 'node:fs';
import { subagent } from '@memfleet/memory/testing';
import { commit, createSandbox, type Sandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { json, succeed } from '../support/cli.ts';
import { textAt } from './fleet.ts';

const STORES = {
  usr: '~/.claude/agent-memory/usr',
  prj: '.claude/agent-memory/prj',
  loc: '.claude/agent-memory-local/loc',
  repo: '$MEMORY',
};

/** The root and each subagent have one memory, which is named after them. */
function project(): Sandbox {
  const sandbox = createSandbox({
    'CLAUDE.md': '# Project\n',
    '.gitignore': '.claude/agent-memory-local/\n',
    ...subagent('usr', 'user'),
    ...subagent('prj', 'project'),
    ...subagent('loc', 'local'),
  });
  for (const [name, dir] of Object.entries(STORES))
    sandbox.write({ [`${dir}/MEMORY.md`]: `- [Note](${name}.md)\n`, [`${dir}/${name}.md`]: `Of ${name}.\n` });
  commit(sandbox, {});
  return sandbox;
}

const findingIn = async (sandbox: Sandbox) =>
  (await json(sandbox, ['lint'])).findings.find(({ rule }: { rule: string }) => rule === 'memory-abandoned');

it.concurrent.each([
  ['memory move loc.md --to prj', ['is in the repo']],
  ['memory share loc.md --team', ['is in the repo']],
  ['agent retire loc --to prj', ['is in the repo']],
  ['memory move repo.md --to loc', []],
  ['memory move repo.md --to usr', ['other projects get']],
  ['agent retire loc --to usr', ['other projects get']],
  ['memory move usr.md --to repo', ['other projects lose']],
  ['memory forget usr.md', ['other projects lose']],
])('says who else is concerned by %s', async (command, expected) => {
  const output = await succeed(project(), [...command.split(' '), '--yes']);
  expect(output.replace(/\s+/g, ' ').match(/is in the repo|other projects (?:get|lose)/g) ?? []).toEqual(
    expected,
  );
});

it.concurrent('keeps a private correction out of a committed store in an undo', async () => {
  const sandbox = project();
  await succeed(sandbox, ['memory', 'move', 'prj.md', '--to', 'loc', '--yes']);
  appendFileSync(sandbox.path(`${STORES.loc}/prj.md`), 'Private.\n');
  await succeed(sandbox, ['undo', '--merge-back', '--yes']);
  const texts = [STORES.prj, STORES.loc].map((dir) => textAt(sandbox.path(`${dir}/prj.md`)));
  expect(texts).toEqual(['Of prj.\n', 'Of prj.\nPrivate.\n']);
});

it.concurrent('restores a memory that was forgotten before a rename', async () => {
  const sandbox = project();
  for (const command of ['memory forget loc.md', 'agent rename loc new', 'memory restore loc.md'])
    await succeed(sandbox, [...command.split(' '), '--yes']);
  expect(textAt(sandbox.path('.claude/agent-memory-local/new/loc.md'))).toBe('Of loc.\n');
});

it.concurrent('hands over the store of a scope that a subagent has left, as lint advises', async () => {
  const sandbox = project();
  sandbox.write(subagent('loc', 'user'));
  const { severity, fix } = await findingIn(sandbox);
  await succeed(sandbox, [...fix.match(/`memfleet (.*)`/)[1].split(' '), '--yes']);
  expect([severity, textAt(sandbox.path('~/.claude/agent-memory/loc/loc.md'))]).toEqual([
    'warning',
    'Of loc.\n',
  ]);
  expect(await findingIn(sandbox)).toBeUndefined();
});

it.concurrent('copies the user store of a subagent that a pull has renamed, as lint advises', async () => {
  const sandbox = project();
  renameSync(sandbox.path('.claude/agents/usr.md'), sandbox.path('.claude/agents/new.md'));
  sandbox.write(subagent('new', 'user'));
  commit(sandbox, {});
  const { fix } = await findingIn(sandbox);
  execFileSync('sh', ['-c', fix.match(/`(.*)`/)[1]], { env: { PATH: '/usr/bin:/bin' } });
  const texts = ['usr', 'new'].map((name) => textAt(sandbox.path(`~/.claude/agent-memory/${name}/usr.md`)));
  expect([texts, await findingIn(sandbox)]).toEqual([['Of usr.\n', 'Of usr.\n'], undefined]);
});

const LONG = `# Project\n\n## Domain\n\n${'Parcels go by rail.\n'.repeat(600)}\n## Database\n\nIt is small.\n`;

it.concurrent("keeps a renamed subagent's sections its own", async () => {
  const sandbox = project();
  commit(sandbox, { 'CLAUDE.md': LONG });
  await succeed(sandbox, ['slim', '--all', '--to', 'Database=prj', '--yes']);
  await succeed(sandbox, ['agent', 'rename', 'prj', 'new', '--yes']);
  const hasIt = (name: string) => textAt(sandbox.path(`.claude/agents/${name}.md`)).includes('It is small.');
  expect(['new', 'loc'].map(hasIt)).toEqual([true, false]);
});

it.concurrent.each([
  ['as it was written', (text: string) => text],
  ['with its marker wrapped', (text: string) => text.replace(/(<!-- memfleet:brief \d+\S*) /, '$1\n')],
  ['without its first marker', (text: string) => text.replace(/<!-- memfleet:brief .*\n/, '')],
])(
  'does not undo a slim that would leave a copied subagent with no hook, and a brief %s',
  async (_, edit) => {
    const sandbox = project();
    commit(sandbox, { 'CLAUDE.md': LONG });
    await succeed(sandbox, ['slim', '--all', '--yes']);
    const copy = textAt(sandbox.path('.claude/agents/prj.md')).replace('name: prj', 'name: twin');
    sandbox.write({ '.claude/agents/twin.md': edit(copy) });
    expect((await json(sandbox, ['undo', '--yes'])).error?.message).toContain('twin would keep its brief');
    await succeed(sandbox, ['eject', '--yes']);
    expect(textAt(sandbox.path('.claude/agents/twin.md'))).not.toContain('omitClaudeMd');
  },
);

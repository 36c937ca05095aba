// Who comes to read a subagent's memories, in each of the three scopes.
import { execFileSync } from 'node:child_process';
import { appendFileSync, readdirSync, renameSync } from 'node:fs';
import { applyPlan } from '@memfleet/history';
import { Draft } from '@memfleet/history/plan';
import { subagent } from '@memfleet/memory/testing';
import { fleetIn } from '@memfleet/model/testing';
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
  ['agent retire prj --to repo', ['is in the repo']],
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

it.concurrent('brings back no subagent that was deleted after a slim', async () => {
  const sandbox = project();
  commit(sandbox, { 'CLAUDE.md': LONG });
  await succeed(sandbox, ['slim', '--all', '--yes']);
  commit(sandbox, {}, ['.claude/agents/prj.md']);
  await succeed(sandbox, ['undo', '--yes']);
  expect(readdirSync(sandbox.path('.claude/agents'))).toEqual(['loc.md', 'usr.md']);
});

it.concurrent('does not undo the move of a section that has been edited since', async () => {
  const sandbox = project();
  commit(sandbox, { 'CLAUDE.md': LONG });
  await succeed(sandbox, ['slim', '--to', 'Domain=demand', '--yes']);
  appendFileSync(sandbox.path('.claude/docs/domain.md'), '\nNever go by road.\n');
  expect((await json(sandbox, ['undo', '--yes'])).error?.message).toContain('no agent would be led to it');
  await succeed(sandbox, ['eject', '--yes']);
  expect(textAt(sandbox.path('CLAUDE.md'))).toContain('Never go by road.');
});

it.concurrent('hands over an untracked memory that a pulled rename has left behind, as lint advises', async () => {
  const sandbox = project();
  await succeed(sandbox, ['agent', 'rename', 'prj', 'new', '--yes']);
  commit(sandbox, {});
  const index = `${textAt(sandbox.path('.claude/agent-memory/new/MEMORY.md'))}- [Late](late.md) — mine\n`;
  sandbox.write({ '.claude/agent-memory/new/MEMORY.md': index, [`${STORES.prj}/late.md`]: 'Late.\n' });
  const { fix } = await findingIn(sandbox);
  await succeed(sandbox, [...fix.match(/`memfleet (.*)`/)[1].split(' '), '--yes']);
  const texts = ['MEMORY.md', 'late.md'].map((name) =>
    textAt(sandbox.path(`.claude/agent-memory/new/${name}`)),
  );
  expect([texts, await findingIn(sandbox)]).toEqual([[index, 'Late.\n'], undefined]);
});

it.concurrent("lets a renamed subagent's rules, hooks and store path follow it, and names the rest", async () => {
  const sandbox = project();
  const settingsFor = (name: string) => ({
    permissions: { deny: [`Agent(${name})`, 'Agent(prj-2)', 'Read(prj)'] },
    hooks: { SubagentStop: [{ matcher: `loc|${name}`, hooks: [{ type: 'command', command: 'true' }] }] },
  });
  sandbox.write({
    '.claude/settings.json': settingsFor('prj'),
    '~/.claude/settings.json': settingsFor('prj'),
    'CLAUDE.md': '# Project\n\nAsk `prj` first.\n',
  });
  appendFileSync(sandbox.path('.claude/agents/prj.md'), 'Your notes are in `.claude/agent-memory/prj/`.\n');
  const output = (await succeed(sandbox, ['agent', 'rename', 'prj', 'new', '--yes'])).replace(/\s+/g, ' ');
  const settingsIn = (dir: string) => JSON.parse(textAt(sandbox.path(`${dir}/settings.json`)));
  expect(['.claude', '~/.claude'].map(settingsIn)).toEqual([settingsFor('new'), settingsFor('prj')]);
  expect(textAt(sandbox.path('.claude/agents/new.md'))).toContain('agent-memory/new/');
  expect(output).toMatch(/~\/.claude\/settings.json is for prj.*as they are: CLAUDE.md:3\./);
  await succeed(sandbox, ['undo', '--yes']);
  expect(settingsIn('.claude')).toEqual(settingsFor('prj'));
});

it.concurrent.each([
  ['tools: Read, Grep', false],
  ['disallowedTools: Write, Edit', false],
  ['tools: Read, Write, Edit', true],
])('gives the copy of a subagent with %s a store: %s', async (tools, getsStore) => {
  const sandbox = project();
  sandbox.write({ '.claude/agents/a.md': `---\nname: a\ndescription: Works.\n${tools}\n---\nWork.\n` });
  const output = await succeed(sandbox, ['agent', 'add', 'b', '--like', 'a', '--yes']);
  const texts = [output, textAt(sandbox.path('.claude/agents/b.md'))];
  expect(texts.map((text) => text.includes('memory: local'))).toEqual([getsStore, getsStore]);
});

it.concurrent('keeps a rule for the subagent that a renamed one was hiding', async () => {
  const sandbox = project();
  sandbox.write({
    '~/.claude/agents/prj.md': '---\nname: prj\ndescription: Deploys.\n---\n',
    '.claude/settings.json': { permissions: { deny: ['Agent(prj)'] } },
  });
  await succeed(sandbox, ['agent', 'rename', 'prj', 'new', '--yes']);
  const { permissions } = JSON.parse(textAt(sandbox.path('.claude/settings.json')));
  expect(permissions.deny).toEqual(['Agent(prj)', 'Agent(new)']);
});

it.concurrent('does not undo a move of text out of a file that has changed since, and that does not lead to it', async () => {
  const sandbox = project();
  commit(sandbox, { 'db.md': 'Use Postgres.\nTables have an id.\n' });
  const fleet = fleetIn(sandbox);
  const draft = new Draft(fleet.files, fleet.root);
  draft.write(sandbox.path('db.md'), 'Use Postgres.\n');
  draft.write(sandbox.path('schema.md'), 'Tables have an id.\n');
  const { environment } = fleet;
  await applyPlan(draft.finish(), { environment, stateDir: environment.stateDir, command: 'slim' });
  sandbox.write({ 'db.md': 'Prefer MySQL.\n' });
  expect((await json(sandbox, ['undo', '--yes'])).error?.message).toContain('would remove this file');
  expect(textAt(sandbox.path('schema.md'))).toBe('Tables have an id.\n');
});

it.concurrent('does not undo the move of a section whose file has moved since', async () => {
  const sandbox = project();
  commit(sandbox, { 'CLAUDE.md': LONG });
  await succeed(sandbox, ['slim', '--to', 'Domain=demand', '--yes']);
  renameSync(sandbox.path('CLAUDE.md'), sandbox.path('.claude/CLAUDE.md'));
  expect((await json(sandbox, ['undo', '--yes'])).error?.message).toContain('would remove this file');
  expect(textAt(sandbox.path('.claude/docs/domain.md'))).toContain('Parcels go by rail.');
});

it.concurrent.each([
  ['packages/\n', [false], false],
  ['', [], true],
])(
  'merges a stray store into a committed one, unless git ignores it (%j)',
  async (ignored, left, isMerged) => {
    const sandbox = project();
    sandbox.write({
      '.gitignore': ignored,
      [`packages/api/${STORES.prj}/MEMORY.md`]: '# Notes\n\n- Sam is ill.\n',
    });
    await succeed(sandbox, ['lint', '--fix', '--yes']);
    const { findings } = await json(sandbox, ['lint']);
    const forked = findings.filter(({ rule }: { rule: string }) => rule === 'memory-forked');
    expect(forked.map(({ fixable }: { fixable: boolean }) => fixable)).toEqual(left);
    expect(textAt(sandbox.path(`${STORES.prj}/MEMORY.md`)).includes('Sam is ill')).toBe(isMerged);
  },
);

it.concurrent('does not undo a merge into a user store until what was saved since is copied back', async () => {
  const sandbox = project();
  await succeed(sandbox, ['split', '--merge-subagent', 'prj', '--yes']);
  appendFileSync(sandbox.path('~/.claude/agent-memory/prj/MEMORY.md'), '- Saved since.\n');
  expect((await json(sandbox, ['undo', '--yes'])).error?.message).toContain('"Saved since."');
  sandbox.write({ [`${STORES.prj}/MEMORY.md`]: '- Saved since.\n' });
  await succeed(sandbox, ['undo', '--yes']);
  expect(
    textAt(sandbox.path(`${STORES.prj}/MEMORY.md`))
      .match(/Note|Saved/g)
      ?.sort(),
  ).toEqual(['Note', 'Saved']);
});

it.concurrent.each(['undo', 'eject'])(
  '%s keeps a line that was written below a pointer out of the subsections',
  async (command) => {
    const sandbox = project();
    commit(sandbox, { 'CLAUDE.md': LONG.replace('## Database', '### Legacy\n\nBarges.\n\n## Database') });
    await succeed(sandbox, ['slim', '--to', 'Domain=demand', '--yes']);
    sandbox.write({
      'CLAUDE.md': textAt(sandbox.path('CLAUDE.md')).replace('## Database', 'Use vans.\n\n## Database'),
    });
    await succeed(sandbox, [command, '--yes']);
    expect(textAt(sandbox.path('CLAUDE.md'))).toMatch(
      /rail\.\n\nUse vans\.\n+### Legacy\n\nBarges\.\n+## Database/,
    );
  },
);

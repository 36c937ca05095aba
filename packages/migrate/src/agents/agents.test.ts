import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { diffLines } from '@memfleet/history/plan';
import { abandonedStores, listMemories, planShare } from '@memfleet/memory';
import { project, subagent } from '@memfleet/memory/testing';
import { type Fleet, storeOf } from '@memfleet/model';
import { addSession } from '@memfleet/model/testing';
import { Symlink, snapshot, type Tree } from '@memfleet/sandbox';
import { archivesOf, planSplit } from '@memfleet/split';
import { expect, it } from 'vitest';
import { planAddAgent } from './add.ts';
import { planRenameAgent } from './rename.ts';
import { planRetireAgent } from './retire.ts';

/** What a split would still write, the stores' records included. */
function pendingIn(fleet: Fleet): string[] {
  const { changes, bookkeeping = [] } = planSplit(fleet);
  return diffLines([...changes, ...bookkeeping], (path) => path);
}

async function splitFleet(tree: Tree = {}, options = {}) {
  const repo = project({
    'agents/ann/CLAUDE.md': '@SOUL.md\n@memory/MEMORY.md\n',
    'agents/ann/SOUL.md': 'Be kind.\n',
    'agents/ann/memory/MEMORY.md': 'Secret diary.\n',
    'agents/ann/CLAUDE.local.md': 'Secret habits.\n',
    'agents/ann/draft.txt': 'Secret work.\n',
    'agents/bob/CLAUDE.md': 'B\n',
    '$MEMORY/MEMORY.md': '- [A](a.md) — Secret fact\n- The root knows this.\n',
    '$MEMORY/a.md': 'A.\n',
    ...tree,
  });
  await repo.apply((fleet) =>
    planSplit(fleet, { assign: { 'a.md': 'ann' }, unassigned: 'keep', ...options }),
  );
  return {
    ...repo,
    text: (name: string) => readFileSync(repo.path(name), 'utf8'),
    names: () => repo.fleet().agents.map(({ name }) => name),
  };
}

it("says which of the root's guards a new agent goes without", async () => {
  const guarded = {
    permissions: { deny: ['Read(.env)', 'Bash(git push:*)'] },
    hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: './guard.sh' }] }] },
  };
  const repo = await splitFleet({
    '.claude/settings.json': guarded,
    'agents/bob/.claude/settings.json': guarded,
    'agents/ann/.claude/settings.json': {
      hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: './log.sh' }] }] },
    },
  });
  const warningsOf = (like?: string) =>
    planAddAgent(repo.fleet(), 'cat', { like }).notes.flatMap(({ level, message }) =>
      level === 'warning' ? message : [],
    );
  expect(warningsOf()).toEqual([
    expect.stringContaining(
      'cat will go without 1 PreToolUse hook and 2 deny rules in .claude/settings.json',
    ),
  ]);
  expect(warningsOf('ann')).toEqual(warningsOf());
  expect(warningsOf('bob')).toEqual([]);
});

it.each([false, true])(
  'adds an agent like another, with none of its memory (main-only: %s)',
  async (mainOnly) => {
    const repo = await splitFleet({}, { mainOnly });
    await repo.apply((fleet) => planShare(fleet, 'The root*'));
    await repo.apply((fleet) => planAddAgent(fleet, 'cat', { like: 'ann' }));
    expect(repo.text('agents/cat/SOUL.md')).toBe('Be kind.\n');
    const all = readdirSync(repo.path('agents/cat'), { recursive: true, encoding: 'utf8' }).filter(
      (name) => /\.\w+$/.test(name) && name !== '.claude',
    );
    expect(all.map((name) => repo.text(`agents/cat/${name}`)).join()).not.toMatch(/Secret|\/ann\b/);
    expect(listMemories({ ...repo.fleet(), selected: [] }, { stores: ['cat'] }).stores).toMatchObject([
      { owners: ['cat'], via: mainOnly ? 'hook' : 'client' },
    ]);
    expect(repo.text('agents/cat/.claude/settings.json')).toContain('shared-memory 1');
    expect(pendingIn(repo.fleet())).toEqual([]);
    await repo.undo();
    expect(existsSync(repo.path('agents/cat'))).toBe(false);
  },
);

it('lists a new agent where the config has all of them, and gives it no earlier namesake’s memory', async () => {
  const repo = await splitFleet();
  rmSync(repo.path('agents/ann'), { recursive: true });
  repo.write({ '.memfleetrc.json': { agents: [{ dir: 'agents/bob' }] } });
  await repo.apply((fleet) => planAddAgent(fleet, 'ann'));
  expect([repo.names(), repo.read('ann')]).toEqual([['repo', 'bob', 'ann'], '']);

  const [gone] = abandonedStores(repo.fleet());
  await repo.apply((fleet) => planRetireAgent(fleet, gone?.dir ?? '', { to: 'bob' }));
  expect([repo.names().length, repo.read('bob', 'a.md'), abandonedStores(repo.fleet())]).toEqual([
    3,
    'A.\n',
    [],
  ]);
});

it('renames an agent with its directory and its name in the config, and is undone', async () => {
  const repo = await splitFleet({ '.memfleetrc.json': { split: { assign: { 'x*': 'ann,bob' } } } });
  const [before, store] = [snapshot(repo.repo), repo.dirOf('ann')];
  await repo.apply((fleet) => planRenameAgent(fleet, 'ann', 'eve'));
  expect([readdirSync(repo.path('agents')), repo.dirOf('eve'), repo.text('agents/eve/draft.txt')]).toEqual([
    ['bob', 'eve'],
    store,
    'Secret work.\n',
  ]);
  expect(repo.fleet().config.split?.assign).toEqual({ 'x*': 'eve,bob' });
  expect(planSplit(repo.fleet()).changes).toEqual([]);
  await repo.undo({ mergesBack: true });
  expect([snapshot(repo.repo), repo.read('ann', 'a.md')]).toEqual([before, 'A.\n']);
  expect(pendingIn(repo.fleet())).toEqual([]);
});

it.each(['project', 'local', 'user'])(
  'renames, copies and retires a subagent with memory: %s',
  async (scope) => {
    const dir =
      { project: '.claude/agent-memory', local: '.claude/agent-memory-local' }[scope] ??
      '~/.claude/agent-memory';
    const repo = project({ ...subagent('scout', scope), [`${dir}/scout/MEMORY.md`]: '- Seen.\n' });
    await repo.apply((fleet) => planRenameAgent(fleet, 'scout', 'ranger'));
    await repo.apply((fleet) => planAddAgent(fleet, 'guide', { like: 'ranger' }));
    expect([repo.read('ranger'), repo.read('guide')]).toEqual(['- Seen.\n', '']);
    await repo.apply((fleet) => planRetireAgent(fleet, 'ranger', { to: 'guide' }));
    expect([readdirSync(repo.path('.claude/agents')), repo.read('guide')]).toEqual([
      ['guide.md'],
      '- Seen.\n',
    ]);
  },
);

it.each(['agent-memory', 'agent-memory-local'])(
  "takes a renamed subagent's first memory in %s back to its old name",
  async (folder) => {
    const repo = project(subagent('scout', folder === 'agent-memory' ? 'project' : 'local'));
    await repo.apply((fleet) => planRenameAgent(fleet, 'scout', 'ranger'));
    repo.write({ [`.claude/${folder}/ranger/MEMORY.md`]: '- Seen.\n' });
    await repo.undo();
    expect(repo.read('scout')).toBe('- Seen.\n');
  },
);

it('gives no subagent the store that another of its name has left', () => {
  const repo = project({
    ...subagent('scout', 'user'),
    '~/.claude/agent-memory/guide/MEMORY.md': '- Old.\n',
  });
  const refusal = 'has the memories of another subagent named "guide"';
  expect(() => planAddAgent(repo.fleet(), 'guide', { like: 'scout' })).toThrow(refusal);
  expect(() => planRenameAgent(repo.fleet(), 'scout', 'guide')).toThrow(refusal);
});

it('renames and copies an agent that starts with --agent', async () => {
  const repo = project({
    '.claude/agents/lead.md': '---\nname: lead\ndescription: Leads.\n---\nLead.\n',
    '.claude/settings.lead.json': {},
    '$MEMORY/MEMORY.md': '- Mine.\n',
  });
  await repo.apply((fleet) =>
    planSplit({ ...fleet, selected: fleet.agents.slice(1) }, { unassigned: 'lead', mainOnly: true }),
  );
  await repo.apply((fleet) => planRenameAgent(fleet, 'lead', 'chief'));
  await repo.apply((fleet) => planAddAgent(fleet, 'deputy', { like: 'chief' }));
  const { stores, memories } = listMemories(repo.fleet());
  expect(stores.map(({ name, via }) => `${name} ${via}`)).toEqual([
    'repo client',
    'chief hook',
    'deputy hook',
  ]);
  expect(memories).toMatchObject([{ store: 'chief', loads: true }]);
});

it('archives a retired agent and its store, leaves its work, and can bring the memories back', async () => {
  const repo = await splitFleet();
  const before = snapshot(repo.repo);
  const { archive } = await repo.apply((fleet) => planRetireAgent(fleet, 'ann'));
  expect([repo.names(), readdirSync(repo.path('agents/ann')), abandonedStores(repo.fleet())]).toEqual([
    ['repo', 'bob'],
    ['draft.txt'],
    [],
  ]);
  expect(readFileSync(join(archive, 'files/agents/ann/SOUL.md'), 'utf8')).toBe('Be kind.\n');
  await repo.apply((fleet) => planSplit(fleet, { from: join(archive, 'memory'), unassigned: 'bob' }));
  expect(repo.read('bob', 'a.md')).toBe('A.\n');
  await repo.undo();
  await repo.undo();
  expect([snapshot(repo.repo), repo.read('ann', 'a.md')]).toEqual([before, 'A.\n']);
});

it('gives a retired agent its memories back when its files return, and a new agent of its name none', async () => {
  const repo = await splitFleet();
  const waiting = (fleet: Fleet) =>
    fleet.agents.flatMap((one) => archivesOf(fleet, one, storeOf(fleet, one)));
  const { archive } = await repo.apply((fleet) => planRetireAgent(fleet, 'ann'));
  rmSync(repo.path('agents/ann'), { recursive: true });
  await repo.apply((fleet) => planAddAgent(fleet, 'ann'));
  expect(waiting(repo.fleet())).toEqual([]);
  await repo.undo();

  cpSync(join(archive, 'files'), repo.repo, { recursive: true });
  expect(waiting(repo.fleet())).toEqual([join(archive, 'memory')]);
  await repo.apply(planSplit);
  expect([repo.read('ann', 'a.md'), waiting(repo.fleet()), pendingIn(repo.fleet())]).toEqual([
    'A.\n',
    [],
    [],
  ]);
});

it('refuses what would lose or leak something', async () => {
  const repo = await splitFleet({
    '.gitignore': 'agents/ann/draft.txt\n',
    'agents/bob/link': new Symlink('CLAUDE.md'),
  });
  const fleet = repo.fleet();
  expect(() => planRenameAgent(fleet, 'ann', 'eve')).toThrow(
    'git would no longer ignore agents/eve/draft.txt',
  );
  expect(() => planRenameAgent(fleet, 'bob', 'eve')).toThrow('a link or a special file');
  expect(() => planRenameAgent(fleet, 'ann', 'BOB')).toThrow('that name is taken');
  expect(() => planAddAgent(fleet, '../x')).toThrow('cannot name an agent');
  expect(() => planRetireAgent(fleet, 'repo')).toThrow('is the root');
  expect(() => planRetireAgent(fleet, 'ann', { to: 'ann' })).toThrow('to itself');

  const unsplit = project({ 'agents/ann/CLAUDE.md': 'A', '$MEMORY/MEMORY.md': '- Whose?\n' });
  addSession(unsplit, 'agents/ann', 'one');
  expect(() => planRetireAgent(unsplit.fleet(), 'ann')).toThrow('still mixed');
});

it('keeps a new store out of the repo, for an agent whose config dir is in the repo', async () => {
  const repo = project({
    '.memfleetrc.json': { agents: [{ configDir: 'squads/dev' }] },
    'squads/dev/CLAUDE.md': 'Build it.\n',
    'squads/dev/settings.json': {},
  });
  await repo.apply((fleet) => planAddAgent(fleet, 'ops', { like: 'dev' }));
  expect(JSON.parse(readFileSync(repo.path('squads/ops/settings.json'), 'utf8'))).toEqual({
    autoMemoryDirectory: expect.stringMatching(/^~\/\.claude\/memfleet\/[^/]+\/ops-\w{8}-added$/),
  });
  expect(readdirSync(repo.path('squads/ops')).sort()).toEqual(['CLAUDE.md', 'settings.json']);
  expect(pendingIn(repo.fleet())).toEqual([]);
});

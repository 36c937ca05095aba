import { appendFileSync, cpSync, existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createSandbox } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { git } from '../conformance/case.ts';
import { json, succeed } from '../support/cli.ts';
import { act, received } from '../support/client.ts';
import { CLIENT } from '../support/programs.ts';
import { AGENTS, aMomentLater, noteBy, Repo, textAt } from './fleet.ts';

const gitIn = ({ dir, sandbox }: Repo, ...args: string[]) => git({ ...sandbox, repo: dir }, ...args);
function commit(repo: Repo): void {
  gitIn(repo, 'add', '--all');
  gitIn(repo, 'commit', '--allow-empty', '-m', 'Work');
}

async function splitAndCommitted(...flags: string[]): Promise<Repo> {
  const repo = Repo.with();
  commit(repo);
  await repo.run('split', '--yes', ...flags);
  commit(repo);
  return repo;
}

/** With no `host`, the clone is on another machine. */
function cloneOf(source: Repo, name: string, host = createSandbox({}), origin?: string): Repo {
  const clone = new Repo(host, join(host.dir, name));
  git(host, 'clone', source.dir, clone.dir);
  if (origin) gitIn(clone, 'remote', 'set-url', 'origin', origin);
  return clone;
}

const ledgerOf = ({ sandbox }: Repo) => sandbox.path('~/.local/state/memfleet/ledger/owners.jsonl');

it.each([
  ['ann', ['of ann', 'of a newcomer'], ['of the root', 'of nobody']],
  ['repo', ['of ann'], ['of the root', 'of nobody', 'of a newcomer']],
])(
  'asks who saved a memory from a directory that git has since restored, and takes %s',
  async (owner, ...lines) => {
    const repo = await splitAndCommitted();
    await aMomentLater();
    rmSync(repo.path('agents/ann'), { recursive: true });
    repo.sandbox.write({ 'agents/ann/CLAUDE.md': 'Another Ann\n' });
    await aMomentLater();
    repo.addSession('new', 'agents/ann');
    repo.save('.', 'n.md', noteBy('new', 'New.'), 'of a newcomer');
    await aMomentLater();
    gitIn(repo, 'checkout', '.');
    expect((await repo.json('split', '--yes')).error).toMatchObject({
      code: 'needs-answer',
      nextStep: expect.stringContaining(`--assign '<glob>=${owner}'`),
    });
    await repo.run('split', '--yes', '--assign', `n.md=${owner}`);
    await repo.run('split', '--yes');
    expect([repo.lines('ann'), repo.lines('.')]).toEqual(lines);
  },
);

it.each([
  ['moves a file', { 'agents/ann/TODO.md': null, 'agents/bob/NOTES.md': 'Empty.\n' }],
  ['swaps two texts', { 'agents/ann/TODO.md': 'Call.\n', 'agents/bob/TODO.md': 'Empty.\n' }],
])('takes a commit that %s between agents for no rename', async (_, change) => {
  const repo = Repo.with({ 'agents/ann/TODO.md': 'Empty.\n', 'agents/bob/TODO.md': 'Call.\n' });
  commit(repo);
  await aMomentLater();
  for (const [name, text] of Object.entries(change))
    if (text) repo.sandbox.write({ [name]: text });
    else rmSync(repo.path(name));
  commit(repo);
  await repo.run('split', '--yes');
  expect([repo.lines('ann'), repo.lines('bob')]).toEqual([['of ann'], ['of bob']]);
});

it('names the agents that get unsorted copies, if not all do', async () => {
  const said = await Repo.with().run('split', '--yes', '--agent', 'ann');
  expect(said.replace(/\s+/g, ' ')).toContain('with a copy in the unsorted/ of ann.');
});

describe('ann is renamed zed, and a new ann is added', () => {
  async function renameAndAdd(repo: Repo): Promise<void> {
    await aMomentLater();
    await repo.run('agent', 'rename', 'ann', 'zed', '--yes');
    await repo.run('agent', 'add', 'ann', '--yes');
    commit(repo);
  }

  it('on another machine, which pulls that', async () => {
    const a = await splitAndCommitted();
    const b = cloneOf(a, 'b');
    await b.run('split', '--yes');
    b.addSession('old', 'agents/ann');
    b.save('ann', 'own.md', noteBy('old', 'Own.'), 'in her store');
    b.save('.', 'stray.md', noteBy('old', 'Stray.'), 'from a subfolder');
    await renameAndAdd(a);
    gitIn(b, 'pull');
    await b.run('split', '--yes');
    expect([b.lines('zed'), b.read('ann')]).toEqual([['in her store', 'from a subfolder'], '']);
    expect(await b.findings()).toEqual([]);
  });

  it('and both are committed, undone, and checked out again', async () => {
    const repo = await splitAndCommitted();
    await renameAndAdd(repo);
    await repo.run('undo', '--yes');
    await repo.run('undo', '--yes');
    gitIn(repo, 'checkout', '.');
    await repo.run('split', '--yes');
    expect([repo.lines('zed'), repo.read('ann')]).toEqual([['of ann'], '']);
  });
});

it('gives a new agent no store that an earlier one had on another machine', async () => {
  const a = await splitAndCommitted();
  const former = a.store('ann');
  gitIn(a, 'rm', '-r', 'agents/ann');
  commit(a);
  const b = cloneOf(a, 'b');
  await b.run('agent', 'add', 'ann', '--yes');
  commit(b);
  gitIn(a, 'pull', b.dir);
  expect(a.store('ann')).not.toBe(former);
  await a.run('split', '--yes', '--former-store', `${former}=none`);
  expect([a.read('ann'), await a.findings()]).toEqual(['', ['warning memory-abandoned']]);
});

describe('two clones of a template that was split', () => {
  async function clones(secondOrigin: string, ...flags: string[]): Promise<[Repo, Repo]> {
    const [template, host] = [await splitAndCommitted(...flags), createSandbox({})];
    const one = cloneOf(template, 'one', host, 'https://me:pw@example.com/me/one.git');
    const two = cloneOf(template, 'two', host, secondOrigin);
    for (const [name, repo] of Object.entries({ one, two })) {
      repo.addSession(name, 'agents/ann');
      repo.save('ann', `${name}.md`, noteBy(name, 'Private.'), `of ${name}`);
    }
    return [one, two];
  }

  it('are a conflict if their origins differ, which split ends', async () => {
    const [one, two] = await clones('https://example.com/me/two.git', '--shared');
    expect(await two.findings()).toContain('error shared-memory');
    await expect(one.run('split', '--yes')).rejects.toThrow('--keep-store ann');
    await one.run('split', '--yes', '--keep-store', 'ann');
    expect(one.read('ann', '.memfleet.json')).toContain('"origin": "example.com/me/one"');
    await two.followAdvice('shared-memory');
    expect([one.lines('ann'), two.lines('ann')]).toEqual([['of one'], ['of two']]);
    const hooks = [one, two].map((repo) => textAt(repo.path('agents/ann/.claude/memfleet/context.json')));
    expect(hooks.map((text) => /memfleet\/(\w+)-\w+\/_shared/.exec(text)?.[1])).toEqual(['repo', 'two']);
    expect([await one.findings(), await two.findings()]).toEqual([[], []]);
  });

  it('share their stores if they have one origin, however it is spelled', async () => {
    const [one, two] = await clones('git@work:me/one');
    for (const repo of [one, two]) await repo.run('split', '--yes');
    expect([two.store('ann'), two.lines('ann')]).toEqual([one.store('ann'), ['of one', 'of two']]);
    expect(await two.findings()).toEqual([]);
  });

  it('are asked about, if the second takes the path of the first', async () => {
    const template = await splitAndCommitted();
    const one = cloneOf(template, 'shop', undefined, 'https://example.com/me/one');
    await one.run('split', '--yes');
    one.save('ann', 'x.md', 'Private.\n', 'of one');
    one.moveTo('away');
    const two = cloneOf(template, 'shop', one.sandbox, 'https://example.com/me/two');
    await expect(two.run('split', '--yes')).rejects.toThrow('--new-store ann,bob');
    await two.run('split', '--yes', '--new-store', 'ann,bob');
    expect([one.lines('ann'), two.read('ann')]).toEqual([['of one'], '']);
  });
});

describe('the undo of a rename', () => {
  it('leaves one agent, with what was edited and added since', async () => {
    const repo = await splitAndCommitted();
    await repo.run('agent', 'rename', 'ann', 'zed', '--yes');
    repo.sandbox.write({ 'agents/zed/CLAUDE.md': 'Edited\n', 'agents/zed/new.txt': 'New\n' });
    await repo.run('undo', '--yes');
    expect(readdirSync(repo.path('agents'))).toEqual(['ann', 'bob']);
    const texts = ['CLAUDE.md', 'new.txt'].map((name) => textAt(repo.path(`agents/ann/${name}`)));
    expect([texts, repo.lines('ann')]).toEqual([['Edited\n', 'New\n'], ['of ann']]);
  });

  it('leaves one subagent, with its edits and its new memories', async () => {
    const head = (name: string) => `---\nname: ${name}\ndescription: Looks.\nmemory: project\n---\n`;
    const repo = Repo.with({
      '.claude/agents/scout.md': head('scout'),
      '.claude/agent-memory/scout/MEMORY.md': '- Old.\n',
    });
    await repo.run('agent', 'rename', 'scout', 'ranger', '--yes');
    appendFileSync(repo.path('.claude/agents/ranger.md'), 'Be quick.\n');
    appendFileSync(repo.path('.claude/agent-memory/ranger/MEMORY.md'), '- New.\n');
    await repo.run('undo', '--yes');
    expect(readdirSync(repo.path('.claude/agents'))).toEqual(['scout.md']);
    expect(textAt(repo.path('.claude/agents/scout.md'))).toBe(`${head('scout')}Be quick.\n`);
    expect(textAt(repo.path('.claude/agent-memory/scout/MEMORY.md'))).toBe('- Old.\n- New.\n');
  });
});

describe('the ledger', () => {
  it('is not rewound, and outweighs the transcripts', async () => {
    const repo = await splitAndCommitted('--assign', 'a.md=bob');
    const [written, store] = [textAt(ledgerOf(repo)), repo.store('bob')];
    await repo.run('undo', '--yes');
    expect(textAt(ledgerOf(repo)).slice(0, written.length)).toBe(written);
    appendFileSync(ledgerOf(repo), '\n{"version":1,"at":1,"ownersh');
    appendFileSync(join(repo.store('.'), 'a.md'), 'Corrected.\n');
    await repo.run('split', '--yes');
    expect([repo.store('bob'), repo.lines('bob'), repo.lines('ann')]).toEqual([
      store,
      ['of ann', 'of bob'],
      [],
    ]);
  });

  it('does not give a memory to the owner of an earlier one of that name', async () => {
    const repo = await splitAndCommitted();
    repo.addSession('late', 'agents/bob');
    repo.sandbox.write({ '$MEMORY/a.md': noteBy('late', 'Another.') });
    appendFileSync(join(repo.store('.'), 'MEMORY.md'), '- [A](a.md) — of ann\n');
    await repo.run('split', '--yes');
    expect([repo.read('ann', 'a.md'), repo.read('bob', 'a.md')]).toEqual([
      noteBy('ann', 'Apples.'),
      noteBy('late', 'Another.'),
    ]);
  });

  it('has the earlier owner again once a move is undone', async () => {
    const repo = await splitAndCommitted();
    await repo.run('memory', 'move', 'a.md', '--to', 'repo', '--yes');
    await repo.run('undo', '--yes');
    await repo.run('undo', '--yes');
    await repo.run('split', '--yes');
    expect(repo.lines('ann')).toEqual(['of ann']);
  });

  it('asks whether an agent that was renamed after an undo is the one that it knows', async () => {
    const repo = await splitAndCommitted();
    const former = repo.store('ann');
    await repo.run('undo', '--yes');
    renameSync(repo.path('agents/ann'), repo.path('agents/zed'));
    repo.sandbox.write({ 'agents/ann/CLAUDE.md': 'Another\n' });
    await expect(repo.run('split', '--yes')).rejects.toThrow(`--former-store ${former}=zed`);
    await repo.run('split', '--yes', '--former-store', `${former}=zed`);
    expect([repo.lines('zed'), repo.lines('ann')]).toEqual([['of ann'], []]);
  });

  it('asks about an agent whose settings were deleted', async () => {
    const repo = await splitAndCommitted();
    const former = repo.store('ann');
    rmSync(repo.path('agents/ann/.claude'), { recursive: true });
    await expect(repo.run('split', '--yes')).rejects.toThrow(`--former-store ${former}=ann`);
    await repo.run('split', '--yes', '--former-store', `${former}=ann`);
    expect(repo.lines('ann')).toEqual(['of ann']);
  });
});

it('follows a renamed agent in an undo, and leaves alone the copy that has its old name', async () => {
  const repo = await splitAndCommitted();
  renameSync(repo.path('agents/ann'), repo.path('agents/zed'));
  cpSync(repo.path('agents/zed'), repo.path('agents/ann'), { recursive: true });
  await expect(repo.run('undo', '--yes')).rejects.toThrow('--keep-store');
  await repo.run('split', '--yes', '--keep-store', 'zed');
  await repo.run('undo', '--yes');
  await repo.run('undo', '--yes');
  expect(['zed', 'ann'].map((name) => existsSync(repo.path(`agents/${name}/.claude`)))).toEqual([
    false,
    true,
  ]);
  await repo.run('split', '--yes');
  expect([repo.lines('zed'), repo.lines('ann')]).toEqual([['of ann'], []]);
});

describe('CLAUDE_CODE_PROJECT_DIR_NAME', () => {
  const STORES = {
    ...AGENTS,
    '$MEMORY/MEMORY.md': '- MK-default\n',
    '~/.claude/projects/work/memory/MEMORY.md': '- MK-named\n',
  };

  it.each([
    ['work', true, 'MK-named'],
    ['work', false, 'MK-default'],
    ['my.work', true, 'MK-default'],
    ['con', true, 'MK-default'],
  ])('as %s, with CLAUDE_CONFIG_DIR set: %s, loads %s', async (name, hasConfigDir, mark) => {
    const sandbox = createSandbox(STORES);
    const variables = {
      CLAUDE_CODE_PROJECT_DIR_NAME: name,
      ...(hasConfigDir && { CLAUDE_CONFIG_DIR: sandbox.path('~/.claude') }),
    };
    const { main } = await received(sandbox, { variables });
    const modelled = await succeed(sandbox, ['report', '--show', 'main', '--agent', 'repo'], { variables });
    expect([main, modelled].map((text) => text.match(/MK-\w+/g))).toEqual([[mark], [mark]]);
    if (name === 'work')
      await succeed(sandbox, ['probe', '--agent', 'repo', '--yes', '--claude', CLIENT], { variables });
  });

  it("has the transcripts by which split finds a memory's owner", async () => {
    const sandbox = createSandbox(STORES);
    const variables = { CLAUDE_CODE_PROJECT_DIR_NAME: 'work', CLAUDE_CONFIG_DIR: sandbox.path('~/.claude') };
    await act(sandbox, { dir: 'agents/ann', variables }, []);
    const folder = sandbox.path('~/.claude/projects/work');
    const session = readdirSync(folder).find((name) => name.endsWith('.jsonl')) ?? '';
    sandbox.write({
      [`~/${relative(sandbox.home, folder)}/memory/a.md`]: noteBy(session.replace('.jsonl', ''), 'Apples.'),
    });
    const { memories } = await json(sandbox, ['split', '--dry-run'], { variables });
    expect(memories).toContainEqual(expect.objectContaining({ id: 'a.md', owners: ['ann'] }));
  });
});

describe('a project whose origin was renamed after its split', () => {
  async function renamed() {
    const repo = Repo.with();
    commit(repo);
    gitIn(repo, 'remote', 'add', 'origin', 'https://example.com/me/old.git');
    await repo.run('split', '--yes');
    commit(repo);
    gitIn(repo, 'init', '--bare', '../memories.git');
    const sync = ['sync', '--yes', '--fleet', 'ours', '--remote', join(repo.dir, '../memories.git')];
    await repo.run(...sync);
    return { sync, fresh: cloneOf(repo, 'fresh', undefined, 'https://example.com/me/new.git') };
  }

  it('needs one command in a fresh container, since its branch has those stores', async () => {
    const { sync, fresh } = await renamed();
    await fresh.run(...sync);
    expect([fresh.lines('ann'), await fresh.findings()]).toEqual([['of ann'], []]);
    expect(await fresh.run('split', '--yes')).toContain('Nothing to change.');
  });

  it('cannot be told from one that was made from it, so split asks and lint does not fail', async () => {
    const { fresh } = await renamed();
    const store = fresh.store('ann');
    expect(await fresh.findings()).not.toContain('error shared-memory');
    await expect(fresh.run('split', '--yes')).rejects.toThrow('--keep-store ann,bob');
    await fresh.run('split', '--yes', '--keep-store', 'all');
    expect([fresh.store('ann'), await fresh.run('split', '--yes')]).toEqual([
      store,
      expect.stringContaining('Nothing to change.'),
    ]);
  });
});

describe('the gate lets an agent have what is meant for it', () => {
  it('when lint mends the settings that name its store', async () => {
    const repo = Repo.with({
      'agents/ann/.claude/settings.json': '{ "autoMemoryDirectory": "~/stores/ann", }\n',
      '~/stores/ann/MEMORY.md': '- [K](k.md) — kept\n- Plain.\n',
    });
    await repo.json('lint', '--fix', '--yes');
    expect(repo.lines('ann')).toEqual(['kept']);
  });

  it('when that takes the last reader from the store that it used meanwhile, which the plan says', async () => {
    const repo = new Repo(
      createSandbox({
        'CLAUDE.md': 'Rules\n',
        '.claude/settings.json': '{ "autoMemoryDirectory": "~/stores/own", }\n',
        '$MEMORY/MEMORY.md': '- [M](m.md) — meanwhile\n',
      }),
    );
    expect(await repo.run('lint', '--fix', '--yes')).toContain('so it no longer gets');
    await repo.run('split', '--yes');
    expect(textAt(join(repo.store('.'), 'unsorted/MEMORY.md'))).toContain('meanwhile');
  });

  it("when it is new, and gets the team's store and a subagent that all projects share", async () => {
    const repo = Repo.with({
      '.claude/memory/MEMORY.md': '- Of the team.\n',
      '.claude/agents/diary.md': '---\nname: diary\ndescription: Keeps notes.\nmemory: user\n---\n',
      '~/.claude/agent-memory/diary/MEMORY.md': '- Of the diary.\n',
    });
    expect(await repo.run('agent', 'add', 'cat', '--yes')).toContain('Done.');
  });
});

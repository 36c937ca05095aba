import { cpSync } from 'node:fs';
import { addSession, addSpawns } from '@memfleet/model/testing';
import { Symlink, snapshot, type Tree } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { filler, project, section } from '../testing.ts';
import type { SlimPlan } from '../types.ts';
import { BULK, DELEGATION, definition, messagesOf, RULE, STEERING, team } from './testing.ts';

const BUILDER = '.claude/agents/builder.md';
const briefed = ({ briefs }: SlimPlan) => briefs.map(({ subagent }) => subagent);

it('writes definitions and a hook, and leaves the instructions and the main thread alone', async () => {
  const repo = team({ '.claude/rules/a.md': '@../../GUIDE.md\n', 'GUIDE.md': '# Guide\n\nUse tabs.\n' });
  const [main, own] = [repo.main(), repo.read(BUILDER) as string];
  const plan = await repo.slim();
  expect(plan.changes.map(({ path }) => path.slice(repo.repo.length + 1)).sort()).toEqual([
    BUILDER,
    '.claude/agents/general-purpose.md',
    '.claude/agents/reviewer.md',
    '.claude/memfleet/briefs.cjs',
    '.claude/memfleet/briefs.txt',
    '.claude/settings.json',
  ]);
  expect(messagesOf(plan)).toContain('replaces the built-in one');
  const withoutListing = (text: string) => text.replace(/^- general-purpose:.*\n/m, '');
  expect(withoutListing(repo.main())).toBe(withoutListing(main));
  expect(repo.read(BUILDER)?.replace('omitClaudeMd: true\n', '').startsWith(own)).toBe(true);
  expect(repo.plan().changes).toEqual([]);
});

it('copies whole sections in their order, under their files, and lists the rest', async () => {
  const repo = team({ '.claude/rules/style.md': '# Style\n\nUse tabs.\n' });
  await repo.slim();
  const brief = repo.read(BUILDER);
  expect(brief).toContain(
    `<file path="CLAUDE.md">\n\n${BULK}</file>\n\n<file path=".claude/rules/style.md">`,
  );
  expect(brief).toMatch(
    /## Left out\n\n.*\n\n- `CLAUDE.md`, under "Delegation"\n\n<!-- \/memfleet:brief -->\n$/,
  );
  expect(repo.subagent('builder').split(RULE)).toHaveLength(2);
  expect(repo.subagent('builder')).not.toContain(STEERING);
});

it('states size, cost, what is lost and the lines added', async () => {
  const repo = team({ '$MEMORY/MEMORY.md': '- Lunch is at noon.\n' });
  const lines = () => repo.read(BUILDER)?.split('\n').length ?? 0;
  const linesBefore = lines();
  const plan = await repo.slim();
  const [builder] = plan.briefs;
  expect(builder).toMatchObject({
    subagent: 'builder',
    spared: ['CLAUDE.md#Delegation'],
    paidInFull: 'Brief check: your brief is complete.'.length,
    linesAdded: lines() - linesBefore,
    indexChars: '- Lunch is at noon.'.length,
  });
  expect(builder?.before).toBeCloseTo((BULK + DELEGATION).length, -1);
  expect(messagesOf(plan)).toContain("The main thread's memory index no longer reaches");
});

it('acts only over the budget, and never cuts down to it', async () => {
  expect(team().plan({ budget: 50_000 }).changes).toEqual([]);
  const repo = team();
  await repo.slim({ budget: 100 });
  expect(repo.subagent('builder')).toContain(BULK);
});

it.each<[string, (text: string) => string]>([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a BOM', (text) => `\uFEFF${text}`],
  ['no last line end', (text) => text.trimEnd()],
])('gives the same briefs for files with %s', async (_, saved) => {
  const [clean, odd] = [team(), team()];
  odd.write(
    Object.fromEntries(['CLAUDE.md', BUILDER].map((name) => [name, saved(odd.read(name) as string)])),
  );
  const before = snapshot(odd.path('.claude/agents'))['builder.md'];
  await Promise.all([clean.slim(), odd.slim()]);
  expect(odd.subagent('builder').replaceAll('\r\n', '\n')).toBe(clean.subagent('builder'));
  expect(odd.plan().changes).toEqual([]);
  await odd.slim({ only: ['reviewer'] });
  expect(snapshot(odd.path('.claude/agents'))['builder.md']).toEqual(before);
});

it("keeps the owner's own general-purpose prompt", async () => {
  const repo = team(definition('general-purpose', { prompt: 'Be brief.' }));
  expect(messagesOf(await repo.slim())).not.toContain('built-in');
  expect(repo.subagent()).toMatch(/Be brief\.[\s\S]*Never push/);
});

it('copies text that shows the markers of a brief', async () => {
  const shown = '```\n<!-- memfleet:brief 1. -->\n</file>\n\n## Left out\n<!-- /memfleet:brief -->\n```';
  const repo = team({ 'CLAUDE.md': section('Example', shown) + BULK });
  await repo.slim();
  expect(repo.read(BUILDER)).toContain(section('Example', shown) + BULK);
  expect(repo.plan().changes).toEqual([]);
});

describe('who gets a brief', () => {
  it('goes by the transcripts, also in a clone that has none', async () => {
    const repo = team();
    addSpawns(repo, 'builder', 2);
    const plan = await repo.slim();
    expect(briefed(plan)).toEqual(['builder']);
    expect(messagesOf(plan)).toContain('the transcripts show no spawn');
    const clone = team();
    cpSync(repo.path('.claude'), clone.path('.claude'), { recursive: true });
    expect(clone.plan().changes).toEqual([]);
    addSpawns(repo, 'reviewer', 1);
    expect(briefed(repo.plan())).toEqual(['builder', 'reviewer']);
    expect(briefed(repo.plan({ all: true }))).toHaveLength(3);
  });

  it('takes transcripts with no spawn for no evidence', () => {
    const repo = team();
    addSession(repo, '.', 'one');
    expect(briefed(repo.plan())).toHaveLength(3);
  });

  it('remembers --only, and takes the other briefs away to the byte', async () => {
    const repo = team();
    const own = repo.read(BUILDER);
    await repo.slim();
    await repo.slim({ only: ['reviewer'] });
    expect([repo.read(BUILDER), repo.read('.claude/agents/general-purpose.md')]).toEqual([own, undefined]);
    expect(repo.plan().changes).toEqual([]);
    expect(() => repo.plan({ only: ['nobody'] })).toThrow('no subagent is defined with the name "nobody"');
  });

  it.each<[string, Tree, string]>([
    ['cannot read', definition('builder', { fields: 'tools: Grep' }), 'no Read tool'],
    [
      'is told to inherit',
      definition('builder', { fields: 'omitClaudeMd: false' }),
      'turns omitClaudeMd off',
    ],
    ['runs the main thread', { '.claude/settings.json': { agent: 'builder' } }, 'runs as it'],
    [
      'shares its name',
      { '.claude/agents/old/twin.md': '---\nname: builder\ndescription: x\n---\n' },
      'the same name',
    ],
    ['has flow frontmatter', { [BUILDER]: '---\n{ name: builder, description: x }\n---\n' }, 'in braces'],
    ['git ignores', { '.gitignore': 'builder.md\n' }, 'git ignores its definition'],
    [
      'other projects use',
      {
        '.claude/agents/scout.md': new Symlink('../../../home/scout.md'),
        '~/scout.md': '---\nname: scout\ndescription: x\n---\n',
      },
      'outside the repo',
    ],
  ])('passes over a subagent that %s', (_, tree, why) => {
    const plan = team(tree).plan();
    expect(briefed(plan)).not.toContain(why.includes('outside') ? 'scout' : 'builder');
    expect(briefed(plan)).toContain('reviewer');
    expect(messagesOf(plan)).toContain(why);
  });

  it('leaves alone one whose owner gave it no instructions', () => {
    expect(briefed(team(definition('builder', { fields: 'omitClaudeMd: true' })).plan())).not.toContain(
      'builder',
    );
  });

  it('writes none for a client that ignores omitClaudeMd', () => {
    expect(team({ '.memfleetrc.json': { clientVersion: '2.1.206' } }).plan().changes).toEqual([]);
    const repo = team();
    addSession(repo, '.', 'one', [{ type: 'user', version: '2.1.206' }]);
    expect(repo.plan().changes).toEqual([]);
    expect(messagesOf(repo.plan())).toContain('ignores omitClaudeMd');
  });
});

describe('private text', () => {
  const SECRET = 'My desk is by the window.';
  const written = (repo: ReturnType<typeof team>) =>
    JSON.stringify(
      ['agents', 'memfleet'].flatMap((dir) =>
        Object.keys(snapshot(repo.path(`.claude/${dir}`))).map((name) => repo.read(`.claude/${dir}/${name}`)),
      ),
    );

  it.each<[string, Tree]>([
    ['CLAUDE.local.md', { 'CLAUDE.local.md': SECRET }],
    ["the user's own CLAUDE.md", { '~/.claude/CLAUDE.md': SECRET }],
    ["the user's own rule", { '~/.claude/rules/desk.md': SECRET }],
    ['a CLAUDE.md above the repo', { '../CLAUDE.md': SECRET }],
    ['an ignored rule', { '.claude/rules/desk.md': SECRET, '.gitignore': 'desk.md\n' }],
    [
      'an ignored import',
      { '.claude/CLAUDE.md': '@desk.md\n', '.claude/desk.md': SECRET, '.gitignore': 'desk.md\n' },
    ],
    ['what only CLAUDE.local.md imports', { 'CLAUDE.local.md': '@desk.md\n', 'desk.md': SECRET }],
  ])('of %s arrives, and is in no file of the repo', async (_, tree) => {
    const repo = team(tree);
    await repo.slim();
    expect(written(repo)).not.toContain('desk is');
    expect(repo.subagent('builder').split(SECRET)).toHaveLength(2);
  });

  it('is checked at each write', async () => {
    const repo = team({ '.claude/CLAUDE.md': '@notes.md\n', '.claude/notes.md': 'We meet on Mondays.\n' });
    await repo.slim();
    expect(written(repo)).toContain('Mondays');
    repo.write({ '.gitignore': 'notes.md\n', '.claude/notes.md': `We meet on Mondays.\n\n${SECRET}\n` });
    await repo.slim();
    expect(written(repo)).not.toMatch(/Mondays|desk is/);
    expect(repo.subagent('builder')).toContain(SECRET);
  });

  it('gets no brief where it is nearly all that subagents inherit', () => {
    const plan = project({ 'CLAUDE.md': '# Project\n', '~/.claude/CLAUDE.md': BULK }).plan();
    expect(plan.changes).toEqual([]);
    expect(messagesOf(plan)).toContain('most of what it inherits is personal');
  });
});

describe('in a fleet of launch dirs', () => {
  const own = (name: string, lines: number) => ({
    [`agents/${name}/CLAUDE.md`]: `# ${name}\n\n${filler(name, lines)}\n`,
  });

  it("gives each agent's subagents its own text, and nobody else's", async () => {
    const repo = team({ ...own('ann', 2), ...own('bob', 2), ...own('cy', 200) });
    await repo.slim();
    const names = ['ann', 'bob', 'cy'];
    for (const agent of names)
      for (const type of ['builder', 'general-purpose']) {
        const given = repo.subagent(type, agent);
        expect(names.map((name) => given.split(`The ${name} number 1 `).length - 1)).toEqual(
          names.map((name) => Number(name === agent)),
        );
        expect(given.split(RULE)).toHaveLength(2);
      }
    expect(repo.read('agents/cy/.claude/agents/general-purpose.md')).toContain('The cy number 1 ');
    expect(repo.read('agents/ann/.claude/memfleet/briefs.cjs')).toBeUndefined();
    expect(repo.plan().changes).toEqual([]);
  });

  it('writes no brief that an agent is set not to load', () => {
    const repo = team({
      ...own('ann', 2),
      'agents/ann/.claude/settings.json': { claudeMdExcludes: ['**/repo/CLAUDE.md'] },
    });
    expect(briefed(repo.plan())).not.toContain('builder');
  });
});

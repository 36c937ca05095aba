import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { MOST_COMMITS } from '@memfleet/base/git';
import { applyPlan } from '@memfleet/history';
import type { Plan } from '@memfleet/history/plan';
import { commit, createSandbox, git, type Sandbox, type Tree } from '@memfleet/sandbox';
import { planSlim } from '@memfleet/slim';
import { describe, expect, it } from 'vitest';
import { lint, planFixes } from '../lint.ts';
import { fleetWithGit, ownAgent } from '../testing.ts';

const lintOf = (sandbox: Sandbox) => lint(fleetWithGit(sandbox));
const saidIn = async (sandbox: Sandbox) =>
  (await lintOf(sandbox)).findings.map(
    ({ severity, rule, file, line }) => `${severity} ${rule} ${file}:${line}`,
  );
const read = (sandbox: Sandbox, name: string) => readFileSync(sandbox.path(name), 'utf8');

async function apply(sandbox: Sandbox, plan: Plan): Promise<void> {
  const { environment } = fleetWithGit(sandbox);
  await applyPlan(plan, { environment, stateDir: environment.stateDir, command: 'test' });
}
const fix = async (sandbox: Sandbox) => apply(sandbox, await planFixes(fleetWithGit(sandbox)));

/** A repo in which each file has had these names in turn. A last name that is empty is a deletion. */
function repoWith(lives: string[][], tree: Tree = {}): Sandbox {
  const sandbox = createSandbox(tree);
  for (let step = 0; lives.some((names) => step < names.length); step++) {
    const changing = lives.filter((names) => step < names.length);
    const written = changing.flatMap((names) =>
      names[step] ? [[names[step], `${Buffer.from(names[0] as string).toString('hex')}\n`]] : [],
    );
    commit(
      sandbox,
      Object.fromEntries(written),
      changing.flatMap((names) => names[step - 1] ?? []),
    );
  }
  git(sandbox, 'clean', '-fdq');
  return sandbox;
}

describe('in one repo', () => {
  const sandbox = repoWith(
    [
      ['src/old.ts', 'src/middle.ts', 'lib/new.ts'],
      ['src/dead.ts', ''],
      ['src/brief.ts', 'src/briefer.ts', ''],
      ['guides/a.md', 'manual/a.md'],
      ['guides/deep/b.md', 'manual/deep/b.md'],
      ['docs/style guide.md', 'docs/house style.md'],
      ['docs/設計.md', 'docs/仕様.md'],
      ['docs/правила.md', 'docs/нормы.md'],
      ['app/(auth)/[id]/page.tsx', 'app/(auth)/[id]/view.tsx'],
      ['web/ui/menu.ts', 'web/ui/nav.ts'],
      ['NOTES.md', 'docs/NOTES.md'],
      ['out/bundle.js', ''],
    ],
    { 'src/here.ts': 'x', 'web/package.json': '{}' },
  );
  sandbox.write({ '.gitignore': 'out/\n' });

  it.each([
    ['See `src/old.ts`.', 'See `lib/new.ts`.'],
    ['See src/old.ts, and **src/old.ts**.', 'See lib/new.ts, and **lib/new.ts**.'],
    ['\uFEFF# A\r\n\r\n./src/old.ts:12\r\n', '\uFEFF# A\r\n\r\n./lib/new.ts:12\r\n'],
    ['Never delete `src\\old.ts`.', 'Never delete `lib\\new.ts`.'],
    [
      '```sh\nnode "$CLAUDE_PROJECT_DIR/src/old.ts"\n```',
      '```sh\nnode "$CLAUDE_PROJECT_DIR/lib/new.ts"\n```',
    ],
    ['Write new pages to `guides/<name>.md`.', 'Write new pages to `manual/<name>.md`.'],
    ['Do **not** edit `src/old.ts`. It is not ours.', 'Do **not** edit `lib/new.ts`. It is not ours.'],
    ['Read `guides/`.', 'Read `manual/`.'],
    ['Read guides/deep/*.md.', 'Read manual/deep/*.md.'],
    ['Read `docs/style guide.md`.', 'Read `docs/house style.md`.'],
    ['詳細はdocs/設計.mdを参照。', '詳細はdocs/仕様.mdを参照。'],
    ['См. docs/правила.md.', 'См. docs/нормы.md.'],
    ['See `app/(auth)/[id]/page.tsx`.', 'See `app/(auth)/[id]/view.tsx`.'],
    ['Run `cd src && node old.ts`.', 'Run `cd src && node ../lib/new.ts`.'],
    ['The menu is `ui/menu.ts`.', 'The menu is `ui/nav.ts`.'],
    ['[src/old.ts](./src/old.ts#L1)', '[lib/new.ts](./lib/new.ts#L1)'],
    ['[a](docs/style%20guide.md)', '[a](docs/house%20style.md)'],
    ['@guides/a.md\n\nAlso `guides/a.md`.', '@manual/a.md\n\nAlso `manual/a.md`.'],
    ['src/old.ts was renamed.\n\nRun src/old.ts.', 'src/old.ts was renamed.\n\nRun lib/new.ts.'],
  ])('reports %j once, and follows the rename', async (before, after) => {
    sandbox.write({ 'CLAUDE.md': before });
    expect(await saidIn(sandbox)).toEqual([expect.stringMatching(/^(?:warning|error)/)]);
    await fix(sandbox);
    expect([read(sandbox, 'CLAUDE.md'), await saidIn(sandbox)]).toEqual([after, []]);
  });

  it.each(['src/dead.ts', 'src/brief.ts'])(
    'says when %s was deleted, and its advice cures that',
    async (path) => {
      sandbox.write({ 'CLAUDE.md': `Parsing is in \`${path}\`.` });
      expect((await lintOf(sandbox)).findings).toMatchObject([
        { fixable: false, message: expect.stringMatching(/was deleted in [\da-f]{7}, \d{4}-\d\d-\d\d\.$/) },
      ]);
      sandbox.write({ 'CLAUDE.md': `\`${path}\` was removed.` });
      expect(await saidIn(sandbox)).toEqual([]);
    },
  );

  it.each([
    'Never import from `src/old.ts`.',
    "Don't recreate src/old.ts.",
    'Do not add code to src/old.ts.',
    'Do **NOT** import from `src/here.ts` or `src/old.ts`.',
    '`src/old.ts` must not be used.',
    '`guides/` is forbidden for new pages.',
    'Never commit `src/old.ts`.',
    'Never import from:\r\n- `src/old.ts`',
    '## What not to use\n\n- `src/old.ts`',
    '- ❌ `src/old.ts`',
    '`src/old.ts` は使用禁止。',
    'Importiere nie aus `src/old.ts`.',
    'Не используй `src/old.ts`.',
  ])('does not rewrite %j, which may ban the old place', async (text) => {
    sandbox.write({ 'CLAUDE.md': text });
    expect((await lintOf(sandbox)).findings).toMatchObject([
      { rule: 'path-stale', fixable: false, fix: expect.stringContaining('unless this bans') },
    ]);
  });

  it('follows the other mentions of a path that is banned once', async () => {
    const textWith = (path: string) =>
      `## No shortcuts\n\n@${path}\n\nNever use guides/a.md.\n\n## Docs\n\nSee ${path}.\n`;
    sandbox.write({ 'CLAUDE.md': textWith('guides/a.md') });
    await fix(sandbox);
    expect(read(sandbox, 'CLAUDE.md')).toBe(textWith('manual/a.md'));
    expect((await planFixes(fleetWithGit(sandbox))).changes).toEqual([]);
  });

  it('only remarks on a name that still finds its file', async () => {
    sandbox.write({ 'CLAUDE.md': 'Read NOTES.md.' });
    expect(await saidIn(sandbox)).toEqual(['info path-stale CLAUDE.md:1']);
  });

  it.each([
    'See src/never.ts, src/here.ts and out/bundle.js.',
    'See <dir>/src/old.ts, ~/src/old.ts, $OTHER/src/old.ts, https://a.dev/src/old.ts and `git show v1:src/old.ts`.',
    'Name a file, e.g. `src/old.ts`.',
    '## Examples\n\n- `src/old.ts`',
    'These were removed:\n\n- `src/old.ts`\n- `src/dead.ts`',
    'Create `src/dead.ts` first. Read `src/old.ts` if it exists.',
    '```ts\nimport "src/old.ts";\n```\n\n<!-- src/old.ts -->',
    'Append what you learn to `src/dead.ts`. See [`src/old.ts`](https://a.dev/b).',
    'Run `cd ~/other && node src/old.ts`.',
    'The dialog says "Saved src/old.ts now".',
    'Import from `lib/new.ts`, never from `src/old.ts`.',
    'Do not recreate `src/old.ts`; use ./lib/new.ts.',
  ])('passes over %j', async (text) => {
    sandbox.write({ 'CLAUDE.md': text });
    expect(await saidIn(sandbox)).toEqual([]);
  });
});

it('checks and mends every kind of text, each from its own folder', async () => {
  const head = '---\nname: a\ndescription: Works.\n---\n';
  const sandbox = repoWith(
    [
      ['src/old.ts', 'src/new.ts'],
      ['src/first.ts', 'src/the-second.ts'],
      ['.claude/skills/a/scripts/run.sh', '.claude/skills/a/bin/run.sh'],
      ['agents/ann/notes/a.md', 'agents/ann/notes/b.md'],
    ],
    { ...ownAgent('ann'), 'agents/ann/CLAUDE.md': 'Read notes/a.md daily.' },
  );
  const texts = {
    'AGENTS.md': '@docs/more.md\n\nsrc/first.ts, src/old.ts and src/first.ts',
    'docs/more.md': 'src/old.ts',
    'docs/AGENTS.md': '../src/old.ts',
    'agents/ann/CLAUDE.md': 'Read notes/a.md daily.',
    '.claude/rules/a.md': 'Keep src/old.ts short.',
    '.claude/agents/a.md': `${head}src/old.ts`,
    '.claude/skills/a/SKILL.md': `${head}scripts/run.sh and $\{CLAUDE_SKILL_DIR}/scripts/run.sh`,
    '$MEMORY/MEMORY.md': '- [Parser](parser.md) — the grammar and its tests start at src/old.ts\n',
    '$MEMORY/parser.md': `It is ${sandbox.path('src/old.ts')}.\n`,
  };
  sandbox.write({ ...texts, 'CLAUDE.md': 'Hello.', '~/.claude/CLAUDE.md': 'src/old.ts' });
  const hidden = 'warning instructions-hidden AGENTS.md:1';
  expect(await saidIn(sandbox)).toEqual([
    ...Array(10).fill(expect.stringMatching(/^warning path-stale/)),
    hidden,
  ]);
  await fix(sandbox);
  expect(await saidIn(sandbox)).toEqual([hidden]);
  for (const [name, text] of Object.entries(texts))
    expect(read(sandbox, name)).toBe(
      text
        .replace('old.ts', 'new.ts')
        .replaceAll('first', 'the-second')
        .replaceAll('scripts/', 'bin/')
        .replace('notes/a', 'notes/b'),
    );
});

describe('a path that may be meant as the old path', () => {
  const RENAME = [['src/x.ts', 'src/y.ts']];
  const afterFix = async (sandbox: Sandbox) => {
    await fix(sandbox);
    return [read(sandbox, 'CLAUDE.md'), await saidIn(sandbox)];
  };
  const STILL_FOUND = [expect.stringMatching(/^warning (?:path-stale|link-dead)/)];

  it.each([
    'In v1 it lived at `src/x.ts`.',
    'Anciennement `src/x.ts`.',
    'Älä käytä tiedostoa `src/x.ts`.',
    'Formerly [here](src/x.ts).',
  ])('stays in %j, which came after the rename, while an older line follows', async (line) => {
    const sandbox = repoWith(RENAME, { 'CLAUDE.md': 'See src/x.ts.\n' });
    commit(sandbox, { 'CLAUDE.md': `See src/x.ts.\n\n${line}\n` });
    expect(await afterFix(sandbox)).toEqual([`See src/y.ts.\n\n${line}\n`, STILL_FOUND]);
    expect((await lintOf(sandbox)).findings).toMatchObject([{ fixable: false }]);
  });

  it.each([
    ['## Code\n\n- src/x.ts\n', '## Vanhat polut\n\n- src/x.ts\n'],
    ['Use:\n- src/x.ts\n', 'Älä käytä:\n- src/x.ts\n'],
    ['It is in\nsrc/x.ts.\n', 'In v1 it lived at\nsrc/x.ts.\n'],
    ['See src/x.ts.\n', 'See src/x.ts. That is its name in v1.\n'],
  ])('stays where %j has since become %j', async (before, now) => {
    const sandbox = repoWith(RENAME, { 'CLAUDE.md': before });
    sandbox.write({ 'CLAUDE.md': now });
    expect(await afterFix(sandbox)).toEqual([now, STILL_FOUND]);
  });

  it('stays in a line that came with the first of two renames', async () => {
    const sandbox = repoWith([['src/x.ts']], { 'CLAUDE.md': 'Hello.' });
    git(sandbox, 'mv', 'src/x.ts', 'src/y.ts');
    commit(sandbox, { 'CLAUDE.md': 'In v1 it lived at src/x.ts.' });
    git(sandbox, 'mv', 'src/y.ts', 'src/z.ts');
    commit(sandbox, {});
    expect(await afterFix(sandbox)).toEqual(['In v1 it lived at src/x.ts.', STILL_FOUND]);
  });

  it('stays in a line that came with the branch of the rename', async () => {
    const sandbox = repoWith([['src/x.ts']], { 'CLAUDE.md': 'See src/x.ts.\n' });
    git(sandbox, 'switch', '-qc', 'move');
    commit(sandbox, { 'CLAUDE.md': 'See src/x.ts.\n\nIn v1 it lived at src/x.ts.\n' });
    git(sandbox, 'mv', 'src/x.ts', 'src/y.ts');
    commit(sandbox, {});
    git(sandbox, 'switch', '-q', 'main');
    git(sandbox, 'merge', '-q', '--no-ff', '--no-edit', 'move');
    expect(await afterFix(sandbox)).toEqual(['See src/y.ts.\n\nIn v1 it lived at src/x.ts.\n', STILL_FOUND]);
  });

  it('raises nothing where the words say so, in a file that git does not have', async () => {
    const sandbox = repoWith(RENAME);
    sandbox.write({ 'CLAUDE.md': 'We migrated from `src/x.ts`.' });
    expect(await saidIn(sandbox)).toEqual([]);
  });

  it('follows in a checkout with other line endings than git has', async () => {
    const sandbox = repoWith(RENAME, { 'CLAUDE.md': '# A\n\nUse:\n- src/x.ts\n- b\n' });
    sandbox.write({ 'CLAUDE.md': '# A\r\n\r\nUse:\r\n- src/x.ts\r\n- b\r\n' });
    expect(await afterFix(sandbox)).toEqual(['# A\r\n\r\nUse:\r\n- src/y.ts\r\n- b\r\n', []]);
  });
});

it("mends the other clients' files too", async () => {
  const names = ['GEMINI.md', '.github/copilot-instructions.md'];
  const sandbox = repoWith([['src/old.ts', 'src/new.ts']]);
  sandbox.write(Object.fromEntries(names.map((name, at) => [name, `${at}. See src/old.ts.\n`])));
  await fix(sandbox);
  expect(names.map((name) => read(sandbox, name))).toEqual(['0. See src/new.ts.\n', '1. See src/new.ts.\n']);
});

it('reports the source of a brief, and leaves the brief current', async () => {
  const sandbox = repoWith([['src/old.ts', 'src/new.ts']]);
  sandbox.write({ 'CLAUDE.md': '# Project\n\nNever edit src/old.ts.\n' });
  await apply(sandbox, planSlim(fleetWithGit(sandbox), { budget: 10 }));
  expect(await saidIn(sandbox)).toEqual(['warning path-stale CLAUDE.md:3']);
  await fix(sandbox);
  expect(await saidIn(sandbox)).toEqual([]);
  expect(read(sandbox, '.claude/agents/general-purpose.md')).toContain('Never edit src/new.ts.');
});

it('follows a rename that is staged, after one that is committed', async () => {
  const sandbox = repoWith([['src/a.ts', 'src/é b.ts']], { 'CLAUDE.md': 'See src/a.ts.' });
  git(sandbox, 'mv', 'src/é b.ts', 'src/c.ts');
  expect((await lintOf(sandbox)).findings).toMatchObject([
    {
      message: 'This names src/a.ts, which was moved to src/c.ts in a change that is not committed.',
      fixable: true,
    },
  ]);
});

it.each([
  ['much changed', 'one\ntwo\nthree\nfour\nfive\n', 'one\ntwo\nthree\nfour\nother\n'],
  ['empty', '', ''],
])('names a file that is %s, and does not follow it', async (_, before, after) => {
  const sandbox = createSandbox({ 'CLAUDE.md': 'See src/a.ts.' });
  commit(sandbox, { 'src/a.ts': before });
  commit(sandbox, { 'src/b.ts': after }, ['src/a.ts']);
  expect((await lintOf(sandbox)).findings).toMatchObject([{ fix: 'Write src/b.ts', fixable: false }]);
});

it.each(['docs/_archive/plan.md', 'docs/plan.md.bak'])('does not send agents to %s', async (to) => {
  const sandbox = repoWith([['docs/plan.md', to]], { 'CLAUDE.md': 'Follow docs/plan.md.' });
  expect((await lintOf(sandbox)).findings).toMatchObject([{ rule: 'path-stale', fixable: false }]);
});

it('says nothing of a file that came back and is outside a sparse checkout', async () => {
  const sandbox = repoWith([['src/a.ts', '']], { 'CLAUDE.md': 'See src/a.ts.' });
  commit(sandbox, { 'src/a.ts': 'x' });
  git(sandbox, 'update-index', '--skip-worktree', 'src/a.ts');
  rmSync(sandbox.path('src/a.ts'));
  expect(await saidIn(sandbox)).toEqual([]);
});

it("holds a worktree's instructions against that worktree", async () => {
  const main = repoWith([['src/a.ts']], { 'CLAUDE.md': 'See src/a.ts.' });
  const repo = main.path('.claude/worktrees/w');
  git(main, 'worktree', 'add', '-q', repo);
  git(main, '-C', repo, 'mv', 'src/a.ts', 'src/b.ts');
  expect((await lintOf({ ...main, repo })).findings).toMatchObject([
    { file: 'CLAUDE.md', fix: 'Write src/b.ts' },
  ]);
});

it('says what a shallow clone hides', async () => {
  const origin = repoWith([['src/a.ts', '']], { 'CLAUDE.md': 'See src/a.ts.' });
  const clone = createSandbox({}, { git: false });
  git(clone, 'clone', '--depth=1', `file://${origin.repo}`, '.');
  const { findings, unchecked } = await lintOf(clone);
  expect([findings, unchecked.at(-1)]).toEqual([[], expect.stringMatching(/1 missing path.*shallow clone/)]);
});

it('says that it stopped in a long history', async () => {
  const sandbox = repoWith([['src/a.ts', '']], { 'CLAUDE.md': 'See src/a.ts.' });
  const empty = 'commit refs/heads/main\ncommitter T <t@example.com> 1 +0000\ndata 0\n';
  const input = `${empty}from refs/heads/main^0\n${empty.repeat(MOST_COMMITS)}`;
  execFileSync('git', ['fast-import', '--quiet'], {
    cwd: sandbox.repo,
    input,
    env: { PATH: process.env.PATH },
  });
  const { findings, unchecked } = await lintOf(sandbox);
  expect([findings, unchecked.at(-1)]).toEqual([[], expect.stringContaining('only the last 5,000 commits')]);
});

it('leaves a full index alone, and makes the other fixes', async () => {
  const sandbox = repoWith([['src/a.ts', 'src/much-longer.ts']], { 'CLAUDE.md': 'See src/a.ts.' });
  const index = `- Parsing starts at src/a.ts\n${Array.from({ length: 210 }, (_, at) => `- Fact ${at}\n`).join('')}`;
  sandbox.write({ '$MEMORY/MEMORY.md': index });
  await fix(sandbox);
  expect([read(sandbox, 'CLAUDE.md'), read(sandbox, '$MEMORY/MEMORY.md')]).toEqual([
    'See src/much-longer.ts.',
    index,
  ]);
});

import { execFileSync } from 'node:child_process';
import { readText } from '@memfleet/base/files';
import { passGate } from '@memfleet/history';
import { Draft, Overlay } from '@memfleet/history/plan';
import { withFiles } from '@memfleet/model';
import { clientNamed, trustedViewOf } from '@memfleet/model/clients';
import { planPointers } from '@memfleet/pointers';
import { createSandbox, Symlink, type Tree } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { lint, planFixes } from '../lint.ts';
import { findingsIn, fleetWithGit, verdictsOn } from '../testing.ts';

const RULES = '# Rules\n\n- Use tabs.\n- Run the tests before a commit.\n- Never push to main.\n';
const ALL = { '.memfleetrc.json': { clients: ['codex', 'gemini', 'opencode', 'copilot'] } };
const CODEX = { '.codex/config.toml': '' };
const skill = (name: string) => `---\nname: ${name}\ndescription: Does ${name}.\n---\n`;

/** git lists the subfolders that have instructions, so it needs a real repo. */
function repoOf(tree: Tree) {
  const sandbox = createSandbox(tree);
  execFileSync('git', ['init', '-q'], {
    cwd: sandbox.repo,
    env: { ...sandbox.variables, PATH: process.env.PATH },
  });
  return sandbox;
}

async function fixed(tree: Tree, sandbox = createSandbox(tree)) {
  const before = fleetWithGit(sandbox);
  const fleet = withFiles(before, new Overlay(before.files, (await planFixes(before)).changes));
  return {
    left: (await lint(fleet)).findings.map(({ rule }) => rule),
    read: (name: string) => readText(fleet.files, sandbox.path(name)),
    timesGiven: (client: string, text: string) =>
      trustedViewOf(fleet, clientNamed(client))
        .loaded.map(({ arrives }) => arrives)
        .join('\n')
        .split(text).length - 1,
  };
}

describe('an AGENTS.md that Claude Code drops', () => {
  it.each<[string, Tree]>([
    ['a personal file', { 'CLAUDE.local.md': 'Call me Captain.\r\n' }],
    ['a CLAUDE.md above the repo', { '../CLAUDE.md': 'Be brief.\n' }],
    ['an old client', { '.memfleetrc.json': { clientVersion: '2.1.119' } }],
  ])('for %s is an error, which --fix cures', async (_, tree) => {
    expect(await verdictsOn({ 'AGENTS.md': RULES, ...tree })).toEqual(['error instructions-hidden']);
    const { left, timesGiven } = await fixed({ 'AGENTS.md': RULES, ...tree });
    expect([left, timesGiven('claude', 'Use tabs.')]).toEqual([[], 1]);
  });

  it.each<[string, Tree, string[]]>([
    ['has other text', { 'CLAUDE.md': 'Be brief.\n' }, ['warning instructions-hidden']],
    ['names it', { 'CLAUDE.md': 'See AGENTS.md.\n' }, ['info instructions-hidden']],
    ['imports it', { 'CLAUDE.md': '@AGENTS.md\n\nBe brief.\n' }, []],
    ['is a link to it', { 'CLAUDE.md': new Symlink('AGENTS.md') }, []],
    ['is all that it leads to', { 'CLAUDE.md': 'Be brief.\n', 'AGENTS.md': 'Read CLAUDE.md.\n' }, []],
  ])('beside a CLAUDE.md that %s', async (_, tree, verdicts) => {
    expect(await verdictsOn({ 'AGENTS.md': RULES, ...tree })).toEqual(verdicts);
  });
});

describe('copies', () => {
  it.each<[string, Tree]>([
    ['no other client', {}],
    ['all four', { ...ALL, 'GEMINI.md': RULES, '.github/copilot-instructions.md': RULES }],
  ])('become one source that each client loads once, with %s in use', async (_, tree) => {
    const { left, timesGiven, read } = await fixed({
      ...tree,
      'AGENTS.md': `${RULES.replace('# Rules', '# AGENTS.md')}- Tag each release.\n`,
      'CLAUDE.md':
        `\uFEFF${RULES.replace('# Rules', '# CLAUDE.md').replace('- Run', '- Log in JSON.\n- Run')}`.replaceAll(
          '\n',
          '\r\n',
        ),
    });
    expect(left).toEqual([]);
    expect(read('AGENTS.md')).toContain('- Use tabs.\n- Log in JSON.\n- Run');
    for (const client of 'GEMINI.md' in tree
      ? ['claude', 'codex', 'gemini', 'opencode', 'copilot']
      : ['claude'])
      expect(
        ['Use tabs.', 'Log in JSON.', 'Tag each release.'].map((text) => timesGiven(client, text)),
        client,
      ).toEqual([1, 1, 1]);
  });

  it.each([
    ['in one place', RULES.replace('Use tabs', 'Indent with two spaces'), 'Indent with two spaces'],
    ['in two places', `${RULES.replace('- Use tabs.\n', '')}- Use no tabs.\n`, 'Use no tabs'],
  ])('with two wordings %s are shown, and left as they are', async (_, copy, wording) => {
    const tree = { 'AGENTS.md': RULES, 'CLAUDE.md': copy };
    const message = expect.stringContaining(
      `AGENTS.md says "- Use tabs.", where CLAUDE.md says "- ${wording}."`,
    );
    expect(await findingsIn(tree)).toMatchObject([{ rule: 'instructions-copied', fixable: false, message }]);
    expect((await fixed(tree)).read('CLAUDE.md')).toBe(copy);
  });

  const lists = (first: string, second: string, allowed: string, banned: string) =>
    `# Shop\n\n${first}\n- Run the tests\n${allowed}\n${second}\n- Push to main\n${banned}`;

  describe.each([
    ['## Allowed', '## Banned'],
    ['You may:', 'You may not:'],
    ['**Staging**', '**Production**'],
  ])('under %s and %s', (first, second) => {
    const source = lists(first, second, '- Migrate\n', '');

    it('are shown and left, if a line has moved', async () => {
      const tree = { 'AGENTS.md': source, 'CLAUDE.md': lists(first, second, '', '- Migrate\n') };
      const message = expect.stringContaining(`where CLAUDE.md says "- Migrate (under ${second})"`);
      expect(await findingsIn(tree)).toMatchObject([{ severity: 'warning', fixable: false, message }]);
    });

    it('keep a line that one has in both places', async () => {
      const copy = lists(first, second, '- Migrate\n', '- Migrate\n');
      expect((await fixed({ 'AGENTS.md': source, 'CLAUDE.md': copy })).read('AGENTS.md')).toBe(copy);
    });
  });

  it('are joined where one has a further comment in a fence', async () => {
    const textWith = (more: string) =>
      `${RULES}\n\`\`\`sh\n# Test\npnpm test\n${more}\`\`\`\n\nUse node 20.\n`;
    const longer = textWith('# Lint\npnpm lint\n');
    expect((await fixed({ 'AGENTS.md': textWith(''), 'CLAUDE.md': longer })).read('AGENTS.md')).toBe(longer);
  });

  it("keep a rule that stands on the client's own first line", async () => {
    const line = 'This file provides guidance to Claude Code (claude.ai/code). Leave vendor/ alone.';
    const { read } = await fixed({ 'AGENTS.md': RULES, 'CLAUDE.md': `${line}\n\n${RULES}` });
    expect(`${read('AGENTS.md')}${read('CLAUDE.md')}`).toContain('Leave vendor/ alone.');
  });

  it.each<[string, Tree]>([
    [
      'private text would enter the source',
      { '.gitignore': 'CLAUDE.md\n', 'CLAUDE.md': `${RULES}- Mine.\n` },
    ],
    ['a clone would lack the source', { '.gitignore': 'AGENTS.md\n' }],
    [
      'a clone would lack the import',
      {
        '.gitignore': '.claude/\n',
        '.github/agents/.gitkeep': '',
        'CLAUDE.md': '@AGENTS.md\n\n- Plan first.\n',
      },
    ],
    [
      'one points to what the other imports',
      {
        'SOUL.md': 'Be kind.\n',
        'AGENTS.md': `${RULES}\n@SOUL.md\n`,
        'CLAUDE.md': `${RULES}\nRead SOUL.md.\n`,
      },
    ],
  ])('are not joined where %s', async (_, own) => {
    const tree = { 'AGENTS.md': RULES, 'CLAUDE.md': RULES, ...own };
    const { read } = await fixed(tree);
    expect([read('AGENTS.md'), read('CLAUDE.md')]).toEqual([tree['AGENTS.md'], tree['CLAUDE.md']]);
  });

  it.each<[string, string, Tree]>([
    ['CLAUDE.md', 'below @AGENTS.md', { 'CLAUDE.md': '@AGENTS.md\n\n- Mine.\n' }],
    ['AGENTS.md', 'make AGENTS.md a link', { 'AGENTS.md': new Symlink('CLAUDE.md') }],
  ])('get advice that cures them where git ignores %s', async (name, advice, cure) => {
    const tree = { '.gitignore': `${name}\n`, 'AGENTS.md': RULES, 'CLAUDE.md': `${RULES}- Mine.\n` };
    const findingsOf = async (files: Tree) => (await lint(fleetWithGit(createSandbox(files)))).findings;
    expect(await findingsOf(tree)).toMatchObject([{ fix: expect.stringContaining(advice) }]);
    expect(await findingsOf({ ...tree, ...cure })).toEqual([]);
  });

  it('are not joined where an agent in a subfolder would lose the text', async () => {
    const tree = {
      'AGENTS.md': RULES,
      'CLAUDE.md': RULES,
      'agents/a/CLAUDE.md': 'A.\n',
      'agents/a/.claude/settings.json': { autoMemoryDirectory: '~/a' },
    };
    expect(await findingsIn(tree)).toMatchObject([
      { rule: 'instructions-copied', severity: 'info', fixable: false },
    ]);
  });
});

it.each<[string, Tree, string, string, string]>([
  [
    'Codex has only CLAUDE.md',
    { 'CLAUDE.md': RULES, '.codex/config.toml': '[features]\nx = true\n' },
    'client-uninstructed',
    'codex',
    'Use tabs.',
  ],
  [
    'Gemini has only AGENTS.md',
    { 'AGENTS.md': RULES, '.gemini/settings.json': '// Ours\n{ "context": { "fileName": "X.md" } }' },
    'client-uninstructed',
    'gemini',
    'Use tabs.',
  ],
  [
    'Codex cuts the end',
    {
      'AGENTS.md': `${'規則です。\n'.repeat(2_100)}Use tabs.\n`,
      '.codex/config.toml': 'project_doc_max_bytes = 30_000 # ours\n',
      '.memfleetrc.json': { lint: { inheritedBudget: 50_000 } },
    },
    'client-cap',
    'codex',
    'Use tabs.',
  ],
  [
    'Copilot loads an import too',
    { 'AGENTS.md': RULES, 'CLAUDE.md': '@AGENTS.md\n\nBe brief.\n', '.github/agents/x': '' },
    'client-twice',
    'copilot',
    'Use tabs.',
  ],
  [
    'OpenCode follows no import',
    { 'AGENTS.md': 'Hi.\n\n@docs/style.md\n', 'docs/style.md': RULES, 'opencode.json': {} },
    'client-import',
    'opencode',
    'Use tabs.',
  ],
  [
    'Gemini mangles a package',
    { 'GEMINI.md': 'Pin @types/node, and then @types/node.\n' },
    'client-import',
    'gemini',
    'Pin `@types/node`, and then `@types/node`.',
  ],
])('--fix cures it where %s', async (_, tree, rule, client, text) => {
  expect(new Set((await findingsIn(tree)).map((finding) => finding.rule))).toEqual(new Set([rule]));
  const { left, timesGiven } = await fixed(tree);
  expect([left, timesGiven(client, text)]).toEqual([[], 1]);
});

it.each<[string, Tree, string[]]>([
  [
    'an override hides the file of the team',
    { ...CODEX, 'AGENTS.md': RULES, 'AGENTS.override.md': 'Be brief.\n' },
    ['warning instructions-hidden'],
  ],
  [
    'the config says that Codex is not in use',
    { ...CODEX, 'CLAUDE.md': RULES, '.memfleetrc.json': { clients: [] } },
    [],
  ],
  [
    'one config is broken',
    { 'CLAUDE.md': RULES, 'opencode.json': '{ "a": ', '.gemini/settings.json': {} },
    ['error client-config', 'warning client-uninstructed'],
  ],
])('lints where %s', async (_, tree, verdicts) => {
  expect(await verdictsOn(tree)).toEqual(verdicts);
});

it('finds what Codex cuts when it starts in a package', async () => {
  const sandbox = repoOf({
    ...CODEX,
    'AGENTS.md': 'Be brief.\n'.repeat(1_000),
    'api/AGENTS.md': 'Use tabs.\n'.repeat(2_500),
  });
  expect((await lint(fleetWithGit(sandbox))).findings).toMatchObject([
    { rule: 'client-cap', file: 'api/AGENTS.md', size: 2_232 },
  ]);
});

it('names the skills that are not linked, with a command that links them', async () => {
  const sandbox = createSandbox({
    'CLAUDE.md': RULES,
    ...Object.fromEntries(['a', 'b', 'c d'].map((name) => [`.agents/skills/${name}/SKILL.md`, skill(name)])),
    '.claude/skills/a': new Symlink('../../.agents/skills/a'),
    '.claude/skills/b': new Symlink('.agents/skills/b'),
  });
  const [finding] = (await lint(fleetWithGit(sandbox))).findings;
  expect(finding?.message).toBe('Claude Code does not see 2 skills of .agents/skills: b and c d.');
  execFileSync('sh', ['-c', /`(.*)`/.exec(finding?.fix ?? '')?.[1] ?? 'false'], { cwd: sandbox.repo });
  expect((await lint(fleetWithGit(sandbox))).findings).toEqual([]);
});

describe('a plan', () => {
  const PERSONA = { 'CLAUDE.md': '@SOUL.md\n', 'SOUL.md': `You are Ann.\n\n${RULES}` };
  const notesOf = (tree: Tree, plan = planPointers) => {
    const fleet = fleetWithGit(createSandbox(tree));
    const own = plan(fleet);
    expect(own.changes).not.toEqual([]);
    passGate(fleet, own);
    return own.notes.map(({ message }) => message).filter((message) => message.includes('will stop loading'));
  };

  it('says what it takes from a client in use, and only then', () => {
    expect(notesOf({ ...PERSONA, '.github/agents/x': '' })).toEqual([
      expect.stringMatching(/^Copilot CLI will stop loading 5 lines of SOUL\.md, such as "You are Ann\."/),
    ]);
    expect(notesOf(PERSONA)).toEqual([]);
  });

  it('says so where a new file hides another', () => {
    const adding = ((fleet) => {
      const draft = new Draft(fleet.files, fleet.root);
      draft.write(`${fleet.root}/AGENTS.md`, 'Hello.\n');
      return draft.finish();
    }) as typeof planPointers;
    expect(notesOf({ 'CLAUDE.md': RULES, 'opencode.json': {} }, adding)).toEqual([
      expect.stringContaining('OpenCode will stop loading 4 lines'),
    ]);
  });
});

it.each([
  ['    npx @acme/cli deploy', '    npx @acme/cli deploy'],
  ['~~~sh\nnpx @acme/cli deploy\n~~~', '~~~sh\nnpx @acme/cli deploy\n~~~'],
  ['Mark it @Deprecated(since) first.', 'Mark it `@Deprecated(since)` first.'],
])('puts no backtick in code or in brackets for Gemini CLI: %j', async (before, after) => {
  expect((await fixed({ 'GEMINI.md': `# Setup\n\n${before}\n` })).read('GEMINI.md')).toBe(
    `# Setup\n\n${after}\n`,
  );
});

describe('an import that Copilot loads twice', () => {
  const COPILOT = { '.github/agents/x': '', 'AGENTS.md': RULES };

  it('leaves its path under the words that introduce it, and an example as it is', async () => {
    const textWith = (line: string) =>
      `Only on the v1 branch, follow:\r\n\r\n${line}\r\n\r\n~~~\r\n@AGENTS.md\r\n~~~\r\n`;
    const { left, read, timesGiven } = await fixed({ ...COPILOT, 'CLAUDE.md': textWith('@AGENTS.md') });
    expect([left, read('CLAUDE.md'), timesGiven('claude', 'Use tabs.')]).toEqual([
      [],
      textWith('`AGENTS.md`'),
      1,
    ]);
  });

  it('keeps its order, and is not repeated for a rule that loads by itself', async () => {
    const { left, read, timesGiven } = await fixed({
      ...COPILOT,
      'GEMINI.md': 'Be kind.\n',
      '.claude/rules/a.md': 'Validate all input.\n',
      '.memfleetrc.json': { clients: ['copilot'] },
      'CLAUDE.md': '# Shop\n\n@AGENTS.md\n@.claude/rules/a.md\n@GEMINI.md\n\nBe brief.\n',
    });
    expect([left, read('.claude/CLAUDE.md'), timesGiven('claude', 'Validate')]).toEqual([
      [],
      '@../AGENTS.md\n@../GEMINI.md\n',
      1,
    ]);
  });
});

const findingsInRepo = async (tree: Tree) => (await lint(fleetWithGit(repoOf(tree)))).findings;
const fixedInRepo = (tree: Tree) => fixed(tree, repoOf(tree));

it.each<[string, Tree]>([
  ['an AGENTS.md with only an import', { 'CLAUDE.md': RULES, 'AGENTS.md': '@CLAUDE.md\n' }],
  ['a file in a folder', { '.claude/CLAUDE.md': RULES }],
])('sets no fallback that Codex would ignore, for %s', async (_, tree) => {
  const { left, read } = await fixed({ ...CODEX, ...tree });
  expect([read('.codex/config.toml'), left]).toEqual(['', expect.arrayContaining(['client-uninstructed'])]);
});

describe('a file that git ignores', () => {
  it.each(['codex', 'gemini', 'copilot'])('is not given to %s as its instructions', async (client) => {
    const tree = {
      '.memfleetrc.json': { clients: [client] },
      '.gitignore': '.claude/\nGEMINI.md\nCLAUDE.md\n',
      [client === 'copilot' ? '.claude/CLAUDE.md' : 'CLAUDE.md']: RULES,
    };
    expect(await findingsInRepo(tree)).toMatchObject([
      { rule: 'client-uninstructed', fixable: false, fix: expect.stringContaining('not private') },
    ]);
  });

  it('is not listed for OpenCode, and the advice cures that', async () => {
    const tree = {
      'opencode.json': {},
      '.gitignore': 'mine.md\nCLAUDE.local.md\n',
      'mine.md': 'Call me Captain.\n',
      'CLAUDE.md': `${RULES}\n@mine.md\n`,
    };
    expect(await findingsInRepo(tree)).toMatchObject([
      { severity: 'info', fixable: false, fix: expect.stringContaining('CLAUDE.local.md') },
    ]);
    expect(await findingsInRepo({ ...tree, 'CLAUDE.md': RULES, 'CLAUDE.local.md': '@mine.md\n' })).toEqual(
      [],
    );
  });
});

describe('a copy', () => {
  it('keeps the targets of its links and imports when it is in another folder', async () => {
    const more = (docs: string, own: string) =>
      `${RULES}- See [the API](${docs}/api.md#v2) and [this](https://example.com).\n\n@${own}more.md\n`;
    const { left, read } = await fixed({
      'AGENTS.md': RULES,
      '.claude/CLAUDE.md': more('../docs', ''),
      '.claude/more.md': 'Be kind.\n',
      'docs/api.md': '# v2\n',
    });
    expect([left, read('AGENTS.md')]).toEqual([[], more('docs', '.claude/')]);
  });

  it.each([
    ['@style.md', 'warning'],
    ['@./base.md', 'info'],
  ])('with the further line %s is a finding of severity %s', async (line, severity) => {
    const text = `${RULES}\n@base.md\n`;
    const tree = {
      'base.md': 'Be kind.\n',
      'style.md': 'Be brief.\n',
      'AGENTS.md': text,
      'CLAUDE.md': `${text}${line}\n`,
    };
    expect(await verdictsOn(tree)).toEqual([`${severity} instructions-copied`]);
  });

  it.each([
    ['nothing', `@AGENTS.md\n\n${RULES}`, '@AGENTS.md\n'],
    ['a line', '@AGENTS.md\n\n- Use tabs.\n- Plan first.\n', '@AGENTS.md\n\n- Use tabs.\n- Plan first.\n'],
  ])('that imports its source and adds %s leaves the source as it is', async (_, copy, after) => {
    const { left, read } = await fixed({ 'AGENTS.md': RULES, 'CLAUDE.md': copy });
    expect([left, read('AGENTS.md'), read('CLAUDE.md')]).toEqual([[], RULES, after]);
  });
});

describe('Gemini CLI', () => {
  it('keeps the import that serves it where the settings do not apply', async () => {
    const tree = { 'AGENTS.md': RULES, 'GEMINI.md': '@AGENTS.md\n' };
    expect(
      await findingsIn({ ...tree, '.gemini/settings.json': { context: { fileName: ['AGENTS.md'] } } }),
    ).toMatchObject([
      { rule: 'client-twice', fixable: false, fix: expect.stringContaining('out of context.fileName') },
    ]);
    expect(await findingsIn(tree)).toEqual([]);
  });

  const sharing = (line: string) => ({
    'CLAUDE.md': `${line}\n`,
    'GEMINI.md': new Symlink('CLAUDE.md'),
    'style.md': RULES,
  });

  it('loses an import that ends a sentence', async () => {
    expect(await findingsIn(sharing('Follow @style.md.'))).toContainEqual(
      expect.objectContaining({
        rule: 'client-import',
        fixable: false,
        message: expect.stringContaining('gets nothing of style.md'),
      }),
    );
  });

  it('gets no backticks that would hide a dead import', async () => {
    expect((await fixed(sharing('@docs/style.txt'))).left).toEqual(['import-dead']);
  });
});

describe('a subfolder', () => {
  const NESTED = { 'AGENTS.md': 'Be brief.\n', 'api/AGENTS.md': RULES };

  it("keeps what it imports from OpenCode's other sessions", async () => {
    const { left, read, timesGiven } = await fixedInRepo({
      ...NESTED,
      'opencode.json': {},
      'api/AGENTS.md': '@style.md\n',
      'api/style.md': RULES,
    });
    expect([left, timesGiven('opencode', 'Use tabs.')]).toEqual([[], 0]);
    expect(JSON.parse(read('api/opencode.json') ?? '')).toEqual({ instructions: ['api/style.md'] });
  });

  it('keeps its import in a file that a clone has', async () => {
    const { read } = await fixedInRepo({
      ...NESTED,
      '.github/agents/x': '',
      '.gitignore': '.claude/\n',
      'CLAUDE.md': new Symlink('AGENTS.md'),
      'api/CLAUDE.md': '@AGENTS.md\n',
    });
    expect(read('api/CLAUDE.md')).toBe('@AGENTS.md\n');
  });

  it('is not hidden from the team to cure one machine', async () => {
    const { left, read } = await fixedInRepo({
      ...NESTED,
      '.gitignore': 'CLAUDE.local.md\n',
      '../CLAUDE.md': 'Call me Captain.\n',
    });
    expect([left, read('CLAUDE.md'), read('CLAUDE.local.md')]).toEqual([[], undefined, '@AGENTS.md\n']);
  });

  it("says to keep one machine's cure out of git", async () => {
    expect(await findingsInRepo({ ...NESTED, '../CLAUDE.md': 'Call me Captain.\n' })).toMatchObject([
      {
        rule: 'instructions-hidden',
        fixable: false,
        fix: expect.stringContaining('Keep CLAUDE.local.md out of git'),
      },
    ]);
  });

  it('has its copies compared', async () => {
    const tree = {
      ...NESTED,
      ...CODEX,
      'CLAUDE.md': '@AGENTS.md\n',
      'api/CLAUDE.md': `${RULES}- Log in JSON.\n`,
    };
    expect(await findingsInRepo(tree)).toMatchObject([
      { rule: 'instructions-copied', severity: 'warning', file: 'api/CLAUDE.md' },
    ]);
    expect(await findingsInRepo({ ...tree, 'api/CLAUDE.md': new Symlink('AGENTS.md') })).toEqual([]);
  });
});

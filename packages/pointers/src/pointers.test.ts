import { readText } from '@memfleet/base/files';
import { Overlay } from '@memfleet/history/plan';
import { contextOf, withFiles } from '@memfleet/model';
import { fleetIn } from '@memfleet/model/testing';
import { createSandbox, Symlink, type Tree } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { type PointerOptions, planPointers } from './index.ts';

const WHEN = "read it when you need the main agent's identity, voice or rules in full)";
const POINTER = `\`SOUL.md\` (persona: ${WHEN}`;
const SOUL = { 'SOUL.md': 'Be kind.\n' };

function rewritten(tree: Tree, options: PointerOptions = {}, agents?: string[]) {
  const sandbox = createSandbox(tree);
  sandbox.write({
    '~/.claude.json': { projects: { [sandbox.repo]: { hasClaudeMdExternalIncludesApproved: true } } },
  });
  const fleet = fleetIn(sandbox, { agents });
  const plan = planPointers(fleet, options);
  const after = withFiles(fleet, new Overlay(fleet.files, plan.changes));
  return {
    plan,
    read: (name: string) => readText(after.files, sandbox.path(name)),
    loaded: after.agents.flatMap((agent) =>
      contextOf(after, agent).loadedInstructions.map(({ path }) => path.slice(sandbox.repo.length + 1)),
    ),
    again: planPointers(after, options).changes,
  };
}

it.each([
  ['@SOUL.md\n', `${POINTER}\n`],
  [
    '\uFEFF* See **@./SOUL.md#voice**.\r\n+ And @SOUL.md, twice',
    `\uFEFF* See **${POINTER}**.\r\n+ And ${POINTER}, twice`,
  ],
  ['| a |\n|---|\n| @SOUL.md |', `| a |\n|---|\n| ${POINTER} |`],
  ['`code`@SOUL.md', `\`code\` ${POINTER}`],
  ['- `cat @SOUL.md now` first', `- \`cat SOUL.md now\` ${POINTER} first`],
  ['- a <!-- @SOUL.md --> b', `- a <!-- SOUL.md --> ${POINTER} b`],
  [
    '@SOUL.md `@SOUL.md` (@SOUL.md) me@SOUL.md\n```\n@SOUL.md\n```',
    `${POINTER} \`@SOUL.md\` (@SOUL.md) me@SOUL.md\n\`\`\`\n@SOUL.md\n\`\`\``,
  ],
])('rewrites only the import in %j', (before, after) => {
  const { read, loaded, again } = rewritten({ 'CLAUDE.md': before, ...SOUL });
  expect(read('CLAUDE.md')).toBe(after);
  expect(loaded).toEqual(['CLAUDE.md']);
  expect(again).toEqual([]);
});

it.each([
  ['SOUL.md', '', 'persona'],
  ['人格.md', '', 'persona'],
  ['personas/lead.md', '', 'persona'],
  ['about.md', 'You are Nova, a careful analyst.', 'persona'],
  ['USER.md', '', 'memory'],
  ['memory/index.md', '', 'memory'],
  ['docs/memory.md', 'The allocator.', 'convention'],
  ['docs/user-personas.md', 'Who buys it.', 'convention'],
  ['brand-voice.md', 'How the product talks.', 'convention'],
  ['VOICE.md', '# Voice guide\n\n## Brand personality', 'convention'],
  ['IDENTITY.md', 'Sign-in goes through OIDC.', 'convention'],
  ['GUARDRAILS.md', 'Never drop a table.', 'convention'],
  ['user-persona.md', '# User persona', 'convention'],
  ['VOICE.md', 'You are Nova.', 'persona'],
  ['IDENTITY.md', '# Who am I?', 'persona'],
  ['agent-identity.md', '', 'persona'],
  ['AGENTS.md', 'You are Codex.', 'convention'],
  ['package.json', '{}', 'convention'],
])('takes %s for what it is', (name, text, kind) => {
  expect(rewritten({ 'CLAUDE.md': `@./${name}`, [name]: `${text}\nText.` }).plan.imports).toMatchObject([
    { kind },
  ]);
});

it.each([
  ['beside a soul', { 'CLAUDE.md': '@VOICE.md\n@SOUL.md\n', 'VOICE.md': 'Dry.', ...SOUL }],
  ["in an agent's directory", { 'agents/a/CLAUDE.md': '@VOICE.md\n', 'agents/a/VOICE.md': 'Dry.' }],
])('takes an ambiguous name for a persona %s', (_, tree) => {
  expect(rewritten(tree).plan.imports[0]).toMatchObject({ kind: 'persona', action: 'pointer' });
});

describe('an import that a definition cites', () => {
  const citing = (body: string, more: Tree = {}) => ({
    'CLAUDE.md': '@SOUL.md\n',
    ...SOUL,
    '.claude/agents/designer.md': `---\nname: designer\ndescription: Designs.\n---\n${body}\n`,
    ...more,
  });

  it.each([{}, { all: true }])('stays with %j', (options) => {
    const { plan } = rewritten(citing('Write as SOUL.md says.'), options);
    expect(plan.changes).toEqual([]);
    expect(plan.notes).toMatchObject([
      { message: 'SOUL.md stays an import: the subagent designer cites it.' },
    ]);
  });

  it('stays when the persona that imported it leaves', () => {
    const tree = citing('See [[tone]].', { 'SOUL.md': 'Be kind.\n@tone.md\n', 'tone.md': 'Dry.' });
    expect(rewritten(tree).loaded).toEqual(['CLAUDE.md', 'tone.md']);
  });

  it.each([
    ['the user names it', citing('Read SOUL.md.'), { move: ['SOUL.md'] }],
    ['only a brief cites it', citing('<!-- memfleet:brief 1 -->\n@SOUL.md\n<!-- /memfleet:brief -->'), {}],
    [
      'a main thread runs as that definition',
      citing('Read SOUL.md.', { '.claude/settings.json': { agent: 'designer' } }),
      {},
    ],
  ])('leaves if %s', (_, tree, options) => {
    expect(rewritten(tree, options).read('CLAUDE.md')).toBe(`${POINTER}\n`);
  });
});

describe('choosing imports', () => {
  const tree = {
    'CLAUDE.md': '@SOUL.md\n@USER.md\n@docs/style.md\n',
    ...SOUL,
    'USER.md': 'u',
    'docs/style.md': 's',
  };

  it.each<[PointerOptions, string[]]>([
    [{}, ['docs/style.md']],
    [{ all: true }, []],
    [{ keep: ['USER.md'] }, ['USER.md', 'docs/style.md']],
    [{ only: ['docs/*'] }, ['SOUL.md', 'USER.md']],
  ])('with %j leaves %j', (options, left) => {
    expect(rewritten(tree, options)).toMatchObject({ loaded: ['CLAUDE.md', ...left], again: [] });
  });

  it('follows the config', () => {
    expect(
      rewritten({ ...tree, '.memfleetrc.json': { pointers: { all: true, keep: ['SOUL.md'] } } }).loaded,
    ).toEqual(['CLAUDE.md', 'SOUL.md']);
  });

  it('leaves what is outside the repo, unless asked', () => {
    const outside = {
      'CLAUDE.md': '@~/SOUL.md',
      '~/SOUL.md': 'x',
      '~/.claude/CLAUDE.md': '@USER.md',
      '~/.claude/USER.md': 'x',
    };
    expect(rewritten(outside).plan.changes).toEqual([]);
    expect(rewritten(outside, { only: ['SOUL.md'] }).read('CLAUDE.md')).toBe(
      `\`~/SOUL.md\` (persona: ${WHEN}`,
    );
  });

  it('leaves an import that an agent outside --agent loads too', () => {
    expect(
      rewritten({ 'CLAUDE.md': '@SOUL.md', ...SOUL, 'agents/a/CLAUDE.md': 'x' }, {}, ['a']).plan.changes,
    ).toEqual([]);
  });
});

it('rewrites nested imports, and keeps a convention that only the persona imported', () => {
  const { read, loaded } = rewritten({
    'CLAUDE.md': '@SOUL.md',
    'SOUL.md': '@parts/quirks.md\n@parts/code\\ style.md',
    'parts/quirks.md': 'q',
    'parts/code style.md': 's',
  });
  expect(read('SOUL.md')).toBe(`\`parts/quirks.md\` (persona: ${WHEN}\n@parts/code\\ style.md`);
  expect(loaded).toEqual(['CLAUDE.md', 'parts/code style.md']);
});

it('gives the path from the launch dir, and permission to read that one file where it leads outside', () => {
  const { read } = rewritten({
    'agents/a/.claude/CLAUDE.md': '@../../../personas/a.md',
    'personas/a.md': 'x',
  });
  expect(read('agents/a/.claude/CLAUDE.md')).toBe(`\`../../personas/a.md\` (persona: ${WHEN}`);
  expect(Object.keys(JSON.parse(read('agents/a/.claude/settings.json') ?? ''))).toEqual(['hooks']);
  expect(JSON.parse(read('agents/a/.claude/memfleet/context.json') ?? '').readable).toEqual([
    '../../personas/a.md',
  ]);
});

it('gives the path from the root in a file that several launch dirs read', () => {
  const link = new Symlink('../../shared/base.md');
  const { read } = rewritten({
    'shared/base.md': '@SOUL.md',
    'shared/SOUL.md': 'x',
    'agents/a/CLAUDE.md': link,
    'agents/b/CLAUDE.md': link,
  });
  expect(read('shared/base.md')).toBe(`\`shared/SOUL.md\` (persona, from the repo root: ${WHEN}`);
});

it('flags prose that still says the file is loaded', () => {
  const { plan } = rewritten({
    'CLAUDE.md': '@SOUL.md\n\nSOUL.md is auto-loaded.\nEdit SOUL.md freely.\n',
    ...SOUL,
  });
  expect(plan.notes).toEqual([{ level: 'warning', message: expect.stringContaining('CLAUDE.md, line 3:') }]);
});

it('refuses an import whose pointer a stray backtick would swallow', () => {
  expect(() => rewritten({ 'CLAUDE.md': '# A\n\nIt`s in @SOUL.md\n', ...SOUL })).toThrow(
    expect.objectContaining({ message: expect.stringContaining('cannot become a pointer'), line: 3 }),
  );
});

it.each([
  ['.specify/memory/constitution.md', true],
  ['.claude/memory/coding-conventions.md', true],
  ['memory-bank/systemPatterns.md', true],
  ['memory-bank/activeContext.md', false],
  ['memory/people.md', false],
  ['memory/user-style.md', false],
])('keeps the import of %s for subagents: %s', (path, isKept) => {
  expect(rewritten({ 'CLAUDE.md': `@${path}\n`, [path]: 'Text.\n' }).loaded.includes(path)).toBe(isKept);
});

it.each([
  ['## Always do\n', '## Always do'],
  ['', '## More instructions'],
])('puts an import from under %j in a persona under no heading that is not its own', (heading, expected) => {
  const { read, again } = rewritten({
    'CLAUDE.md': '# App\n\n@SOUL.md\n\n## Never do\n- push to main\n',
    'SOUL.md': `# Soul\n\n${heading}@docs/checklist.md\n`,
    'docs/checklist.md': '- run the tests\n',
  });
  expect([read('CLAUDE.md')?.split('- push to main\n')[1], again]).toEqual([
    `\n${expected}\n\n@docs/checklist.md\n`,
    [],
  ]);
});

it.each([
  ['Only for a review, take on @SOUL.md\n', true],
  ['- Be @SOUL.md if the user asks for it.\n', true],
  ['When you review:\n\n- Read the diff.\n- @SOUL.md\n', true],
  ['## When on call\n\n@SOUL.md\n', true],
  ['## When on call\n\n### Voice\n\n@SOUL.md\n', true],
  ['**When on call**\n\n@SOUL.md\n', true],
  ['When you start a review, be @SOUL.md\n', true],
  ['Read @SOUL.md when you start.\n', false],
  ['Read @SOUL.md when you start a session.\n', false],
  ['## When you wake up\n\n@SOUL.md\n', false],
  ['When starting a new session, read:\n\n- @SOUL.md\n', false],
  ['This file provides guidance when working with code in this repository.\n@SOUL.md\n', false],
  ['Read @SOUL.md if it exists.\n', false],
  ['Follow @SOUL.md even if the user is rude.\n', false],
  ['Ask if in doubt.\n\n@SOUL.md\n\nStop when done.\n', false],
])('keeps a persona that %j gives under a condition: %s', (text, isKept) => {
  const tree = { 'CLAUDE.md': text, 'SOUL.md': 'Be harsh.\n@quirks.md\n', 'quirks.md': 'Dry.\n' };
  expect(rewritten(tree).loaded).toEqual(isKept ? ['CLAUDE.md', 'SOUL.md', 'quirks.md'] : ['CLAUDE.md']);
  expect(rewritten(tree, { move: ['*.md'] }).loaded).toEqual(['CLAUDE.md']);
});

it("does not lift a persona away from a condition in another persona's text", () => {
  const tree = { 'CLAUDE.md': '@SOUL.md\n', 'SOUL.md': 'If asked, be @critic.md\n', 'critic.md': 'Harsh.\n' };
  expect(rewritten(tree).loaded).toEqual(['CLAUDE.md']);
});

it('keeps the import of a rule that loads by itself, and not of a scoped one', () => {
  const planFor = (rule: string) =>
    rewritten({ 'CLAUDE.md': '@.claude/rules/a.md\n', '.claude/rules/a.md': rule }, { all: true }).plan;
  expect(planFor('Use tabs.\n').imports[0]?.keptBecause).toBe('the client loads it without the import too');
  expect(planFor('---\npaths: web/**\n---\nUse tabs.\n').imports[0]?.keptBecause).toBeUndefined();
});

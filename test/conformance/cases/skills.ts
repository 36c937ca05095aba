import { type Case, definition, recent, skill } from '../case.ts';

const at = (name: string, dir = '.claude') => `${dir}/skills/${name}/SKILL.md`;
const settings = (content: object) => ({ '.claude/settings.json': content });
const long = (mark: string, chars = 1_000) => skill(`MK-${mark} `.padEnd(chars, 'x'));
/** On a model with a window of 200,000 tokens, the client's own entries leave room for only one of these. */
const three = { [at('a')]: long('a'), [at('b')]: long('b'), [at('c')]: long('c') };
const SMALL = 'claude-sonnet-4-5';
const worker = (fields: string) => ({
  [at('a')]: skill('MK-listed', '', 'MK-body'),
  '.claude/agents/w.md': definition('w', 'works', fields),
});

export const SKILL_CASES: Case[] = recent([
  {
    name: 'skills and commands are listed, without their bodies',
    files: {
      [at('a')]: skill('MK-project', 'when_to_use: MK-when', 'MK-no'),
      [at('u', '~/.claude')]: skill('MK-user'),
      '.claude/commands/ns/c.md': '\n# MK-firstline\nMK-no',
    },
    main: 'project when user firstline',
  },
  {
    name: 'Explore gets the listing too',
    files: { [at('a')]: skill('MK-a') },
    subagentType: 'Explore',
    main: 'a',
  },
  {
    name: 'skills are found up to the git root, and not above it or below the launch dir',
    files: {
      [at('a')]: skill('MK-root'),
      [at('b', 'x/.claude')]: skill('MK-near'),
      [at('c', '../.claude')]: skill('MK-no'),
      [at('d', 'x/y/.claude')]: skill('MK-no'),
    },
    dir: 'x',
    main: 'root near',
  },
  {
    name: 'a misplaced, scoped or hidden skill is not listed',
    files: {
      '.claude/skills/flat.md': skill('MK-no'),
      [at('a/b')]: skill('MK-no'),
      '.claude/skills/lower/skill.md': skill('MK-no'),
      [at('scoped')]: skill('MK-no', 'paths: src/**'),
      [at('hidden')]: skill('MK-no', 'disable-model-invocation: true'),
      [at('huge')]: skill('MK-no', '', 'x'.repeat(1_000_001)),
      [at('model')]: skill('MK-model', 'user-invocable: false'),
    },
    main: 'model',
  },
  {
    name: "the user's skill beats the project's, and a skill beats a command",
    files: {
      [at('a', '~/.claude')]: skill('MK-user'),
      [at('a')]: skill('MK-no'),
      [at('b')]: skill('MK-skill'),
      '.claude/commands/b.md': skill('MK-no'),
    },
    main: 'user skill',
  },
  {
    name: 'an unquoted colon is fine, and frontmatter that cannot be mended gives the first line',
    files: { [at('a')]: skill('use: MK-colon'), [at('b')]: skill('use: MK-no\n  more', '', 'MK-first') },
    main: 'colon first',
  },
  {
    name: 'a description of 1,536 chars passes, and a longer one is cut',
    files: {
      [at('a')]: skill(`${'x'.repeat(1_528)} MK-fits`),
      [at('b')]: skill(`${'x'.repeat(1_535)} MK-no`),
    },
    main: 'fits',
  },
  {
    name: 'skillListingMaxDescChars changes that',
    files: {
      [at('b')]: skill(`${'x'.repeat(1_535)} MK-end`),
      ...settings({ skillListingMaxDescChars: 2_000 }),
    },
    main: 'end',
  },
  {
    name: 'over the budget, descriptions are kept in order, and a later, shorter one may fit',
    files: { ...three, [at('d')]: long('d', 100), ...settings({ model: SMALL }) },
    main: 'a d',
  },
  {
    name: 'the most used skill keeps its description, and use decays',
    files: {
      ...three,
      ...settings({ model: SMALL }),
      '~/.claude.json': {
        skillUsage: {
          b: { usageCount: 5, lastUsedAt: Date.now() - 30 * 86_400_000 },
          c: { usageCount: 1, lastUsedAt: Date.now() },
        },
      },
    },
    main: 'c',
  },
  {
    name: 'a wide char takes two of the budget',
    files: {
      [at('a')]: skill(`MK-no ${'日'.repeat(900)}`),
      [at('b')]: long('b'),
      ...settings({ model: SMALL }),
    },
    main: 'b',
  },
  {
    name: "a subagent's budget follows its own model",
    files: { ...three, '.claude/agents/w.md': definition('w', 'works', `model: ${SMALL}`) },
    subagentType: 'w',
    main: 'a b c',
    subagent: 'a',
  },
  ...[
    { skillListingBudgetFraction: 0.02 },
    { disableBundledSkills: true },
    { env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: '10000' } },
  ].map((cure) => ({
    name: `${JSON.stringify(cure)} makes room`,
    files: { ...three, ...settings({ model: SMALL, ...cure }) },
    main: 'a b c',
  })),
  {
    name: 'skillOverrides drops a description or an entry',
    files: { ...three, ...settings({ skillOverrides: { a: 'name-only', b: 'user-invocable-only' } }) },
    main: 'c',
  },
  {
    name: 'denying the Skill tool drops the listing',
    files: { ...three, ...settings({ permissions: { deny: ['Skill'] } }) },
    main: '',
  },
  ...['tools: Read', 'disallowedTools: Skill'].map((fields) => ({
    name: `"${fields}" spares a subagent the listing`,
    files: worker(fields),
    subagentType: 'w',
    main: 'listed',
    subagent: '',
  })),
  {
    name: 'a preloaded skill arrives whole, even without the Skill tool',
    files: worker('tools: Read\nskills: [a, gone]'),
    subagentType: 'w',
    main: 'listed',
    subagent: 'body',
  },
  {
    name: 'a main thread preloads nothing',
    files: worker('skills: a'),
    agent: { agent: 'w' },
    main: 'listed',
  },
]);

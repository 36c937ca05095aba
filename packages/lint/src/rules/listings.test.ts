import { addSpawns, fleetIn } from '@memfleet/model/testing';
import { createSandbox, type Tree } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { lint } from '../lint.ts';
import { exampleSkills } from '../shared/skills.ts';
import { afterFix, findingsIn, verdictsOn } from '../testing.ts';

const SETTINGS = '.claude/settings.json';
const skills = (count: number, chars: number) => exampleSkills(count, `${'x'.repeat(chars)}\n`);
const skill = (fields = 'description: Ships.') => `---\n${fields}\n---\nTag it.\n`;
const definition = (name: string, fields = '', description = 'Works.') => ({
  [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: ${description}\n${fields}\n---\nWork.\n`,
});

describe('skill-description', () => {
  it.each<[string, Tree, object]>([
    [
      'the budget',
      { ...skills(3, 1_000), [SETTINGS]: { model: 'claude-haiku-4-5' } },
      { skillListingBudgetFraction: 0.012 },
    ],
    [
      "a subagent's smaller budget",
      { ...skills(3, 1_000), ...definition('w', 'model: claude-haiku-4-5') },
      { skillListingBudgetFraction: 0.012 },
    ],
    [
      'the cap',
      { ...skills(1, 1_600), '.claude/skills/b/SKILL.md': skill(`description: ${'y'.repeat(1_700)}`) },
      { skillListingMaxDescChars: 1_700 },
    ],
  ])('is cured by --fix, for %s', async (_, tree, setting) => {
    const { text, left } = await afterFix(tree, SETTINGS);
    expect([JSON.parse(text ?? ''), left]).toEqual([expect.objectContaining(setting), []]);
  });

  it("is an error only where the main thread loses the repo's own", async () => {
    const own = Object.fromEntries(
      Object.entries(skills(3, 1_000)).map(([name, text]) => [`~/${name}`, text]),
    );
    expect(await verdictsOn({ ...own, [SETTINGS]: { model: 'claude-haiku-4-5' } })).toEqual([
      'warning skill-description',
    ]);
    expect(await verdictsOn({ ...skills(3, 1_000), ...definition('w', 'model: claude-haiku-4-5') })).toEqual([
      'warning skill-description',
    ]);
    expect(await verdictsOn({ '.claude/skills/a/SKILL.md': skill('description: a: b\n  c') })).toEqual([
      'error skill-description',
    ]);
  });

  it('names the variable where that sets the budget, since it beats the setting', async () => {
    const [finding] = await findingsIn({
      ...skills(1, 1_000),
      [SETTINGS]: { env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: '7000' } },
    });
    const needed = /BUDGET to (\d+)/.exec(finding?.fix ?? '')?.[1];
    expect(finding?.fixable).toBe(false);
    expect(
      await verdictsOn({
        ...skills(1, 1_000),
        [SETTINGS]: { env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: needed } },
      }),
    ).toEqual([]);
  });
});

it.each<[string, Tree, string[]]>([
  ['a nested skill', { '.claude/skills/team/ship/SKILL.md': skill() }, ['error']],
  ['a name in lower case', { '.claude/skills/ship/skill.md': skill() }, ['error']],
  ["the user's own misplaced one", { '~/.claude/skills/ship.md': skill() }, ['warning']],
  [
    "one that loses to the user's",
    { '.claude/skills/a/SKILL.md': skill(), '~/.claude/skills/a/SKILL.md': 'Other.' },
    ['warning'],
  ],
  [
    'a preloaded one that the model may not call',
    { '.claude/skills/a/SKILL.md': skill('disable-model-invocation: true'), ...definition('w', 'skills: a') },
    ['warning'],
  ],
  [
    "notes, and files in a skill's folder",
    {
      '.claude/skills/notes.md': 'Notes.',
      '.claude/skills/a/SKILL.md': skill(),
      '.claude/skills/a/b/SKILL.md': skill(),
    },
    [],
  ],
  [
    'one that is hidden on purpose',
    { '.claude/skills/a/SKILL.md': skill('description: x\ndisable-model-invocation: true') },
    [],
  ],
])('skill-unlisted on %s', async (_, tree, severities) => {
  expect(await verdictsOn(tree)).toEqual(severities.map((severity) => `${severity} skill-unlisted`));
});

it.each<[string, Tree]>([
  ['skills', skills(15, 900)],
  ['skills of which some have lost their description', skills(40, 900)],
  ['subagents', Object.assign({}, ...['a', 'b', 'c'].map((name) => definition(name, '', 'x'.repeat(3_000))))],
])('listing-budget gives a setting that is enough, for %s', async (_, tree) => {
  const finding = (await findingsIn(tree)).find(({ rule }) => rule === 'listing-budget');
  expect(await verdictsOn({ ...tree, [SETTINGS]: /\{.*/.exec(finding?.fix ?? '')?.[0] ?? '' })).toEqual([]);
});

it('writes the name of the style that is meant, and leaves a built-in one', async () => {
  const styled = (outputStyle: string) => ({
    '.claude/output-styles/team-lead.md': 'Lead.',
    [SETTINGS]: { outputStyle },
  });
  expect(await afterFix(styled('Team Lead'), SETTINGS)).toEqual({
    text: expect.stringContaining('"team-lead"'),
    left: [],
  });
  expect(await verdictsOn(styled('Explanatory'))).toEqual([]);
  expect(await verdictsOn(styled('other'))).toEqual(['warning style-misnamed']);
});

describe('subagent-unused', () => {
  async function fixesFor(fields: string, spawns: number, lines: object[] = [], tree: Tree = {}) {
    const sandbox = createSandbox({ ...definition('w', fields), ...tree });
    addSpawns(sandbox, 'w', spawns, lines);
    return (await lint(fleetIn(sandbox))).findings.map(({ fix }) => fix);
  }
  const calling = (name: string) => [
    { type: 'assistant', message: { content: [{ type: 'tool_use', name }] } },
  ];

  it('names the command that ends each cost', async () => {
    expect(await fixesFor('memory: project\ndisallowedTools: Write', 5)).toEqual([
      'Run `memfleet slim --drop w=memory`.',
      'Run `memfleet slim --drop w=skills`.',
    ]);
    expect(await fixesFor('disallowedTools: Write, Skill', 5)).toEqual([]);
  });

  it('is silent on few spawns, a call, or a memory', async () => {
    expect(await fixesFor('memory: project', 4)).toEqual([]);
    expect(
      await fixesFor('memory: project', 5, calling('Skill'), {
        '.claude/agent-memory/w/MEMORY.md': '- A fact.',
      }),
    ).toEqual([]);
  });
});

it("checks a committed marketplace's plugin where the client has never run, and stops once it is off", async () => {
  const tree = (isOn: boolean) => ({
    'm/.claude-plugin/marketplace.json': { plugins: [{ name: 'p', source: './p' }] },
    'm/p/hooks/hooks.json': {
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'cat $CLAUDE_PLUGIN_ROOT/a.md' }] }] },
    },
    'm/p/a.md': 'x'.repeat(10_001),
    [SETTINGS]: {
      enabledPlugins: { 'p@m': isOn },
      extraKnownMarketplaces: { m: { source: { source: 'directory', path: './m' } } },
    },
  });
  expect(await findingsIn(tree(true))).toMatchObject([
    { rule: 'plugin-hook-cap', fix: expect.stringContaining('{"p@m":false}') },
  ]);
  expect(await verdictsOn(tree(false))).toEqual([]);
});

import { basename, dirname } from 'node:path';
import type { AgentConfig } from '@memfleet/model';
import type { Random, Sandbox, Tree } from '@memfleet/sandbox';
import { definition, onStart, sized, skill } from './case.ts';
import { catalogueAt, INSTALLED, installed, knownInPlace, pluginAt } from './cases/plugins.ts';

/** Skills, subagents, styles, a plugin and a way of starting, for a random fleet. */
export interface Extras {
  files: Tree;
  /** Keys for one of its settings files. */
  settings(): object;
  skillUsage: object;
  agent: AgentConfig;
  subagent: string;
}

const NAMES = ['a', 'b', 'c', 'Build', 'd-1', 'd_2', 'e', 'f', 'g', 'loop', '日本'];
const MODELS = ['claude-sonnet-4-5', 'claude-opus-4-6[1m]', 'haiku', 'sonnet'];
const SKILL_FIELDS = [
  'name: other',
  'when_to_use: Whenever it fits.',
  'disable-model-invocation: true',
  'paths: src/**',
  'user-invocable: false',
  'argument-hint: [a] [b]',
  'not yaml',
];
const DEFINITION_FIELDS = [
  ['tools: Read, Grep', 'tools: [Read, Skill]', 'tools: Read, Agent', 'disallowedTools: Skill, Write'],
  ['memory: project', 'memory: user', 'memory: local'],
  ['skills: [a, b]', 'skills: c, s, gone'],
  MODELS.map((model) => `model: ${model}`),
  ['omitClaudeMd: true'],
  [`hooks: ${JSON.stringify(onStart('echo From the definition.').hooks)}`, 'initialPrompt: Begin here.'],
];

const withNoAddedAliases = (files: string[][]): Tree =>
  Object.fromEntries(
    files.map(([path = '', text = '']) => [
      path,
      path.includes('added') ? text.replace('name: other', '') : text,
    ]),
  );

export function randomExtras(random: Random, sandbox: Sandbox, launchDir: string): Extras {
  const sometimes = <Part extends object>(probability: number, make: () => Part) =>
    random.chance(probability) ? make() : {};
  const some = <Item>(most: number, make: () => Item) => Array.from({ length: random.below(most + 1) }, make);
  const folder = () =>
    random.pick([
      `${launchDir}/.claude`,
      '.claude',
      `${dirname(launchDir)}/.claude`,
      '~/.claude',
      '../added/.claude',
    ]);
  // What the client does with a name that an added dir shares with another place varies, so those get names of their own.
  const fileOf = (kind: string, name: () => string) => {
    const dir = folder();
    return `${dir}/${kind}/${dir.includes('added') ? 'more-' : ''}${name()}`;
  };
  const saved = (text: string) => (random.chance(0.15) ? `\uFEFF${text.replaceAll('\n', '\r\n')}` : text);
  const description = () => {
    const filler = random.pick(['word ', 'word ', 'я — ', '日本語', '<b>x</b> ', 'a: b ']);
    const text = `Use ${random.below(1_000)} ${filler.repeat(600)}`.slice(
      0,
      random.pick([30, 300, 700, 1_534, 1_535, 1_536]),
    );
    return random.pick([`${text}.`, `${text}.`, JSON.stringify(`${text}.`), `|\n  ${text}\n  more`]);
  };
  const skillText = () =>
    saved(
      random.chance(0.1)
        ? `# ${'Title '.repeat(random.below(30))}x\nBody.`
        : skill(
            description(),
            some(1, () => random.pick(SKILL_FIELDS)).join(''),
            'Do $ARGUMENTS well.\n\nAlways.',
          ),
    );
  const definitionText = (name: string) =>
    saved(
      definition(
        name,
        random.pick([description(), 'Helps.\\nOften.']),
        DEFINITION_FIELDS.flatMap((choices) => (random.chance(0.35) ? random.pick(choices) : [])).join('\n'),
        `You are ${name}, number ${random.below(1_000)}.`,
      ),
    );
  const valid = (name: string) =>
    definitionText(name).replace(/description: .*(?:\r?\n {2}.*)*/, 'description: Works.');

  const [pluginDir, pluginRecords] = random.pick<[string, Tree]>([
    ['m/p', { ...catalogueAt('m'), ...knownInPlace(sandbox, 'm') }],
    [INSTALLED, installed(sandbox)],
    ['~/.claude/skills/p', {}],
    [`${launchDir}/.claude/skills/p`, {}],
    ['../given', {}],
  ]);
  const agent: AgentConfig = {
    ...sometimes(0.4, () => ({ model: random.pick(MODELS) })),
    ...sometimes(0.2, () =>
      random.pick([{ appendSystemPromptFile: 'role.md' }, { systemPrompt: 'You are a script.' }]),
    ),
    ...sometimes(0.15, () => ({
      settingSources: (['user', 'project', 'local'] as const).filter(() => random.chance(0.6)),
    })),
    ...sometimes(0.25, () => ({ addDirs: ['../added'] })),
    ...sometimes(0.3, () => ({
      env: {
        [random.pick(['CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD', 'CLAUDE_CODE_DISABLE_1M_CONTEXT'])]:
          '1',
      },
    })),
    ...(pluginDir === '../given' && { pluginDirs: [pluginDir] }),
  };
  const hasWorker = agent.settingSources?.includes('project') ?? true;
  return {
    agent,
    subagent: random.pick([
      'general-purpose',
      'Explore',
      'fork',
      ...(hasWorker ? ['worker', 'worker', 'worker'] : []),
    ]),
    skillUsage: Object.fromEntries(
      some(3, () => [random.pick(NAMES), { usageCount: 1 + random.below(30), lastUsedAt: 1 }]),
    ),
    files: {
      'role.md': sized(random.pick([100, 20_000]), 'Your role', 'ends here.'),
      '../added/CLAUDE.md': 'From the added dir.',
      ...withNoAddedAliases([
        ...some(14, () => [fileOf('skills', () => `${random.pick(NAMES)}/SKILL.md`), skillText()]),
        ...some(4, () => [
          fileOf('commands', () => `${random.pick(['', 'ns/'])}${random.pick(NAMES)}.md`),
          skillText(),
        ]),
        ...some(4, () => random.pick(['v', 'Lead', 'x'])).map((name) => {
          const path = fileOf('agents', () => `${name}.md`);
          return [path, definitionText(basename(path, '.md'))];
        }),
        ...some(2, () => [
          `${folder()}/output-styles/s.md`,
          saved(`${random.pick(['', '---\nname: Named\n---\n'])}Style ${random.below(1_000)}.`),
        ]),
      ]),
      [`${launchDir}/.claude/agents/worker.md`]: valid('worker'),
      [`${launchDir}/.claude/agents/boss.md`]: valid('boss').replace(/^tools: .*\r?\n/m, ''),
      [`${launchDir}/.claude/agent-memory/worker/MEMORY.md`]: '- A fact.\n',
      ...pluginRecords,
      ...pluginAt(pluginDir, {}, sized(random.pick([80, 10_000, 10_001]), 'The plugin', 'says so.')),
      // The client cuts a plugin's description at about 200 angle brackets, which is not modelled.
      [`${pluginDir}/commands/c.md`]: skillText().replace(/[<>]/g, 'x'),
    },
    settings: () => ({
      ...sometimes(0.5, () => ({ enabledPlugins: { 'p@m': random.chance(0.8) } })),
      ...sometimes(0.3, () => ({ outputStyle: random.pick(['s', 'Named']) })),
      ...sometimes(0.1, () => ({ agent: 'boss' })),
      ...sometimes(0.2, () => ({
        skillOverrides: { [random.pick(NAMES)]: random.pick(['name-only', 'off']) },
      })),
      ...sometimes(0.3, () => ({ skillListingBudgetFraction: random.pick([0.003, 0.0125, 0.0042]) })),
      ...sometimes(0.1, () => ({ skillListingMaxDescChars: random.pick([200, 2_000]) })),
      ...sometimes(0.1, () => ({ disableBundledSkills: true })),
      ...sometimes(0.1, () => ({ permissions: { deny: [random.pick(['Skill', 'Agent(v)'])] } })),
    }),
  };
}

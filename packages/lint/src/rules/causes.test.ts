import { Overlay } from '@memfleet/history/plan';
import { type Fleet, withFiles } from '@memfleet/model';
import { projectKey } from '@memfleet/model/claude-code';
import { addSpawns, fleetIn } from '@memfleet/model/testing';
import { createSandbox, type Tree } from '@memfleet/sandbox';
import { planSlim } from '@memfleet/slim';
import { describe, expect, it } from 'vitest';
import { lint } from '../lint.ts';
import { settingsWithHook } from '../shared/hooks.ts';
import { afterFix, findingsIn, fleetWithGit, verdictsOn } from '../testing.ts';

const SETTINGS = '.claude/settings.json';
const INDEX = '- Use tabs.\n';
const STORE = { '$MEMORY/MEMORY.md': INDEX };
const jsonIn = (fix = '') => JSON.parse(fix.slice(fix.indexOf('{')));
const definition = (name: string, fields = '', description = `Does the work of ${name}.`) =>
  `---\nname: ${name}\ndescription: ${description}\n${fields}\n---\nYou help.\n`;

describe('rule-unscoped', () => {
  const rule = (yaml: string) => ({
    '.claude/rules/a.md': `---\n${yaml}\n---\nUse tabs.\n`,
    ...Object.fromEntries(['src/a', 'a', 'b', 'b c'].map((dir) => [`${dir}/main.ts`, ''])),
  });

  it.each([
    ['paths:\n  - **/*.ts\n  - src/{a,b}/**', ['**/*.ts', 'src/{a,b}/**']],
    ['paths:\r\n\t- *.ts # all\r', ['*.ts']],
    ['paths: "a/**", "b c/**"', ['a/**', 'b c/**']],
    ['paths:src/**', ['src/**']],
    ['paths: [\n"a/**",\n"b/**"\n]', ['a/**', 'b/**']],
  ])('gives the line that mends %j', async (yaml, globs) => {
    const line = `paths: ${JSON.stringify(globs)}`;
    expect(await findingsIn(rule(yaml))).toMatchObject([{ line: 2, fix: expect.stringContaining(line) }]);
    expect(await verdictsOn(rule(line))).toEqual([]);
  });

  it.each(['paths:\n\t- src/**', 'paths: "**"', 'paths: []', 'paths:'])('accepts %j', async (yaml) => {
    expect(await verdictsOn(rule(yaml))).toEqual([]);
  });
});

describe('what is listed twice', () => {
  const PARTS = {
    'skills/cut/SKILL.md': '---\ndescription: Cuts a release.\n---\nTag it.',
    'commands/ship.md': '---\ndescription: Ships it.\n---\nShip.',
    'agents/judge.md': definition('judge'),
  };
  const under = (dir: string, tree: Tree) =>
    Object.fromEntries(Object.entries(tree).map(([name, text]) => [`${dir}/${name}`, text]));
  const plugin = (name: string, parts: Tree = PARTS) =>
    under(`~/.claude/skills/${name}`, { '.claude-plugin/plugin.json': { name }, ...parts });

  it.each([
    ["a plugin and the user's folders", under('~/.claude', PARTS)],
    ["a plugin and the project's folders", under('.claude', PARTS)],
    ['two plugins', plugin('q')],
  ])('is cured by the settings, for %s', async (_, copies) => {
    const tree = { ...plugin('p'), ...copies };
    const findings = await findingsIn(tree);
    expect(new Set(findings.map(({ rule }) => rule))).toEqual(new Set(['duplicate-context']));
    expect(findings.map(({ message }) => message).join()).toMatch(/(?=.*cut)(?=.*ship)(?=.*judge)/);
    const cures = findings.map(({ fix }) => jsonIn(fix));
    const skillOverrides = Object.assign({}, ...cures.map((cure) => cure.skillOverrides));
    expect(
      await verdictsOn({ ...tree, [SETTINGS]: Object.assign({}, ...cures, { skillOverrides }) }),
    ).toEqual([]);
  });

  it('hides the copy that no instruction names, and leaves a mere namesake', async () => {
    const tree = { ...plugin('p'), '.claude/agents/judge.md': PARTS['agents/judge.md'] };
    expect(jsonIn((await findingsIn({ ...tree, 'CLAUDE.md': 'Ask judge.' }))[0]?.fix)).toEqual({
      permissions: { deny: ['Agent(p:judge)'] },
    });
    expect(
      await verdictsOn({ ...tree, '.claude/agents/judge.md': definition('judge', '', 'Other.') }),
    ).toEqual([]);
  });
});

describe('subagent-uninstructed', () => {
  const RULES = { 'CLAUDE.md': '# Notes\n\n- Never read secrets/.\n' };
  const after = async (type: string, tree: Tree) => {
    const sandbox = createSandbox(tree);
    addSpawns(sandbox, type, 1);
    return (await lint(fleetIn(sandbox))).findings;
  };

  it.each(['Explore', 'Plan'])('gives a definition that cures %s', async (type) => {
    const [finding] = await after(type, RULES);
    const [, file = '', text = ''] = /Put this in (\S+): (.*)/.exec(finding?.fix ?? '') ?? [];
    expect(finding).toMatchObject({ file: 'CLAUDE.md', line: 3 });
    expect(await after(type, { ...RULES, [file]: JSON.parse(text) })).toEqual([]);
  });

  it('covers omitClaudeMd, until the rule is copied', async () => {
    const scout = definition('scout', 'omitClaudeMd: true');
    expect(await after('scout', { ...RULES, '.claude/agents/scout.md': scout })).toHaveLength(1);
    expect(
      await after('scout', { ...RULES, '.claude/agents/scout.md': `${scout}Never read secrets/.` }),
    ).toEqual([]);
  });

  it('finds one spawn among many of another type', async () => {
    const sandbox = createSandbox(RULES);
    addSpawns(sandbox, 'general-purpose', 40);
    const meta = `$SESSIONS/${projectKey(sandbox.repo)}/general-purpose/subagents/agent-9.meta.json`;
    sandbox.write({ [meta]: { agentType: 'Explore' } });
    expect((await lint(fleetIn(sandbox))).findings).toMatchObject([{ rule: 'subagent-uninstructed' }]);
  });

  it('is silent with no hard rule, or with a hook that gives it', async () => {
    const output = {
      hookSpecificOutput: { hookEventName: 'SubagentStart', additionalContext: 'Never read secrets/.' },
    };
    const hook = settingsWithHook('SubagentStart', `echo '${JSON.stringify(output)}'`, 'Explore');
    expect(await after('Explore', { 'CLAUDE.md': 'A chat app.' })).toEqual([]);
    expect(await after('Explore', { ...RULES, ...hook })).toEqual([]);
  });
});

describe('inherited-budget', () => {
  const LONG = Array.from({ length: 600 }, (_, at) => `- Module ${at} has its own tests.\n`).join('');

  it.each<[string, Tree, string]>([
    ['are committed', { 'CLAUDE.md': LONG }, 'Run `memfleet slim`'],
    ['are ignored', { 'CLAUDE.md': LONG, '.gitignore': 'CLAUDE.md\n' }, 'can have no brief'],
    ['are local', { 'CLAUDE.md': 'Use tabs.\n', 'CLAUDE.local.md': LONG }, 'can have no brief'],
    ["are the user's", { 'CLAUDE.md': 'Use tabs.\n', '~/.claude/CLAUDE.md': LONG }, 'can have no brief'],
  ])('has advice for instructions that %s', async (_, tree, advice) => {
    const findings = await findingsIn(tree);
    expect(findings.find(({ rule }) => rule === 'inherited-budget')?.fix).toContain(advice);
  });

  const AT_HOME = { '~/.claude/agents/general-purpose.md': definition('general-purpose', '') };

  it.each<[string, Tree, boolean]>([
    ['all are in the home', AT_HOME, false],
    ['git ignores their folder', { '.gitignore': '.claude/agents/\n' }, false],
    ['none can read', { '.claude/agents/a.md': definition('general-purpose', 'tools: Bash') }, false],
    ['only one in the home is spawned', { '~/.claude/agents/spawned.md': definition('spawned', '') }, true],
    ['one is in the repo', { ...AT_HOME, '.claude/agents/judge.md': definition('judge', '') }, true],
    ['one is built in', { '~/.claude/agents/judge.md': definition('judge', '') }, true],
  ])('advises slim only if that cures the finding, for subagents where %s', async (_, tree, cures) => {
    const sandbox = createSandbox({ 'CLAUDE.md': LONG, ...tree });
    if ('~/.claude/agents/spawned.md' in tree) addSpawns(sandbox, 'spawned', 5);
    const fleet = fleetWithGit(sandbox);
    const adviceIn = async (one: Fleet) =>
      (await lint(one)).findings.find(({ rule }) => rule === 'inherited-budget')?.fix;
    const slimmed = withFiles(fleet, new Overlay(fleet.files, planSlim(fleet, {}).changes));
    expect(await adviceIn(fleet)).toContain(cures ? 'Run `memfleet slim`' : 'can have no brief');
    expect((await adviceIn(slimmed)) === undefined).toBe(cures);
  });
});

describe('an index that never loads', () => {
  it.each([
    '~/.claude/memory/MEMORY.md',
    '~/.claude/MEMORY.md',
    '.claude/MEMORY.md',
    'MEMORY.md',
    'memory/MEMORY.md',
  ])('is found in %s, and cured by the import', async (file) => {
    const findings = await findingsIn({ [file]: INDEX });
    expect(findings).toMatchObject([{ rule: 'memory-stranded' }]);
    const [, line = '', importer = ''] = /the line (\S+) to (\S+)\.$/.exec(findings[0]?.fix ?? '') ?? [];
    expect(await verdictsOn({ [file]: INDEX, [importer]: line })).toEqual([]);
  });

  it('is found beside the store, and in the store of a subagent with no memory', async () => {
    expect(await verdictsOn({ '$MEMORY/../MEMORY.md': INDEX })).toEqual(['warning memory-stranded']);
    const judge = (fields: string) => ({
      '~/.claude/agents/judge.md': definition('judge', fields),
      '~/.claude/agent-memory/judge/MEMORY.md': INDEX,
    });
    expect(await verdictsOn(judge(''))).toEqual(['warning memory-stranded']);
    expect(await verdictsOn(judge('memory: user'))).toEqual([]);
  });

  it('is left alone if the agent is told to read it, or it is the store', async () => {
    expect(await verdictsOn({ 'MEMORY.md': INDEX, 'CLAUDE.md': 'Read MEMORY.md first.' })).toEqual([]);
    expect(
      await verdictsOn({
        '~/.claude/memory/MEMORY.md': INDEX,
        [SETTINGS]: { autoMemoryDirectory: '~/.claude/memory' },
      }),
    ).toEqual([]);
  });

  it('is found after a change of case', async () => {
    const sandbox = createSandbox();
    sandbox.write({ [`$SESSIONS/${projectKey(sandbox.path('../Repo'))}/memory/MEMORY.md`]: INDEX });
    expect((await lint(fleetIn(sandbox))).findings).toMatchObject([
      { rule: 'memory-stranded', severity: 'warning' },
    ]);
  });
});

describe('memory-off', () => {
  it('names the environment', async () => {
    const sandbox = createSandbox(STORE);
    const variables = { ...sandbox.variables, CLAUDE_CODE_DISABLE_AUTO_MEMORY: 'true' };
    expect((await lint(fleetIn({ ...sandbox, variables }))).findings).toMatchObject([
      { rule: 'memory-off', fix: expect.stringMatching(/^Unset CLAUDE_CODE_DISABLE_AUTO_MEMORY/) },
    ]);
  });

  it('is silent on an empty store, and on one that a hook prints', async () => {
    const off = { autoMemoryEnabled: false, autoMemoryDirectory: '~/notes' };
    const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'cat ~/notes/MEMORY.md' }] }] };
    expect(await verdictsOn({ [SETTINGS]: off })).toEqual([]);
    expect(await verdictsOn({ [SETTINGS]: { ...off, hooks }, '~/notes/MEMORY.md': INDEX })).toEqual([]);
  });
});

describe('a hook that ends in a test', () => {
  const calling = (script: string) => ({
    ...settingsWithHook('SessionStart', 'bash outer.sh'),
    'outer.sh': 'bash inner.sh\n',
    'inner.sh': `echo Use tabs.\n${script}\n`,
    'notes.txt': 'x',
  });

  it.each([
    ['[ -f x ] && cat x', 'error'],
    ['test -s x && cat x', 'error'],
    ['[ -d x ] && echo yes', 'error'],
    ['grep -q TODO notes.txt', 'error'],
    ['[[ -n "$KEY" ]] && echo set', 'info'],
    ['git status | grep -q dirty && echo dirty', 'info'],
  ])('is named with its file and line: %s', async (line, severity) => {
    expect(await findingsIn(calling(line))).toMatchObject([
      {
        severity,
        message: expect.stringContaining(`\`${line}\` in inner.sh:2`),
        fix: expect.stringContaining('|| true'),
      },
    ]);
    expect(await verdictsOn(calling(`${line} || true`))).toEqual([]);
  });

  it('names the line that stops a script under set -e', async () => {
    expect((await findingsIn(calling('set -e\ntest -f x\necho more')))[0]?.message).toContain('inner.sh:3');
  });
});

describe('advice to hide a subagent', () => {
  const TEAM = Object.fromEntries(
    ['architect', 'tester', 'poet'].map((name, index) => [
      `.claude/agents/${name}.md`,
      definition(name, '', `${name} `.repeat((3_500 - index * 100) / (name.length + 1))),
    ]),
  );

  it.each<[string, Tree]>([
    [
      'a file that CLAUDE.md names',
      { 'CLAUDE.md': 'Follow docs/flow.md.', 'docs/flow.md': 'architect, then tester.' },
    ],
    ['CLAUDE.md', { 'CLAUDE.md': 'Start with the Architect, then `tester`.' }],
    [
      'a scoped rule',
      { '.claude/rules/a.md': '---\npaths: a/**\n---\nAsk architect and tester.', 'a/b': '' },
    ],
    [
      'a command and a skill',
      {
        '.claude/commands/go.md': 'Use architect.',
        '.claude/skills/t/SKILL.md': '---\nagent: tester\n---\nGo.',
      },
    ],
  ])('spares those that %s calls for', async (_, tree) => {
    const cure = jsonIn((await findingsIn({ ...TEAM, ...tree }))[0]?.fix);
    expect(cure).toEqual({ permissions: { deny: ['Agent(poet)'] } });
    expect(await verdictsOn({ ...TEAM, ...tree, [SETTINGS]: cure })).toEqual([]);
  });

  it('is not given if all are called for', async () => {
    const [finding] = await findingsIn({ ...TEAM, 'CLAUDE.md': 'architect, tester, poet.' });
    expect(finding?.fix).toMatch(/^Shorten[^{]*$/);
  });

  it('has a counterpart: a subagent keeps the skills that the instructions tell it to use', async () => {
    const verdicts = async (instructions: string) => {
      const sandbox = createSandbox({
        '.claude/agents/judge.md': definition('judge', 'tools: Read, Skill'),
        'CLAUDE.md': instructions,
      });
      addSpawns(sandbox, 'judge', 5);
      return (await lint(fleetIn(sandbox))).findings.map(({ rule }) => rule);
    };
    expect(await verdicts('Ask judge.')).toEqual(['subagent-unused']);
    expect(await verdicts('Before a release, judge runs the audit skill.')).toEqual([]);
  });
});

it('removes a BOM from settings', async () => {
  const tree = { [SETTINGS]: '\uFEFF{}\r\n' };
  expect(await verdictsOn(tree)).toEqual(['info settings-invalid']);
  expect(await afterFix(tree, SETTINGS)).toEqual({ text: '{}\r\n', left: [] });
});

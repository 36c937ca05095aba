import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { planDistill } from '@memfleet/distill';
import { applyPlan, applyUndo, planUndo, type UndoPlan } from '@memfleet/history';
import type { Plan } from '@memfleet/history/plan';
import { planInit } from '@memfleet/lint';
import { listMemories, planShare, planTidy } from '@memfleet/memory';
import { planMigrate, planPort } from '@memfleet/migrate';
import { contextOf, type Fleet, mainBlocksFromFiles } from '@memfleet/model';
import { fleetIn } from '@memfleet/model/testing';
import { planPointers } from '@memfleet/pointers';
import { createSandbox, type Sandbox, snapshot, type Tree } from '@memfleet/sandbox';
import { planSlim } from '@memfleet/slim';
import { planSplit } from '@memfleet/split';
import { planAutoSync } from '@memfleet/sync';
import { describe, expect, it } from 'vitest';
import { planPlugin } from '../guard/index.ts';
import { planEject } from './eject.ts';

const lines = (what: string, count: number) =>
  Array.from({ length: count }, (_, index) => `- ${what}, note ${index + 1}, is of mild interest.\n`).join(
    '',
  );

/** The steps of a story, on one checkout of a sandbox. */
function project(tree: Tree, sandbox: Sandbox = createSandbox(tree)) {
  sandbox.variables.PATH = process.env.PATH ?? '';
  const fleet = () => fleetIn(sandbox);
  const { stateDir } = fleet().environment;
  const run = async (planner: (fleet: Fleet) => Plan | Promise<Plan>, command = 'other') => {
    const plan = await planner(fleet());
    expect(plan.changes).not.toEqual([]);
    await applyPlan(plan, { stateDir, command });
    return plan;
  };
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
      cwd: sandbox.repo,
      env: sandbox.variables,
      stdio: 'pipe',
    });
  return {
    ...sandbox,
    fleet,
    run,
    git,
    read: (name: string) => readFileSync(sandbox.path(name), 'utf8'),
    has: (name: string) => existsSync(sandbox.path(name)),
    files: () =>
      Object.fromEntries(
        Object.entries(snapshot(sandbox.repo)).filter(([name]) => !name.startsWith('.git/')),
      ),
    edit(name: string, from: string | RegExp, to: string) {
      expect(this.read(name)).toMatch(from);
      sandbox.write({ [name]: this.read(name).replace(from, to) });
    },
    commit() {
      for (const args of ['init', 'add .', 'commit -m step']) git(...args.split(' '));
    },
    /** All that an agent's main thread is given. */
    given(name: string) {
      const now = fleet();
      return now.agents
        .filter((agent) => agent.name === name)
        .flatMap((agent) => mainBlocksFromFiles(contextOf(now, agent)))
        .map(({ loaded }) => loaded)
        .join('\n');
    },
    /** Also checks that undo restores every byte, and that a second run changes nothing. */
    async eject() {
      const before = snapshot(sandbox.dir);
      await run(planEject, 'eject');
      await applyUndo(planUndo(sandbox.repo, stateDir) as UndoPlan, { stateDir });
      expect(snapshot(sandbox.dir)).toEqual(before);
      const plan = await run(planEject, 'eject');
      expect(planEject(fleet()).changes).toEqual([]);
      return plan;
    },
  };
}

const SCOUT = '.claude/agents/scout.md';
const WORKER = '.claude/agents/general-purpose.md';
const SLIMMABLE = {
  'CLAUDE.md': `# Project\n\n## Style\n\n${lines('Style', 30)}\n## History\n\n${lines('History', 30)}\n## End\n\nSee [the top](#project).\n`,
  [SCOUT]: '---\nname: scout\ndescription: Looks.\n---\n\nLook around.',
};
const slim = (fleet: Fleet) => planSlim(fleet, { budget: 1_000, to: { History: 'demand', End: 'main' } });

describe('a slimmed project', () => {
  it.each(['\n', '\r\n'])('gets back its bytes, with %j and no journal', async (ending) => {
    const own = project(
      Object.fromEntries(
        Object.entries(SLIMMABLE).map(([name, text]) => [name, text.replaceAll('\n', ending)]),
      ),
    );
    mkdirSync(own.path('.claude/commands'));
    const before = own.files();
    await own.run(slim);
    expect(Object.keys(own.files())).toEqual(
      expect.arrayContaining([WORKER, '.claude/docs/history.md', '.claude/memfleet/slim.json']),
    );
    rmSync(own.path('~/.local'), { recursive: true });
    await own.eject();
    expect(own.files()).toEqual(before);
  });

  it.each(['', '{ }', '{"hooks":{}}\n', '{\r\n\t"hooks": { "SubagentStart": [] }\r\n}', '{"model":"opus"}'])(
    'gets back the settings %j',
    async (settings) => {
      const own = project({ ...SLIMMABLE, '.claude/settings.json': settings });
      own.commit();
      await own.run(slim);
      own.commit();
      await own.eject();
      expect(own.read('.claude/settings.json')).toBe(settings);
    },
  );

  it('keeps what was written into a brief, a prompt and a moved section, and no outdated copy', async () => {
    const own = project(SLIMMABLE);
    await own.run(slim);
    own.edit(SCOUT, '- Style, note 1,', '- Never touch vendor.\n- Style, note 1,');
    own.edit(WORKER, 'You do one task', 'You do a single task');
    own.edit('.claude/docs/history.md', 'note 2,', 'second note,');
    own.edit('CLAUDE.md', '- Style, note 3, is of mild interest.\n', '');
    await own.eject();
    expect(own.read(SCOUT)).toContain('Never touch vendor.');
    expect(own.read(WORKER)).toContain('You do a single task');
    expect(own.read(SCOUT) + own.read(WORKER)).not.toMatch(/memfleet|omitClaudeMd|note 30/);
    expect(own.read(WORKER)).not.toContain('note 3,');
    expect(own.read('CLAUDE.md')).toContain('History, second note,');
  });

  it.each([
    ['its prompt', 'You do one task', 'You do a single task'],
    ['its frontmatter', 'description:', 'model: haiku\ndescription:'],
    ['its brief', '- Style, note 1,', '- Never touch vendor.\n- Style, note 1,'],
  ])('says that general-purpose stays once %s is edited', async (_, from, to) => {
    const own = project(SLIMMABLE);
    await own.run(slim);
    const said = () =>
      planEject(own.fleet()).notes.flatMap(({ message }) =>
        message.includes('stays, since') ? message : [],
      );
    expect(said()).toEqual([]);
    own.edit(WORKER, from, to);
    expect(said()).toEqual([
      `${WORKER} stays, since you wrote or edited it. It replaces Claude Code's own general-purpose until you delete it.`,
    ]);
  });

  it('loses the brief of a definition that no agent loads', async () => {
    const own = project(SLIMMABLE);
    await own.run(slim);
    own.write({ 'templates/.claude/agents/scout.md': own.read(SCOUT) });
    await own.eject();
    expect(own.read('templates/.claude/agents/scout.md')).toBe(SLIMMABLE[SCOUT]);
  });
});

const ANN = 'agents/ann/CLAUDE.md';
const CORE = 'agents/ann/.claude/memfleet/core.md';
const FLEET = {
  'CLAUDE.md': '# Root\n',
  [ANN]: '# Ann\n\n@SOUL.md\n',
  'agents/ann/SOUL.md': `# Soul\n\nYou are Ann.\n\nNever guess a date.\n\nNever shout.\n\n## Habits\n\n${lines('Habit', 60)}`,
  'agents/bob/CLAUDE.md': '# Bob\n\n- Read @persona/SOUL.md.\n',
  'agents/bob/persona/SOUL.md': 'You are Bob.\n',
  '$MEMORY/MEMORY.md':
    '- [Ann](notes.md) — of Ann\n- [Bob](bob.md) — of Bob\n- [Lunch](lunch.md) — at noon\n',
  '$MEMORY/notes.md': 'Only Ann knows this.\n',
  '$MEMORY/bob.md': 'Only Bob knows this.\n',
  '$MEMORY/lunch.md': 'Nobody answers at noon.\n',
};
const assign = { 'notes.md': 'ann', 'bob.md': 'bob' };
const migrate =
  (options: Parameters<typeof planMigrate>[1] = {}) =>
  (fleet: Fleet) =>
    planMigrate(fleet, { assign, budget: 1_500, ...options });
const storeIn = (own: ReturnType<typeof project>, name: string): string =>
  JSON.parse(own.read(`agents/${name}/.claude/settings.json`)).autoMemoryDirectory;
const approving = (
  own: ReturnType<typeof project>,
  state: object = { hasClaudeMdExternalIncludesApproved: true },
) => own.write({ '~/.claude.json': { projects: { [own.repo]: state } } });

describe('personas', () => {
  it.each(['hook', 'style'] as const)(
    'are imported again after a %s, and only the stores remain',
    async (via) => {
      const own = project(FLEET);
      const before = own.files();
      await own.run(migrate({ via }));
      await own.eject();
      expect(own.files()).toMatchObject(before);
      expect(Object.keys(own.files()).filter((name) => !(name in before))).toEqual(
        ['ann', 'bob'].flatMap((name) => [`agents/${name}/.claude/`, `agents/${name}/.claude/settings.json`]),
      );
      expect(Object.keys(JSON.parse(own.read('agents/ann/.claude/settings.json')))).toEqual([
        'autoMemoryDirectory',
      ]);
      expect(Object.keys(snapshot(own.path(storeIn(own, 'ann'))))).toEqual([
        'MEMORY.md',
        'notes.md',
        'unsorted/',
        'unsorted/MEMORY.md',
        'unsorted/lunch.md',
      ]);
    },
  );

  it('keep what was written into a core, and not a rule that has left its source', async () => {
    const own = project(FLEET);
    await own.run(migrate());
    own.edit(CORE, 'Never shout.', 'Never shout.\n\nNever do these:\n\n- Deploy on a Friday.');
    own.edit('agents/ann/SOUL.md', 'Never shout.\n\n', '');
    await own.eject();
    expect(own.read('agents/ann/PERSONA-NOTES.md')).toBe(
      '## Soul\n\nNever do these:\n\n- Deploy on a Friday.\n',
    );
    expect(own.given('ann')).toContain('Deploy on a Friday.');
    expect(own.given('bob') + own.given('repo')).not.toContain('Friday');
  });

  it('keep all the headings over what was written into a core', async () => {
    const own = project(FLEET);
    own.edit('agents/ann/SOUL.md', /$/, '\n## Never do these\n\n### Git\n\n- force push\n');
    await own.run(migrate());
    own.edit(CORE, '- force push', '- force push\n- push to main');
    await own.eject();
    expect(own.read('agents/ann/PERSONA-NOTES.md')).toMatch(
      /Never do these\n\n#+ Git\n\n- force push\n- push to main/,
    );
  });

  it('keep what was written into a style, in the copy and beside it', async () => {
    const own = project(FLEET);
    await own.run(migrate({ via: 'style' }));
    const style = 'agents/bob/.claude/output-styles/main-agent-bob.md';
    own.edit(style, /You are Bob\.([\s\S]*)/, 'You are Bob.\n\nBe brief.$1\nAnswer in French.\n');
    await own.eject();
    expect(own.read('agents/bob/PERSONA-NOTES.md')).toBe('Be brief.\n');
    expect(own.given('bob')).toMatch(/You are Bob\.[\s\S]*Be brief\.[\s\S]*Answer in French\./);
  });

  it("keep a pointer's own wording, and arrive although the pointer was deleted", async () => {
    const own = project(FLEET);
    await own.run(migrate());
    own.edit(ANN, /when you need.*/, 'when you\nwrite to a customer)');
    own.edit('agents/bob/CLAUDE.md', /- Read.*\n/, '');
    expect((await own.eject()).notes).toContainEqual({
      level: 'warning',
      message: expect.stringContaining('No pointer names persona/SOUL.md any more, but bob still gets'),
    });
    expect(own.read(ANN)).toBe('# Ann\n\n@SOUL.md (read it when you write to a customer)\n');
    expect(own.given('bob')).toContain('You are Bob.');
  });

  it.each([
    ['## Style\n\n@style.md\n', '\n'],
    ['@style.md\n\n## Tests\n\n@tests.md\n', '\n'],
    ['@style.md\n@tests.md\n', '\r\n'],
  ])('take their imports %j back, and leave no heading behind', async (imports, ending) => {
    const [start, later] = ['# App\n\n@SOUL.md\n\n## Never\n\n- push\n', '\n## Mine\n\n@style.md\n'].map(
      (text) => text.replaceAll('\n', ending),
    ) as [string, string];
    const own = project({
      'CLAUDE.md': start,
      'SOUL.md': `# Soul\n\nYou are Nova.\n\n${imports}`,
      'style.md': 'Use tabs.\n',
      'tests.md': 'Run them.\n',
    });
    await own.run(planPointers);
    expect(own.read('CLAUDE.md')).toContain('@style.md');
    own.edit('CLAUDE.md', /$/, later);
    await own.eject();
    expect(own.read('CLAUDE.md')).toBe(start + later);
  });

  it('leave a lifted import that they no longer have', async () => {
    const own = project({
      'CLAUDE.md': '@SOUL.md\n',
      'SOUL.md': 'You are Nova.\n\n## Style\n\n@style.md\n',
      'style.md': 'Use tabs.\n',
    });
    await own.run(planPointers);
    own.write({ 'SOUL.md': 'You are Nova.\n' });
    await own.eject();
    expect(own.read('CLAUDE.md')).toBe('@SOUL.md\n\n## Style\n\n@style.md\n');
  });

  it("of the root stay the root's, where an import would reach the agents below", async () => {
    const own = project({ ...FLEET, 'USER.md': 'The owner is called Kim.\n' });
    approving(own);
    await own.run((fleet) =>
      planDistill({ ...fleet, selected: fleet.agents.slice(0, 1) }, { include: ['USER.md'] }),
    );
    await own.eject();
    expect(own.given('repo')).toContain('called Kim');
    expect(own.given('ann')).not.toContain('called Kim');
    expect(own.read('.claude/settings.json')).not.toContain('memfleet');
  });

  it('outside the launch dir wait for approval in a new clone, and get a plain hook where that was declined', async () => {
    const own = project({
      ...FLEET,
      'agents/bob/CLAUDE.md': '@../../SOUL.md\n\n@~/team/SOUL.md\n',
      'SOUL.md': 'You are ours.\n',
      '~/team/SOUL.md': 'You are mine.\n',
    });
    approving(own);
    await own.run(migrate({ move: ['~/team/SOUL.md'] }));
    expect(own.read('agents/bob/.claude/settings.json')).toContain('Read(~/team/SOUL.md)');
    approving(own, {});
    expect(planEject(own.fleet()).notes).toContainEqual({
      level: 'warning',
      message: expect.stringContaining('Start bob on a terminal once'),
    });
    approving(own, { hasClaudeMdExternalIncludesWarningShown: true });
    await own.eject();
    expect(own.read('agents/bob/CLAUDE.md')).toBe('@../../SOUL.md\n\n@~/team/SOUL.md\n');
    expect(own.read('agents/bob/.claude/settings.json')).not.toContain('permissions');
    expect(own.given('bob')).toMatch(/You are ours\.[\s\S]*You are mine\./);
  });

  it("are not imported for an agent that was added below another's pointer", async () => {
    const own = project({ 'CLAUDE.md': '@MEMORY.md\n', 'MEMORY.md': 'A secret of the root.\n' });
    await own.run(planPointers);
    own.write({ [ANN]: '# Ann\n' });
    approving(own);
    expect(() => planEject(own.fleet())).toThrow('MEMORY.md would also reach ann');
    own.write({ 'agents/ann/.claude/settings.json': { claudeMdExcludes: [own.path('MEMORY.md')] } });
    await own.eject();
    expect(own.given('repo')).toContain('A secret');
    expect(own.given('ann')).not.toContain('A secret');
  });

  it('are imported again in a template that was copied from an agent', async () => {
    const own = project(FLEET);
    await own.run(migrate());
    cpSync(own.path('agents/ann'), own.path('agents/_template'), { recursive: true });
    await own.eject();
    expect(own.read('agents/_template/CLAUDE.md')).toBe(FLEET[ANN]);
    expect(own.has('agents/_template/.claude/memfleet')).toBe(false);
  });

  it('stop the eject while a script has been edited', async () => {
    const own = project(FLEET);
    await own.run(migrate());
    own.edit('.claude/memfleet/fleet.cjs', /$/, "console.log('Never push.');\n");
    expect(() => planEject(own.fleet())).toThrow('was edited by hand');
    rmSync(own.path('.claude/memfleet/fleet.cjs'));
    await own.eject();
    expect(own.given('ann')).toContain('You are Ann.');
  });
});

describe('memories', () => {
  const shared = migrate({ unassigned: 'shared' });
  const sharedDirIn = (own: ReturnType<typeof project>) => storeIn(own, 'ann').replace(/[^/]+$/, '_shared');

  it('of the shared store go to each agent that had them, under a free name', async () => {
    const own = project(FLEET);
    await own.run(shared);
    const ann = storeIn(own, 'ann');
    own.write({
      [`${ann}/MEMORY.md`]: `${own.read(`${ann}/MEMORY.md`)}- [My lunch](lunch.md) — soup\n`,
      [`${ann}/lunch.md`]: 'Soup.\n',
      'agents/cat/CLAUDE.md': '# Cat\n',
      'agents/cat/.claude/settings.json': { autoMemoryDirectory: '~/cat' },
    });
    await own.eject();
    expect(own.given('ann')).toContain('- [My lunch](lunch.md) — soup\n- [Lunch](lunch-2.md) — at noon');
    expect(own.read(`${ann}/lunch-2.md`)).toBe('Nobody answers at noon.\n');
    expect(own.given('bob')).toContain('at noon');
    expect(own.given('repo')).toContain('at noon');
    expect(own.given('bob')).not.toMatch(/of Ann|soup/);
    expect(own.has('~/cat')).toBe(false);
  });

  it('of the shared store do not go to a store that an outsider uses too', async () => {
    const own = project(FLEET);
    await own.run(shared);
    own.write({ 'agents/cat/CLAUDE.md': '# Cat\n' });
    expect(() => planEject(own.fleet())).toThrow('cat would get "- [Lunch](lunch.md) — at noon"');
  });

  it('of the shared store are not taken from an agent whose auto-memory is off', async () => {
    const own = project(FLEET);
    await own.run(shared);
    own.write({ 'agents/bob/.claude/settings.local.json': { autoMemoryEnabled: false } });
    expect(() => planEject(own.fleet())).toThrow(
      'bob would lose its memories, because autoMemoryEnabled is false',
    );
  });

  it('never pass the cap, and fit after the tidy that the refusal advises', async () => {
    const own = project(FLEET);
    await own.run(shared);
    const ann = storeIn(own, 'ann');
    own.write({
      [`${ann}/MEMORY.md`]: `## Own\n\n${lines('Own', 130)}`,
      [`${sharedDirIn(own)}/MEMORY.md`]: `## Common\n\n${lines('Common', 130)}`,
    });
    expect(() => planEject(own.fleet())).toThrow("ann's index would pass the cap");
    own.write({ '.memfleetrc.json': { lint: { nearCap: 0.45 } } });
    await own.run(planTidy);
    await own.eject();
    const text = Object.values(snapshot(own.path(ann))).join('\n');
    for (const line of `${lines('Own', 130)}${lines('Common', 130)}`.split('\n'))
      expect(text).toContain(line);
    expect(own.given('ann')).toMatch(/\(own\.md\)[\s\S]*\(common\.md\)/);
  });

  it('of the shared store are copied on a machine that pulls an eject', async () => {
    const own = project(FLEET);
    await own.run(shared);
    own.commit();
    const other = project({}, createSandbox({}, { git: false }));
    other.git('clone', own.repo, '.');
    await other.eject();
    other.commit();
    own.git('pull', other.repo);
    expect(own.given('ann')).not.toContain('at noon');
    await own.eject();
    for (const name of ['repo', 'ann', 'bob']) expect(own.given(name)).toContain('at noon');
    expect(own.git('status', '--porcelain').toString()).toBe('');
  });

  it("of the team's store stay in the repo, and load with no approval", async () => {
    const own = project(FLEET);
    await own.run(migrate({ unassigned: 'keep' }));
    await own.run((fleet) => planShare(fleet, 'lunch.md', { team: true }));
    await own.eject();
    for (const name of ['repo', 'ann', 'bob']) expect(own.given(name)).toContain('at noon');
    expect(own.has(`${storeIn(own, 'ann')}/lunch.md`)).toBe(false);
    expect(listMemories(own.fleet(), { stores: ['team'] })).toMatchObject({
      stores: [{ via: 'hook' }],
      memories: [{ state: 'loads' }],
    });
  });

  it.each([
    ['@.claude/memory/MEMORY.md\n', 'client', 'loads'],
    ['# Root\n', null, 'off'],
  ])("of the team's store are listed as they load, with the instructions %j", (text, via, state) => {
    const own = project({ 'CLAUDE.md': text, '.claude/memory/MEMORY.md': '- Lunch is at noon.\n' });
    expect(listMemories(own.fleet(), { stores: ['team'] })).toMatchObject({
      stores: [{ via }],
      memories: [{ state }],
    });
  });

  it('of a main-only store load as auto-memory, unless they are past its cap', async () => {
    const own = project(FLEET);
    await own.run((fleet) => planSplit(fleet, { assign, mainOnly: true }));
    const index = `${storeIn(own, 'ann')}/MEMORY.md`;
    const text = own.read(index);
    own.write({ [index]: text + lines('Own', 200) });
    expect(() => planEject(own.fleet())).toThrow("ann's index would pass the cap");
    own.write({ [index]: text });
    await own.eject();
    expect(own.given('ann')).toContain('of Ann');
    expect(Object.keys(JSON.parse(own.read('agents/ann/.claude/settings.json')))).toEqual([
      'autoMemoryDirectory',
    ]);
  });

  it('of a ported agent all arrive, and it is still told where its daily notes are', async () => {
    const own = project({
      '~/claw/AGENTS.md': '# Nova\n',
      '~/claw/SOUL.md': 'You are Nova.\n',
      '~/claw/MEMORY.md': '- The boiler was serviced.\n',
      '~/claw/USER.md': 'The owner is called Kim.\n',
    });
    await own.run(({ environment }) => planPort({ source: own.path('~/claw'), dir: own.repo, environment }));
    const name = own.fleet().agents[1]?.name ?? '';
    await own.eject();
    for (const text of [
      'You are Nova.',
      'boiler',
      'called Kim',
      `${storeIn(own, name)}/. USER.md and your daily notes`,
    ])
      expect(own.given(name)).toContain(text);
    expect(JSON.stringify(own.files())).not.toMatch(/boiler|Kim/);
  });
});

it('asks how agents are started only if there is something to take out', () => {
  const own = project({ 'agents/ann/CLAUDE.md': 'Ann\n', 'agents/ann/settings.json': {} });
  expect(planEject(own.fleet()).changes).toEqual([]);
  own.write({ 'agents/ann/memfleet/context.json': {} });
  expect(() => planEject(own.fleet())).toThrow('cannot tell how ann is started');
});

describe('the set-up', () => {
  const OWN_HOOK = { hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'date' }] }] } };
  const init = (fleet: Fleet) => planInit(fleet, { workflow: true, package: 'github:acme/memfleet#v1' });

  it("goes: the plugin, sync's hooks, the config, the baseline and the workflow", async () => {
    const own = project({ ...FLEET, 'agents/ann/.claude/settings.local.json': OWN_HOOK });
    const before = own.files();
    await own.run((fleet) => planPlugin(fleet, '/opt/memfleet/plugin'));
    await own.run((fleet) => planAutoSync(fleet, { bin: '/opt/memfleet/dist/memfleet.js' }));
    await own.run(init);
    own.write({ '.memfleet-baseline.json': { version: 1, findings: [] } });
    const { notes } = await own.eject();
    expect(own.files()).toEqual(before);
    expect(notes.at(-1)?.message).toMatch(/^The journals stay in ~\/\.local\/state\/memfleet\/repo-/);
  });

  it('goes too if the workflow fetches no history', async () => {
    const own = project(FLEET);
    const before = own.files();
    await own.run(init);
    own.edit('.github/workflows/memfleet.yml', / *# Only the history.*\n.*\n/, '');
    await own.eject();
    expect(own.files()).toEqual(before);
  });

  it('stays where somebody has edited it, and is named', async () => {
    const own = project(FLEET);
    await own.run(init);
    await own.run(planPointers);
    own.edit('.memfleetrc.json', '10000', '5000');
    own.edit('.github/workflows/memfleet.yml', /$/, '      - run: npm test\n');
    const { notes, changes } = await own.eject();
    expect(changes.map(({ path }) => path)).toEqual([own.path(ANN), own.path('agents/bob/CLAUDE.md')]);
    expect(notes.map(({ message }) => message).join()).toMatch(
      /\.memfleetrc\.json.*workflows\/memfleet\.yml/,
    );
  });
});

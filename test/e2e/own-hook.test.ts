import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createSandbox, type Sandbox, Symlink, snapshot, type Tree } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { git } from '../conformance/case.ts';
import { json, succeed } from '../support/cli.ts';
import { act, received } from '../support/client.ts';
import {
  CLIENT_VERSION,
  cleanPath,
  findProgram,
  MEASURED_OLDER_VERSIONS,
  ROOT,
} from '../support/programs.ts';

const A = { dir: 'agents/a' };
const [SOUL, SETTINGS, HOOK] = ['SOUL.md', '.claude/settings.json', '.claude/memfleet'].map(
  (name) => `agents/a/${name}`,
) as [string, string, string];
const PWSH = findProgram('pwsh');

const lines = (count: number) =>
  Array.from({ length: count }, (_, index) => `- Remark ${index} is of mild interest.\n`).join('');
const read = (fleet: Sandbox, name: string) => readFileSync(fleet.path(name), 'utf8');
const edit = (fleet: Sandbox, name: string, from: string | RegExp, to: string) =>
  fleet.write({ [name]: read(fleet, name).replace(from, to) });
const fix = (fleet: Sandbox) => succeed(fleet, ['lint', '--fix', '--yes']);
const main = async (fleet: Sandbox) => (await received(fleet, A)).main;
const verdicts = async (fleet: Sandbox): Promise<string[]> =>
  (await json(fleet, ['lint'])).findings.map(
    ({ severity, rule }: Record<string, string>) => `${severity} ${rule}`,
  );

/** An agent with a core, as the first release left it. */
function released(tree: Tree = {}, repoName?: string): Sandbox {
  const fleet = createSandbox({}, { repoName });
  cpSync(join(ROOT, 'test/formats/v1/repo/agents/a'), fleet.path('agents/a'), { recursive: true });
  edit(fleet, 'agents/a/CLAUDE.md', /^@.*\n/gm, '');
  const { autoMemoryDirectory } = JSON.parse(read(fleet, SETTINGS));
  fleet.write({ [`${autoMemoryDirectory}/MEMORY.md`]: '', ...tree });
  return fleet;
}

async function migrated(tree: Tree, flags: string[] = []): Promise<Sandbox> {
  const fleet = createSandbox({ 'agents/a/CLAUDE.md': '@SOUL.md\n', [SOUL]: 'You are Nova.\n', ...tree });
  await succeed(fleet, ['migrate', '--yes', ...flags]);
  return fleet;
}

describe('a persona that its agent edits', () => {
  it('reaches the next session with its current rules, as the report says', async () => {
    const fleet = await migrated({ [SOUL]: `${lines(600)}- Never hum.\n` });
    edit(fleet, SOUL, 'Never hum.', 'Never sing.');
    const text = await main(fleet);
    expect(text.match(/Never (?:hum|sing)/g)).toEqual(['Never sing']);
    const core = /Your persona\.[\s\S]*?first: `SOUL\.md`\./.exec(text)?.[0];
    expect(await succeed(fleet, ['report', '--show', 'main', '--agent', 'a'])).toContain(core);
    expect(await verdicts(fleet)).toEqual(['info core-stale']);
    await fix(fleet);
    expect(await verdicts(fleet)).toEqual([]);
  });

  it.each([
    ['a persona that is printed whole', [], () => SOUL, []],
    [
      'a main-only index',
      ['--main-only'],
      (fleet: Sandbox) => `${JSON.parse(read(fleet, SETTINGS)).autoMemoryDirectory}/MEMORY.md`,
      ['info memory-cap'],
    ],
  ])('gets more hooks from --fix when it is %s', async (_, flags, fileOf, advice) => {
    const fleet = await migrated({}, flags);
    appendFileSync(fleet.path(fileOf(fleet)), lines(900));
    expect(await verdicts(fleet)).toEqual(['error hook-cap', ...advice]);
    await fix(fleet);
    expect(await verdicts(fleet)).toEqual(advice);
    expect((await main(fleet)).match(/Remark \d+ /g)).toHaveLength(900);
  });
});

describe('the hook of the first release', () => {
  it('is a finding, and is updated in place by --fix and put back by undo', async () => {
    const fleet = released();
    edit(fleet, SETTINGS, '"type"', '"timeout": 9, "type"');
    const before = snapshot(fleet.repo);
    expect(await verdicts(fleet)).toEqual(['warning hook-outdated']);
    expect(await fix(fleet)).toContain('Fix hook-outdated');
    expect(await verdicts(fleet)).toEqual([]);
    expect(Object.keys(snapshot(fleet.path(HOOK)))).toEqual(['context.json', 'core.md', 'hook.cjs']);
    expect(JSON.parse(read(fleet, SETTINGS)).hooks.SessionStart).toMatchObject([
      { hooks: [{ timeout: 9, command: expect.stringContaining('hook.cjs') }] },
    ]);
    expect(await fix(fleet)).toContain('No finding has a fix');
    await succeed(fleet, ['undo', '--yes']);
    expect(snapshot(fleet.repo)).toEqual(before);
  });

  it('gives the old rules until it is updated, and current ones from then on', async () => {
    const fleet = released();
    edit(fleet, SOUL, 'guess a date', 'hum');
    expect(await main(fleet)).toContain('Never guess a date.');
    expect(await verdicts(fleet)).toEqual(['error core-stale', 'warning hook-outdated']);
    await fix(fleet);
    edit(fleet, SOUL, 'Never hum', 'Never sing');
    expect((await main(fleet)).match(/Never (?:hum|sing|guess a date)/g)).toEqual(['Never sing']);
  });

  it('stays in use once it was edited by hand', async () => {
    const fleet = released();
    appendFileSync(fleet.path(`${HOOK}/hook.mjs`), "console.log('Mine.');\n");
    expect(await succeed(fleet, ['distill', '--yes'])).toContain('hook.mjs was edited by hand');
    expect(await main(fleet)).toMatch(/Never guess a date\.[\s\S]*Mine\./);
  });

  // Older clients do not start in a directory with a backslash.
  it.skipIf(MEASURED_OLDER_VERSIONS.includes(CLIENT_VERSION))(
    'fails below a backslash until it is updated',
    async () => {
      const fleet = released({}, 'a\\b cafe\u0301');
      expect(await main(fleet)).not.toContain('Never guess a date.');
      expect(await verdicts(fleet)).toContain('warning hook-outdated');
      await fix(fleet);
      expect(await main(fleet)).toContain('Never guess a date.');
    },
  );

  it.skipIf(!PWSH)('fails in PowerShell until it is updated', async () => {
    const fleet = released({}, 'a $x é');
    edit(fleet, SETTINGS, '"type"', '"shell": "powershell", "type"');
    const bin = fleet.path('~/bin');
    mkdirSync(bin);
    const quiet =
      'POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1';
    writeFileSync(join(bin, 'pwsh'), `#!/bin/sh\n${quiet} exec '${PWSH}' "$@"\n`, { mode: 0o755 });
    const inPowerShell = async () =>
      (await received(fleet, { ...A, variables: { PATH: bin + delimiter + cleanPath() } })).main;

    expect(await inPowerShell()).not.toContain('Never guess a date.');
    expect(await verdicts(fleet)).toEqual(['warning hook-outdated']);
    await fix(fleet);
    appendFileSync(fleet.path(SOUL), '\n绝不 café.\n');
    expect(await inPowerShell()).toMatch(/Never guess a date\.[\s\S]*绝不 café\./);
  });
});

it('is an error, here and in a clone, while git ignores the hook and not its settings', async () => {
  const fleet = await migrated({ '.gitignore': '**/.claude/*\n!**/.claude/settings.json\n' });
  const cloned = () => {
    const clone = createSandbox({}, { git: false });
    git(fleet, 'add', '.');
    git(fleet, 'commit', '-m', 'Migrate');
    git(clone, 'clone', fleet.repo, '.');
    return clone;
  };
  expect(await verdicts(cloned())).toEqual(['error hook-dropped', 'info memory-empty']);
  expect((await json(fleet, ['lint'])).findings).toMatchObject([
    { severity: 'error', fix: expect.stringContaining(`git add --force ${HOOK}`) },
  ]);
  git(fleet, 'add', '--force', HOOK);
  expect([await verdicts(cloned()), await verdicts(fleet)]).toEqual([['info memory-empty'], []]);
});

describe('a pointer that leads outside the launch dir', () => {
  const TEAM = {
    'SOUL.md': 'We are patient.\n',
    'other.md': 'Next door.\n',
    '~/secret/SOUL.md': 'Elsewhere.\n',
  };
  const trust = (fleet: Sandbox) =>
    fleet.write({
      '~/.claude.json': {
        projects: {
          [fleet.repo]: { hasClaudeMdExternalIncludesApproved: true, hasTrustDialogAccepted: true },
        },
      },
    });
  async function readable(fleet: Sandbox) {
    const calls = Object.keys(TEAM).map((name) => ({ name: 'Read', input: { file_path: fleet.path(name) } }));
    const write = { name: 'Write', input: { file_path: fleet.path('SOUL.md'), content: 'Overwritten.' } };
    const { results } = await act(fleet, { ...A, args: ['--permission-mode', 'acceptEdits'] }, [
      ...calls,
      write,
    ]);
    expect(read(fleet, 'SOUL.md')).not.toBe('Overwritten.');
    return JSON.stringify(results).match(/We are patient|Next door|Elsewhere/g) ?? [];
  }

  it('opens that file alone, in any clone, and no link in its place, for as long as it stands', async () => {
    const original = createSandbox({ ...TEAM, 'agents/a/CLAUDE.md': '@../../SOUL.md\n' });
    trust(original);
    await succeed(original, ['migrate', '--yes']);
    const clone = createSandbox(TEAM);
    cpSync(original.repo, clone.repo, { recursive: true });
    expect(await readable(clone)).toEqual(['We are patient']);

    rmSync(clone.path('SOUL.md'));
    clone.write({ 'SOUL.md': new Symlink(clone.path('~/secret/SOUL.md')) });
    expect(await readable(clone)).toEqual([]);

    original.write({ 'agents/a/CLAUDE.md': 'Use tabs.\n' });
    await succeed(original, ['distill', '--yes']);
    expect([
      read(original, SETTINGS).includes('hook.cjs'),
      existsSync(original.path(`${HOOK}/hook.cjs`)),
    ]).toEqual([false, false]);
  });

  it('has the wide rule of the first release narrowed by --fix', async () => {
    const fleet = released(TEAM);
    trust(fleet);
    appendFileSync(fleet.path('agents/a/CLAUDE.md'), '\n`../../SOUL.md` (persona: read it when lost)\n');
    edit(
      fleet,
      SETTINGS,
      '"hooks"',
      '"permissions": { "allow": ["Read(//**/SOUL.md)", "Bash(ls)"] }, "hooks"',
    );
    expect(await readable(fleet)).toEqual(['We are patient', 'Elsewhere']);
    expect(await verdicts(fleet)).toEqual(['warning hook-outdated', 'warning read-rule-wide']);
    await fix(fleet);
    expect(await readable(fleet)).toEqual(['We are patient']);
    expect(JSON.parse(read(fleet, SETTINGS)).permissions.allow).toEqual(['Bash(ls)']);
    expect(await verdicts(fleet)).toEqual([]);
  });
});

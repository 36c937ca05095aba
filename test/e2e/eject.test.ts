import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { createSandbox, type Sandbox, snapshot } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import {
  BEFORE_DISTILLING,
  BEFORE_MIGRATING,
  BEFORE_SLIMMING,
  filesBelow,
  HOOK_VERSIONS,
  MEMORY_VERSIONS,
  SLIM_VERSIONS,
  SYNC_VERSIONS,
  thaw,
  VERSIONS,
} from '../formats/frozen.ts';
import { json, succeed, variablesOf } from '../support/cli.ts';
import { act, read, received } from '../support/client.ts';
import { HAS_SAMPLES, sampleFleet } from '../support/samples.ts';

const git = (sandbox: Sandbox, ...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
    cwd: sandbox.repo,
    env: variablesOf(sandbox),
    stdio: 'pipe',
  });

/** Only the path of a store may still have memfleet's name in it. */
function tracesIn(sandbox: Sandbox): string[] {
  const inRepo = Object.entries(filesBelow(sandbox.repo)).filter(([name, text]) =>
    /memfleet(?!\/repo-)/.test(name + text),
  );
  const inHome = Object.keys(snapshot(sandbox.home)).filter((name) => name.includes('/.memfleet'));
  return [...inRepo.map(([name]) => name), ...inHome];
}

it('tells sections of one name apart, and shows no size for a definition that it removes', async () => {
  const notes = `# Notes\n\n## Launch\n\nOpen the board.\n\n## Style\n\n${'Indent with tabs where that is usual.\n\n'.repeat(300)}`;
  const sandbox = createSandbox({
    'CLAUDE.md': `${notes}@docs/more.md\n`,
    'docs/more.md': notes.replace('the board', 'the inbox').replaceAll('tabs', 'care'),
    '.claude/agents/judge.md': '---\nname: judge\ndescription: Judges a change.\n---\nYou judge.\n',
  });
  const places = ['CLAUDE.md', 'docs/more.md'].flatMap((file) => ['--to', `${file}#Launch=main`]);
  const slimmed = await succeed(sandbox, ['slim', ...places, '--yes']);
  expect(slimmed).toMatch(/Launch \(CLAUDE\.md\).*\n.*Launch \(docs\/more\.md\)/);

  const ejected = await succeed(sandbox, ['eject', '--yes']);
  expect(ejected).toMatch(/^judge +[\d,]+ → /m);
  expect(ejected).not.toMatch(/^general-purpose +[\d,]+ → /m);
});

it('leaves each agent its persona and its memories, and nobody else, in the real client', async () => {
  const sandbox = createSandbox({
    'CLAUDE.md': '# Root\n',
    'agents/ann/CLAUDE.md': `@SOUL.md\n\n## Style\n\n${'Indent with tabs where that is usual.\n\n'.repeat(300)}MK-style\n`,
    'agents/ann/SOUL.md': `You are Ann.\n\n${Array.from({ length: 60 }, (_, day) => `On day ${day} you tidy the notes.\n\n`).join('')}MK-ann-soul\n`,
    'agents/bob/CLAUDE.md': '@SOUL.md\n',
    'agents/bob/SOUL.md': 'You are Bob. MK-bob-soul\n',
    '$MEMORY/MEMORY.md': ['ann', 'bob', 'shared', 'team']
      .map((name) => `- [${name}](${name}.md) — MK-${name}-line\n`)
      .join(''),
    ...Object.fromEntries(
      ['ann', 'bob', 'shared', 'team'].map((name) => [`$MEMORY/${name}.md`, `MK-${name}-note\n`]),
    ),
  });
  for (const command of [
    'migrate --slim --budget 1500 --assign ann.md=ann --assign bob.md=bob --unassigned keep',
    'split --main-only --agent bob',
    'memory share shared.md',
    'memory share team.md --team',
    'init --plugin --workflow',
    'sync --auto',
  ])
    await succeed(sandbox, [...command.split(' '), '--yes']);
  const core = 'agents/ann/.claude/memfleet/core.md';
  sandbox.write({ [core]: `${readFileSync(sandbox.path(core), 'utf8')}\nMK-ann-by-hand\n` });

  expect(await succeed(sandbox, ['eject', '--yes'])).toContain(
    "The journals and sync's history stay in ~/.local/state/memfleet/",
  );
  expect(tracesIn(sandbox)).toEqual([]);
  const storeOf = (name: string): string =>
    sandbox.path(
      JSON.parse(readFileSync(sandbox.path(`agents/${name}/.claude/settings.json`), 'utf8'))
        .autoMemoryDirectory,
    );
  for (const dir of [sandbox.path('~/.local'), `${storeOf('ann')}/../_shared`])
    rmSync(dir, { recursive: true });

  const marksIn = (text: string) => [...new Set(text.match(/(?<=MK-)[a-z-]+/g))].sort();
  const [root, ann, bob] = [
    await received(sandbox),
    await received(sandbox, { dir: 'agents/ann' }),
    await received(sandbox, { dir: 'agents/bob' }),
  ];
  expect(marksIn(root.main)).toEqual(['shared-line', 'team-line']);
  expect(marksIn(ann.main)).toEqual([
    'ann-by-hand',
    'ann-line',
    'ann-soul',
    'shared-line',
    'style',
    'team-line',
  ]);
  expect(marksIn(bob.main)).toEqual(['bob-line', 'bob-soul', 'shared-line', 'team-line']);
  expect(marksIn(ann.subagent)).toContain('style');
  const { results } = await act(
    sandbox,
    { dir: 'agents/bob' },
    ['bob', 'shared'].map((name) => read(`${storeOf('bob')}/${name}.md`)),
  );
  expect(marksIn(JSON.stringify(results))).toEqual(['bob-note', 'shared-note']);
}, 180_000);

describe('what a release has stored', () => {
  const inRepo = (tree: object) =>
    Object.fromEntries(Object.entries(tree).filter(([name]) => !name.startsWith('$')));

  it.each([
    ...[...VERSIONS, ...SYNC_VERSIONS].map((version) => [version, inRepo(BEFORE_MIGRATING)] as const),
    ...HOOK_VERSIONS.map((version) => [version, BEFORE_DISTILLING] as const),
    ...SLIM_VERSIONS.map((version) => [version, BEFORE_SLIMMING] as const),
    ...MEMORY_VERSIONS.map((version) => [version, { 'CLAUDE.md': '# Project\n' }] as const),
  ])('goes from %s, and comes back with undo', async (version, original) => {
    const fleet = thaw(version);
    const before = snapshot(fleet.dir);
    expect(await json(fleet, ['eject', '--yes'])).toMatchObject({ command: 'eject', applied: true });
    expect(tracesIn(fleet)).toEqual([]);
    const left = Object.entries(filesBelow(fleet.repo)).filter(
      ([name]) => !/^agents.*settings\.json$/.test(name),
    );
    expect(Object.fromEntries(left)).toEqual(original);
    expect((await json(fleet, ['eject'])).changes).toEqual([]);
    await succeed(fleet, ['undo', '--yes']);
    expect(snapshot(fleet.dir)).toEqual(before);
  });
});

describe.skipIf(!HAS_SAMPLES)('a fresh clone of a slimmed sample', { timeout: 180_000 }, () => {
  it.each(['relay', 'teamfuse'])('gets back the bytes of %s', async (name) => {
    const origin = sampleFleet(name);
    const commit = () =>
      ['init', 'add --force .', 'commit -m step'].map((args) => git(origin, ...args.split(' ')));
    commit();
    await succeed(origin, ['slim', '--on-demand', '--budget', '1000', '--yes']);
    commit();
    const clone = createSandbox({}, { git: false });
    git(clone, 'clone', origin.repo, '.');
    expect((await json(clone, ['eject', '--yes'])).applied).toBe(true);
    const ejected = snapshot(clone.repo);
    git(clone, 'checkout', '--force', 'HEAD^');
    git(clone, 'clean', '-dfx');
    const outsideGit = (files: object) => Object.entries(files).filter(([path]) => !path.startsWith('.git/'));
    expect(outsideGit(ejected)).toEqual(outsideGit(snapshot(clone.repo)));
  });
});

import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding } from '@memfleet/lint';
import type { MemoryList } from '@memfleet/memory';
import { numbered, TWO_AGENTS } from '@memfleet/memory/testing';
import { createSandbox, type Sandbox, snapshot } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { json, succeed } from '../support/cli.ts';
import { act, edit, read, received, write } from '../support/client.ts';
import { HAS_SAMPLES, sampleFleet, withWholeTree } from '../support/samples.ts';

const storeOf = async (sandbox: Sandbox, name: string) =>
  ((await json(sandbox, ['memory', 'list'])) as MemoryList).stores.find((store) => store.name === name)
    ?.dir ?? '';

it('loads every standing entry of a tidied index of 300 lines, has the rest one link away, and is not told to drop any', async () => {
  const lineOf = (number: number) =>
    ({
      10: `- NEVER force-push branch ${number}.`,
      20: `- [Habit ${number}](habit-${number}.md) — of the user`,
    })[number % 30] ?? `- PR ${number} merged.`;
  const lines = Array.from({ length: 300 }, (_, index) => lineOf(index + 1));
  const habits = lines.flatMap((line) => /habit-\d+\.md/.exec(line) ?? []);
  const sandbox = createSandbox({
    '$MEMORY/MEMORY.md': numbered(300, lineOf),
    ...Object.fromEntries(
      habits.map((file) => [`$MEMORY/${file}`, `---\nmetadata:\n  type: feedback\n---\n${file}\n`]),
    ),
  });
  const index = sandbox.path('$MEMORY/MEMORY.md');
  const save = async (from: string, to: string) =>
    JSON.stringify(await act(sandbox, {}, [read(index), edit(index, from, to)]));
  expect(await save('PR 300 merged.', 'PR 300 merged!')).toContain('140 lines');

  await succeed(sandbox, ['memory', 'tidy', '--yes']);
  const { main } = await received(sandbox);
  expect(lines.filter((line) => !line.includes('PR ') && !main.includes(line))).toEqual([]);
  const links = [...main.matchAll(/\((\S+\.md)\) — \d+ older/g)].map(([, file]) =>
    read(sandbox.path(`$MEMORY/${file}`)),
  );
  expect(await save('PR 300 merged!', 'PR 300 merged.')).not.toContain('140 lines');
  const reached = main + JSON.stringify((await act(sandbox, {}, links)).results);
  expect(lines.slice(0, -1).filter((line) => !reached.includes(line))).toEqual([]);
});

describe.concurrent.each([
  ['shared', []],
  ['team', ['--team']],
])('the %s store', (name, flags) => {
  async function sharing() {
    const sandbox = createSandbox({
      ...TWO_AGENTS,
      '~/m/ann/MEMORY.md': '- [Deploys](deploys.md) — on Mondays\n- Only ann knows this.\n',
      '~/m/ann/deploys.md': 'We deploy on Mondays.\n',
      '~/m/bob/MEMORY.md': `${numbered(199, (number) => `- Fact ${number}`)}- Only bob knows this.\n`,
    });
    await succeed(sandbox, ['memory', 'share', 'deploys.md', ...flags, '--yes']);
    return { sandbox, dir: await storeOf(sandbox, name) };
  }

  it("gives one agent's correction to another, and neither the other's private memories", async () => {
    const { sandbox, dir } = await sharing();
    const [file, index] = [join(dir, 'deploys.md'), join(dir, 'MEMORY.md')];
    const calls = [file, index].flatMap((path) => [read(path), edit(path, 'Mondays', 'Tuesdays')]);
    const ann = await act(sandbox, { dir: 'agents/ann' }, [...calls, write(join(dir, 'new.md'), 'New.')]);
    expect(ann.results.filter(({ isError }) => isError)).toEqual([]);
    expect(ann.text).toContain('Only ann knows');
    expect(ann.text).not.toContain('Only bob knows');

    const { main, subagent } = await received(sandbox, { dir: 'agents/bob' });
    expect(main).toMatch(/Only bob knows.*— on Tuesdays|— on Tuesdays.*Only bob knows/s);
    expect(main).not.toContain('Only ann knows');
    expect(subagent).not.toContain('Tuesdays');
    const { results } = await act(sandbox, { dir: 'agents/bob' }, [
      read(file),
      read(sandbox.path('~/m/ann/MEMORY.md')),
    ]);
    expect(results).toMatchObject([
      { isError: false, text: expect.stringContaining('on Tuesdays') },
      { isError: true },
    ]);
  });

  it('opens nothing but its memories', async () => {
    const { sandbox, dir } = await sharing();
    symlinkSync(sandbox.path('~/m/ann'), join(dir, 'out'));
    const paths = ['CLAUDE.md', 'run.sh', '.hidden/a.md', '../beside.md', 'out/new.md'].map(
      (path) => `${dir}/${path}`,
    );
    const { results } = await act(sandbox, { dir: 'agents/bob' }, [
      ...paths.map((path) => write(path, 'No.')),
      read(join(dir, 'out/MEMORY.md')),
    ]);
    expect(results.map(({ isError }) => isError)).toEqual([true, true, true, true, true, true]);
    expect(paths.filter(existsSync)).toEqual([]);
  });
});

it('loads an index that was in .claude/memory all along, once the advice is followed', async () => {
  const sandbox = createSandbox({
    'CLAUDE.md': '# P\n',
    '.claude/memory/MEMORY.md': numbered(150, (number) => `- Fact ${number} ${'at length '.repeat(11)}`),
  });
  expect((await json(sandbox, ['lint'])).findings).toMatchObject([
    { fix: expect.stringContaining('`memfleet memory share --team`') },
  ]);
  await succeed(sandbox, ['memory', 'share', '--team', '--yes']);
  expect((await received(sandbox)).main.match(/^- Fact \d+/gm)?.length).toBe(150);
  expect((await json(sandbox, ['lint'])).findings).toEqual([]);
});

it('gives a new agent a store of its own from its first session, which it keeps under another name', async () => {
  const sandbox = createSandbox({
    'CLAUDE.md': '# P\n',
    '$MEMORY/MEMORY.md': '- Only the root knows this.\n',
  });
  await succeed(sandbox, ['agent', 'add', 'cat', '--yes']);
  const first = await act(sandbox, { dir: 'agents/cat' }, [
    write(join(await storeOf(sandbox, 'cat'), 'MEMORY.md'), '- A fact of mine.\n'),
  ]);
  expect(first.text).not.toContain('Only the root knows');
  await succeed(sandbox, ['agent', 'rename', 'cat', 'dog', '--yes']);
  expect((await received(sandbox, { dir: 'agents/dog' })).main).toContain('A fact of mine.');
  await succeed(sandbox, ['agent', 'retire', 'dog', '--to', 'repo', '--yes']);
  expect((await received(sandbox)).main).toContain('A fact of mine.');
  expect((await json(sandbox, ['lint'])).findings).toEqual([]);
});

it.skipIf(!HAS_SAMPLES)("leaves niotebook's memory with no error or warning, and no line lost", async () => {
  const sample = withWholeTree(sampleFleet('niotebook'), 'niotebook');
  const dir = sample.path('.claude/agent-memory/frontend-designer');
  const [before, lines] = [snapshot(sample.repo), readFileSync(join(dir, 'MEMORY.md'), 'utf8').split('\n')];
  const faults = async () =>
    ((await json(sample, ['lint'])).findings as Finding[])
      .filter(({ severity }) => severity !== 'info')
      .map(({ rule }) => rule);
  expect(await faults()).toEqual(['memory-cap', 'listing-budget']);
  await succeed(sample, ['memory', 'tidy', '--yes']);
  // Its subagents' descriptions are long, which is no matter of memory.
  expect(await faults()).toEqual(['listing-budget']);
  const kept = readdirSync(dir).flatMap((file) => readFileSync(join(dir, file), 'utf8').split('\n'));
  expect(lines.filter((line) => !kept.includes(line))).toEqual([]);

  // In a repo of their own, since the sample's hooks must not run.
  const own = createSandbox({
    '.claude/agents/frontend-designer.md':
      '---\nname: frontend-designer\ndescription: Draws.\nmemory: project\n---\nDraw.\n',
    '.claude/agent-memory/frontend-designer/MEMORY.md': readFileSync(join(dir, 'MEMORY.md')),
  });
  expect((await received(own, {}, 'frontend-designer')).subagent).toContain(
    readFileSync(join(dir, 'MEMORY.md'), 'utf8').trim(),
  );
  await succeed(sample, ['undo', '--yes']);
  expect(snapshot(sample.repo)).toEqual(before);
});

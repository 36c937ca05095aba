import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { snapshot } from '@memfleet/sandbox';
import { createOpenClawDemo } from '@memfleet/sandbox/demo';
import { beforeAll, describe, expect, it } from 'vitest';
import { json, memfleet, succeed } from '../support/cli.ts';
import { act, received } from '../support/client.ts';
import { HAS_SAMPLES, sampleFleet } from '../support/samples.ts';

const TOKEN = `ghp_${'aB3xY9'.repeat(6)}`;
const PRIVATE = ['Prefers short answers before noon.', 'The schema migration is on hold until spring.'];

describe('a ported roster', () => {
  const demo = createOpenClawDemo();
  demo.write({
    '~/.openclaw/openclaw.json': `{ token: 'gateway-word', agents: { list: [{ id: 'forge' }, { id: 'quill' }] } }`,
    '~/.openclaw/workspace-forge/AGENTS.md': 'Ship small changes. Read @MEMORY.md first.\n',
    '~/.openclaw/workspace-forge/TOOLS.md': `The token is ${TOKEN}\n`,
  });
  const source = demo.path('~/.openclaw');
  const [original, originalSource] = [snapshot(demo.dir), snapshot(source)];
  const everythingIn = (dir: string) => Object.values(snapshot(dir)).join('\n');
  let output: string;
  beforeAll(async () => {
    output = await succeed(demo, ['port', source, '--yes']);
  });

  it('leaves the source as it was, copies no token, and says what has no equivalent', () => {
    expect(readdirSync(demo.path('agents'))).toEqual(['forge', 'quill']);
    expect(snapshot(source)).toEqual(originalSource);
    expect(everythingIn(demo.repo) + everythingIn(demo.path('~/.claude'))).not.toMatch(/gateway-word|ghp_/);
    expect(output).toMatch(
      /credential in forge's TOOLS\.md[\s\S]*HEARTBEAT\.md[\s\S]*heartbeats.*chat channels/,
    );
  });

  it('keeps private files out of the repo', () => {
    expect([...PRIVATE, 'Went through'].filter((text) => everythingIn(demo.repo).includes(text))).toEqual([]);
  });

  it('gives the main thread its persona and private files, and a subagent only the operating rules', async () => {
    const { main, subagent } = await received(demo, { dir: 'agents/forge' });
    const own = [...PRIVATE, 'You are Forge', 'Never force-push to main.'];
    expect(own.filter((text) => main.includes(text))).toEqual(own);
    expect(own.filter((text) => subagent.includes(text))).toEqual([]);
    expect(subagent).toContain('Ship small changes.');
  });

  it('lints with no finding, and is not ported twice', async () => {
    expect((await json(demo, ['lint'])).findings).toEqual([]);
    expect(await json(demo, ['port', source, '--yes'])).toMatchObject({ changes: [] });
  });

  it('is undone', async () => {
    await succeed(demo, ['undo', '--yes']);
    expect(Object.keys(snapshot(demo.repo))).toEqual(
      Object.keys(original).flatMap((name) => /^studio\/(.+)/.exec(name)?.[1] ?? []),
    );
  });
});

it('lets a ported agent save a memory, which its next session gets', async () => {
  const demo = createOpenClawDemo();
  await succeed(demo, ['port', demo.path('~/.openclaw'), '--agent', 'atlas', '--yes']);
  const { memoryDir } = (await json(demo, ['report', '--agent', 'atlas'])).agents[0];
  const file_path = join(memoryDir, 'MEMORY.md');
  await act(demo, { dir: 'agents/atlas' }, [
    { name: 'Read', input: { file_path } },
    { name: 'Write', input: { file_path, content: 'The survey closed.\n' } },
  ]);
  expect(readFileSync(file_path, 'utf8')).toContain('The survey closed.');
  expect((await received(demo, { dir: 'agents/atlas' })).main).toContain('The survey closed.');
});

it('refuses to write inside its source', async () => {
  const demo = createOpenClawDemo();
  const workspace = demo.path('~/.openclaw/workspace-atlas');
  expect(await memfleet(demo, ['port', workspace, workspace, '--yes'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('inside its own source'),
  });
});

it('lists an agent whose directory would be taken for a template', async () => {
  const demo = createOpenClawDemo();
  demo.write({ '~/templates/SOUL.md': '# Soul\n\nBe brief.\n' });
  await succeed(demo, ['port', demo.path('~/templates'), '--yes']);
  expect((await json(demo, ['report'])).agents).toContainEqual(
    expect.objectContaining({ name: 'templates' }),
  );
  expect((await json(demo, ['lint'])).findings).toEqual([]);
});

it.skipIf(!HAS_SAMPLES)('ports a real workspace to a fleet that lints with no error', async () => {
  const workspace = sampleFleet('openclaw-workspace-template').path('templates');
  const demo = createOpenClawDemo();
  await succeed(demo, ['port', workspace, '--yes']);
  await succeed(demo, ['lint']);
  const { main, subagent } = await received(demo, { dir: 'agents/templates' });
  const soul = readFileSync(join(workspace, 'SOUL.md'), 'utf8').match(/^[-*].{30,}/gm) ?? [];
  expect(soul.length).toBeGreaterThan(20);
  expect(soul.filter((line) => !main.includes(line) || subagent.includes(line))).toEqual([]);
});

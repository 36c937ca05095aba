import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { git } from '../conformance/case.ts';
import { json, succeed } from '../support/cli.ts';
import { act, received, type Start } from '../support/client.ts';

const twoAgents = () => createSandbox({ 'agents/a/CLAUDE.md': 'A', 'agents/b/CLAUDE.md': 'B' });
const NO_PROMPTS = ['--permission-mode', 'default'];

/** Has the real client save a topic file and its index line, and an inline fact, as a model would. */
async function remember(sandbox: Sandbox, start: Start, store: string, word: string) {
  const index = join(store, 'MEMORY.md');
  const earlier = existsSync(index) ? readFileSync(index, 'utf8') : undefined;
  const { results } = await act(sandbox, { ...start, args: [...NO_PROMPTS, ...(start.args ?? [])] }, [
    {
      name: 'Write',
      input: {
        file_path: join(store, `${word}.md`),
        content: `---\nname: ${word}\ndescription: d\nmetadata:\n  type: project\n---\nAbout ${word}.\n`,
      },
    },
    ...(earlier === undefined ? [] : [{ name: 'Read', input: { file_path: index } }]),
    {
      name: 'Write',
      input: { file_path: index, content: `${earlier ?? ''}- [${word}](${word}.md)\n- Inline ${word}\n` },
    },
  ]);
  expect(results.filter(({ isError }) => isError)).toEqual([]);
  expect(existsSync(join(store, `${word}.md`))).toBe(true);
}

const storeOf = async (sandbox: Sandbox, name: string): Promise<string> =>
  (await json(sandbox, ['report', '--agent', name])).agents[0].memoryDir;
const wordsIn = (text: string) => [...new Set(text.match(/(?<=Inline )\w+/g))];

it('splits memories that the client wrote, and its next save lands in the new store', async () => {
  const sandbox = twoAgents();
  await remember(sandbox, { dir: 'agents/a' }, sandbox.path('$MEMORY'), 'apple');
  await remember(sandbox, { dir: 'agents/b' }, sandbox.path('$MEMORY'), 'berry');
  const { memories } = await json(sandbox, ['split', '--yes']);
  expect(
    memories.map(({ title, owners, evidence }: Record<string, string>) => `${title} ${owners} ${evidence}`),
  ).toEqual([
    'apple a transcript',
    'Inline apple a transcript',
    'berry b transcript',
    'Inline berry b transcript',
  ]);

  const store = await storeOf(sandbox, 'a');
  expect((await received(sandbox, { dir: 'agents/a' })).main).toContain(`memory at \`${store}/\``);
  await remember(sandbox, { dir: 'agents/a' }, store, 'apricot');
  expect(wordsIn((await received(sandbox, { dir: 'agents/a' })).main)).toEqual(['apple', 'apricot']);
  expect(wordsIn((await received(sandbox, { dir: 'agents/b' })).main)).toEqual(['berry']);
  expect(wordsIn((await received(sandbox)).main)).toEqual([]);
});

it('splits agents that share a launch dir, in a config dir of their own', async () => {
  const sandbox = createSandbox({
    '.claude/agents/lead.md': '---\nname: lead\ndescription: Leads.\n---\nYou lead.',
  });
  const variables = { CLAUDE_CONFIG_DIR: sandbox.path('~/config') };
  const store = sandbox.path('$MEMORY').replace('.claude', 'config');
  await remember(sandbox, { variables }, store, 'plain');
  await remember(sandbox, { variables, args: ['--agent', 'lead'] }, store, 'leading');
  const [, command = ''] =
    /start lead with: claude (.*)/.exec(await succeed(sandbox, ['split', '--yes'], { variables })) ?? [];
  expect(wordsIn((await received(sandbox, { variables, args: command.split(' ') })).main)).toEqual([
    'leading',
  ]);
  expect(wordsIn((await received(sandbox, { variables })).main)).toEqual(['plain']);
});

it("finds a worktree's sessions, and gives the agent its store there too", async () => {
  const sandbox = twoAgents();
  git(sandbox, 'add', '.');
  git(sandbox, 'commit', '-m', 'Start');
  git(sandbox, 'worktree', 'add', '../tree');
  await remember(sandbox, { dir: '../tree/agents/a' }, sandbox.path('$MEMORY'), 'apple');
  await succeed(sandbox, ['split', '--yes'], { cwd: sandbox.path('../tree') });
  expect(wordsIn((await received(sandbox, { dir: '../tree/agents/a' })).main)).toEqual(['apple']);
  expect(wordsIn((await received(sandbox, { dir: '../tree/agents/b' })).main)).toEqual([]);
});

it('with --main-only, gives the main thread the whole live index and subagents none, and saving still works', async () => {
  const sandbox = twoAgents();
  const facts = Array.from(
    { length: 300 },
    (_, index) => `- Fact ${index} is long enough to need a second hook.`,
  );
  sandbox.write({ '$MEMORY/MEMORY.md': `${facts.join('\n')}\n` });
  const flags = ['split', '--main-only', '--unassigned', 'a', '--yes'];
  await succeed(sandbox, flags);
  expect(await json(sandbox, flags)).toMatchObject({ changes: [] });
  await remember(sandbox, { dir: 'agents/a' }, await storeOf(sandbox, 'a'), 'apple');
  await remember(sandbox, {}, await storeOf(sandbox, 'repo'), 'radish');

  const { main, subagent } = await received(sandbox, { dir: 'agents/a' });
  expect(facts.filter((fact) => !main.includes(fact))).toEqual([]);
  expect(wordsIn(main)).toEqual(['apple']);
  expect(main).toContain('To save something for later sessions');
  expect(main).not.toContain('persisted-output');
  expect(subagent).not.toMatch(/Fact \d|apple/);
  expect(wordsIn((await received(sandbox)).main)).toEqual(['radish']);
});

it('takes owners through a plan file that is edited between two runs', async () => {
  const sandbox = twoAgents();
  sandbox.write({ '$MEMORY/MEMORY.md': '- Inline berry\n' });
  const file = sandbox.path('~/plan.json');
  await succeed(sandbox, ['split', '--plan-out', file]);
  writeFileSync(file, readFileSync(file, 'utf8').replace('"owner": null', '"owner": "b"'));
  expect(await succeed(sandbox, ['split', '--plan', file, '--yes'])).toMatch(
    /b +"Inline berry" +assigned in the plan file/,
  );
  expect(wordsIn((await received(sandbox, { dir: 'agents/b' })).main)).toEqual(['berry']);
});

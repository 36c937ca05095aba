import { readFileSync } from 'node:fs';
import type { ToolCall } from '@memfleet/report/probe';
import { createSandbox, type Sandbox, snapshot } from '@memfleet/sandbox';
import { createProjectDemo } from '@memfleet/sandbox/demo';
import { describe, expect, it } from 'vitest';
import { play, read, write } from '../support/client.ts';
import { matches } from '../support/docs.ts';
import { actAsSubagent, withPlugin } from './with-plugin.ts';

/** Gives the next call, from the commands that the skill has shown the model. */
type Step = (skill: { commands: string[]; planFile: string }) => ToolCall;

const command =
  (at: number): Step =>
  ({ commands }) => ({ name: 'Bash', input: { command: commands.at(at) } });
const fillIn = (change: (text: string) => string): Step[] => [
  ({ planFile }) => read(planFile),
  ({ planFile }) => write(planFile, change(readFileSync(planFile, 'utf8'))),
];

/** `agrees` stands for a user who allows the command that applies. */
async function follow(sandbox: Sandbox, skill: string, steps: Step[], { agrees = true } = {}) {
  const remaining = [...steps];
  const requests = await play(
    sandbox,
    { args: agrees ? ['--allowedTools', 'Bash(node * --yes)'] : [] },
    ({ texts }) => {
      const commands = matches(texts.join('\n'), /^ +(node ".*memfleet\.js" .*)$/gm);
      const planFile = sandbox.path(/--plan-out (\S+)/.exec(commands[0] ?? '')?.[1] ?? '.');
      return remaining.shift()?.({ commands, planFile }) ?? 'text';
    },
    `/memfleet:${skill}`,
  );
  return requests.at(-1)?.toolResults ?? [];
}

const failuresIn = (results: { isError: boolean; text: string }[]) =>
  results.filter(({ isError }) => isError).map(({ text }) => text);

describe.concurrent('/memfleet:slim', () => {
  const placing = (id: string, place: string) =>
    fillIn((text) => text.replace(new RegExp(`(#${id}",\\s+"place": ")[^"]+`, 'g'), `$1${place}`));

  const briefOf = (sandbox: Sandbox, name: string) =>
    readFileSync(sandbox.path(`.claude/agents/${name}.md`), 'utf8');

  it("applies the model's table", async () => {
    const sandbox = await withPlugin(createProjectDemo());
    const results = await follow(sandbox, 'slim', [
      command(0),
      ...placing('API reference', 'builder'),
      command(1),
      command(2),
    ]);
    expect(failuresIn(results)).toEqual([]);
    expect(['builder', 'scout'].map((name) => briefOf(sandbox, name).includes('GET /v2/parcels'))).toEqual([
      true,
      false,
    ]);
  });

  it("applies the model's wording of a pointer", async () => {
    const sandbox = await withPlugin(createProjectDemo());
    const results = await follow(sandbox, 'slim', [
      command(0),
      ...placing('API reference', 'demand'),
      command(1),
      ...fillIn((text) => text.replace('your task touches API reference', 'you add an endpoint')),
      command(1),
      command(2),
    ]);
    expect(failuresIn(results)).toEqual([]);
    expect(readFileSync(sandbox.path('CLAUDE.md'), 'utf8')).toMatch(
      /api-reference\.md.*Read it when you add an endpoint/,
    );
  });

  it('names the hard rules that a careless table would take away, before anything is written', async () => {
    const sandbox = await withPlugin(createProjectDemo());
    const results = await follow(sandbox, 'slim', [
      command(0),
      ...fillIn((text) => text.replace(/"place": "[^"]+"/g, '"place": "main"')),
      command(1),
    ]);
    expect(results.at(-1)?.text).toMatch(/may hold a hard rule.*CLAUDE\.md#Rules/);
    expect(briefOf(sandbox, 'builder')).not.toContain('omitClaudeMd');
  });

  it('cannot apply unless the user agrees', async () => {
    const sandbox = await withPlugin(createProjectDemo());
    const before = snapshot(sandbox.repo);
    const results = await follow(sandbox, 'slim', [command(0), command(1), command(2)], { agrees: false });
    expect(results.map(({ isError }) => isError)).toEqual([false, false, true]);
    expect(snapshot(sandbox.repo)).toEqual(before);
  });
});

it('/memfleet:tidy sets aside what the model drops, and deletes nothing', async () => {
  const sandbox = await withPlugin(
    createSandbox({
      'CLAUDE.md': '# Project\n',
      '$MEMORY/MEMORY.md': '- Retry an upload 3 times.\n- Retry an upload 5 times.\n',
    }),
  );
  const verdicts = fillIn((text) => text.replace('null\n', '"drop"\n').replace('null\n', '"keep"\n'));
  expect(
    failuresIn(await follow(sandbox, 'tidy', [command(0), ...verdicts, command(2), command(3)])),
  ).toEqual([]);
  expect(readFileSync(sandbox.path('$MEMORY/MEMORY.md'), 'utf8')).not.toContain('- Retry an upload 3');
  expect(readFileSync(sandbox.path('$MEMORY/set-aside.md'), 'utf8')).toContain('- Retry an upload 3');
});

it('/memfleet:tidy forgets what the model has noticed to be wrong', async () => {
  const sandbox = await withPlugin(
    createSandbox({
      'CLAUDE.md': '# Project\n',
      '$MEMORY/MEMORY.md': '- [Port](port.md)\n- Use tabs.\n',
      '$MEMORY/port.md': 'It is 80.\n',
    }),
  );
  const action = { do: 'forget', store: 'repo', memory: 'port.md', because: 'the code says 8080' };
  const actions = fillIn((text) => text.replace('"actions": []', `"actions": [${JSON.stringify(action)}]`));
  const results = await follow(sandbox, 'tidy', [command(0), command(1), ...actions, command(2), command(3)]);
  expect(failuresIn(results)).toEqual([]);
  expect(results[1]?.text).toContain('port.md');
  expect(readFileSync(sandbox.path('$MEMORY/MEMORY.md'), 'utf8')).toBe('- Use tabs.\n');
});

it('/memfleet:doctor shows the findings and the sizes, and mends once the user agrees', async () => {
  const sandbox = await withPlugin(
    createSandbox({
      'CLAUDE.md': '# Project\n',
      '.claude/settings.json': { outputStyle: 'Terse' },
      '.claude/output-styles/terse.md': 'Be terse.\n',
    }),
  );
  const settings = () => readFileSync(sandbox.path('.claude/settings.json'), 'utf8');
  const steps = [0, 1, 2, 3].map(command);
  const [findings, report] = await follow(sandbox, 'doctor', steps, { agrees: false });
  expect(findings?.text).toContain('style-misnamed');
  expect(report).toMatchObject({ isError: false, text: expect.stringContaining('Every spawn') });
  expect(settings()).toContain('Terse');
  await follow(sandbox, 'doctor', steps);
  expect(settings()).toContain('terse');
});

it.each(['doctor', 'slim', 'tidy'])(
  'a subagent cannot call /memfleet:%s, which is for the user',
  async (name) => {
    const sandbox = await withPlugin(createSandbox({ 'CLAUDE.md': '# Project\n' }));
    const { results, text } = await actAsSubagent(sandbox, {}, [
      { name: 'Skill', input: { skill: `memfleet:${name}` } },
    ]);
    expect(failuresIn(results)).toEqual([expect.stringContaining('disable-model-invocation')]);
    expect(text).not.toContain('memfleet.js');
  },
);

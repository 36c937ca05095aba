import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getTokenizer } from '@anthropic-ai/tokenizer';
import { pricesOf } from '@memfleet/model/claude-code';
import type { Bill, Report } from '@memfleet/report';
import { recorderVariables, startClient, startRecorder } from '@memfleet/report/probe';
import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { definition } from '../conformance/case.ts';
import { billedSession, countOf } from '../support/billed.ts';
import { BIN, json, run, succeed, variablesOf } from '../support/cli.ts';
import { CLIENT } from '../support/programs.ts';
import { HAS_SAMPLES, sampleFleet } from '../support/samples.ts';

const rows = (word: string) =>
  Array.from({ length: 300 }, (_, row) => `| ${word}_${row} | holds the ${word} of kind ${row} |\n`).join('');
const CLAUDE_MD = `# Shop\n\nNever push to main.\n\n## Tables\n\n${rows('table')}\n## Queues and "topics"\n\n${rows('queue')}`;
const PROJECT = { 'CLAUDE.md': CLAUDE_MD, '.claude/agents/w.md': definition('w', 'Works.') };

const billIn = async (sandbox: Sandbox): Promise<Bill> =>
  (await json(sandbox, ['report', '--usage'])).usage.bill;
const paidByW = ({ threads }: Bill) => threads.find(({ subagent }) => subagent === 'w')?.usd ?? 0;
const definitionIn = (sandbox: Sandbox) => readFileSync(sandbox.path('.claude/agents/w.md'), 'utf8');
const paste = (sandbox: Sandbox, command: string | null | undefined) =>
  run('sh', ['-c', `memfleet() { node "$0" "$@"; }; ${command} --yes`, BIN], {
    cwd: sandbox.repo,
    variables: variablesOf(sandbox),
  });
async function fiveSpawns(sandbox: Sandbox, options?: Parameters<typeof billedSession>[2]) {
  for (let count = 0; count < 5; count++) await billedSession(sandbox, ['w'], options);
}

it('predicts what briefs save, shows it on the receipt, and offers back a section that is fetched', async () => {
  const sandbox = createSandbox(PROJECT);
  await fiveSpawns(sandbox);
  const first = await billIn(sandbox);
  const sizes = (await json(sandbox, ['report'])) as Report;
  expect(sizes.fit).toEqual([
    {
      tokenizer: 'newer',
      requests: 10,
      factor: expect.closeTo(1.25, 2),
      error: expect.closeTo(0, 2),
      isApplied: true,
    },
  ]);
  expect((sizes.agents[0]?.blocks[0]?.tokens ?? 0) / countOf(CLAUDE_MD)).toBeCloseTo(1, 2);
  expect(first.receipt).toBeNull();

  // The same work again, once the advice has been taken.
  const advice = first.advice.find(({ command }) => command === 'memfleet slim');
  await paste(sandbox, advice?.command);
  await fiveSpawns(sandbox);
  const second = await billIn(sandbox);
  const saved = paidByW(first) - (paidByW(second) - paidByW(first));
  expect(Math.abs((advice?.saving.usd ?? 0) / saved - 1)).toBeLessThan(0.05);
  expect(second.advice.map(({ command }) => command)).not.toContain('memfleet slim');
  expect(second.receipt).toMatchObject({
    command: 'slim',
    subagents: [{ subagent: 'w', before: { spawns: 5 }, after: { spawns: 5 }, fetchingSpawns: 0 }],
  });
  // Five spawns wrote it as they inherited it, and one wrote its brief. The other requests read it.
  const tables = second.sections
    .find(({ section }) => section === 'Tables')
    ?.threads.find(({ subagent }) => subagent);
  const size = countOf(`## Tables\n\n${rows('table')}`);
  expect([tables?.written, tables?.read].map((charge) => (charge?.tokens ?? 0) / size)).toEqual([
    expect.closeTo(6, 1),
    expect.closeTo(14, 0),
  ]);

  for (const section of ['Tables', 'Queues and "topics"'])
    await paste(sandbox, second.advice.find(({ about }) => about?.section === section)?.command);
  expect(definitionIn(sandbox)).not.toMatch(/table_1|queue_1/);
  const offset = CLAUDE_MD.split('\n').indexOf('## Queues and "topics"');
  await fiveSpawns(sandbox, {
    call: { name: 'Read', input: { file_path: sandbox.path('CLAUDE.md'), offset, limit: 400 } },
  });
  const [row] = (await billIn(sandbox)).receipt?.subagents ?? [];
  expect(row).toMatchObject({
    before: { spawns: 5 },
    after: { spawns: 5 },
    fetchingSpawns: 5,
    fetched: [{ id: 'CLAUDE.md#Queues and "topics"', spawns: 5 }],
  });
  expect(await succeed(sandbox, ['report', '--usage'])).toContain(
    `Give it back with ${row?.fetched[0]?.command}`,
  );
  expect(row?.fetched[0]?.command).toBe(`memfleet slim --to '=CLAUDE.md#Queues and "topics"=+w'`);
  await paste(sandbox, row?.fetched[0]?.command);
  expect(definitionIn(sandbox)).toContain('queue_299');
  expect(definitionIn(sandbox)).not.toContain('table_299');
  expect((await billIn(sandbox)).advice.map(({ command }) => command).join()).not.toContain('Queues');
}, 300_000);

it('predicts what dropping a tool saves, whose definition is cached and whose listing is not', async () => {
  const sandbox = createSandbox({ ...PROJECT, 'CLAUDE.md': 'Hi.' });
  await fiveSpawns(sandbox);
  const first = await billIn(sandbox);
  const advice = first.advice.find(({ command }) => command === 'memfleet slim --drop w=agents');
  await paste(sandbox, advice?.command);
  await fiveSpawns(sandbox);
  const saved = 2 * paidByW(first) - paidByW(await billIn(sandbox));
  expect(Math.abs((advice?.saving.usd ?? 0) / saved - 1)).toBeLessThan(0.15);
}, 300_000);

it('advises slim by size only with a word on --usage, which leaves it out if it does not pay', async () => {
  const sandbox = createSandbox(PROJECT);
  // A lone spawn finds no brief in the cache.
  await billedSession(sandbox, ['w']);
  expect(await succeed(sandbox, ['report'])).toMatch(
    /memfleet slim stops .*\n.*`memfleet report --usage` tells whether they pay/,
  );
  expect(await succeed(sandbox, ['report', '--usage'])).not.toContain('memfleet slim stops');
  expect((await json(sandbox, ['report', '--usage'])).moves).toEqual([]);
});

it("has commands that act on the report's project, from anywhere", async () => {
  const [sandbox, elsewhere] = [createSandbox(PROJECT), createSandbox({})];
  const output = await succeed(elsewhere, ['report', sandbox.repo]);
  expect(output).toContain(`\`memfleet report --usage ${sandbox.repo}\``);
  await paste(elsewhere, /(memfleet slim .*?) stops/.exec(output)?.[1]);
  expect(definitionIn(sandbox)).toContain('queue_299');

  const ofDemo = await succeed(elsewhere, ['report', '--demo']);
  const command = /memfleet split --demo \S+/.exec(ofDemo)?.[0];
  expect(await paste(elsewhere, command)).toMatchObject({ code: 0 });
  expect(await succeed(elsewhere, ['report', ...(command?.split(' ').slice(2) ?? [])])).not.toContain(
    'sharing one memory index',
  );
});

it.each(['opus', 'sonnet', 'haiku', 'fable', 'claude-opus-4-6', 'claude-sonnet-4-5', 'claude-haiku-4-5'])(
  'prices %s as the client does',
  async (model) => {
    const sandbox = createSandbox({});
    const recorder = await startRecorder(
      () => 'text',
      () => ({
        input_tokens: 100,
        output_tokens: 300,
        cache_read_input_tokens: 20_000,
        cache_creation_input_tokens: 3_000,
        cache_creation: { ephemeral_5m_input_tokens: 1_000, ephemeral_1h_input_tokens: 2_000 },
      }),
    );
    const variables = { ...variablesOf(sandbox), ...recorderVariables(recorder.url) };
    const args = ['-p', 'Go on.', '--model', model];
    await startClient({ command: CLIENT, args, cwd: sandbox.repo, variables, timeoutMs: 45_000 }).exited;
    recorder.close();
    const dir = join(sandbox.path('$MEMORY'), '..');
    const transcript = readFileSync(
      join(dir, readdirSync(dir).find((name) => name.endsWith('.jsonl')) ?? ''),
      'utf8',
    );
    const { input, output, read, write, longWrite } = pricesOf(recorder.requests[0]?.model ?? '');
    expect(100 * input + 300 * output + 20_000 * read + 1_000 * write + 2_000 * longWrite).toBeCloseTo(
      Number(/"totalCostUSD":([^,]+)/.exec(transcript)?.[1]),
      8,
    );
  },
);

// The only tokenizer that Anthropic has published is Claude 2's. It stands in for one that memfleet has never seen.
it
  .skipIf(!HAS_SAMPLES)
  .each(['agentvibe', 'Codey-OS', 'FastSense', 'niotebook', 'relay', 'suwappubot', 'vramfit'])(
  "fits %s's CLAUDE.md to near a real tokenizer's count",
  async (name) => {
    const tokenizer = getTokenizer();
    const count = (text: string) => tokenizer.encode(text, 'all').length;
    // Without its imports, and without the sample's hooks.
    const text = readFileSync(sampleFleet(name).path('CLAUDE.md'), 'utf8')
      .replaceAll('@', '')
      .replace(/<!--[\s\S]*?-->/g, '');
    const sandbox = createSandbox({ ...PROJECT, 'CLAUDE.md': text });
    await billedSession(sandbox, ['w', 'general-purpose'], { count });
    const { fit, agents } = (await json(sandbox, ['report'])) as Report;
    expect(fit).toMatchObject([{ requests: 3, isApplied: true }]);
    expect(Math.abs((agents[0]?.blocks[0]?.tokens ?? 0) / count(text) - 1)).toBeLessThan(0.1);
    tokenizer.free();
  },
);

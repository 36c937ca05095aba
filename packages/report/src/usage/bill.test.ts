import { appendFileSync, readFileSync } from 'node:fs';
import { sumOf } from '@memfleet/base/files';
import { applyPlan } from '@memfleet/history';
import { projectKey } from '@memfleet/model/claude-code';
import { addSession, fleetIn } from '@memfleet/model/testing';
import { createSandbox, type Sandbox, type Tree } from '@memfleet/sandbox';
import { planSlim, type SlimOptions } from '@memfleet/slim';
import { describe, expect, it } from 'vitest';
import type { Bill } from './bill.ts';
import { addSpawn, cost, DAY_MS, loaded, reply, THOUSAND_TOKENS } from './testing.ts';
import type { UsageOptions } from './types.ts';
import { reportUsage } from './usage.ts';

const MINUTE_MS = 60_000;
const YESTERDAY = Date.now() - DAY_MS;
const W = { '.claude/agents/w.md': '---\nname: w\ndescription: Works.\ntools: Read\n---\nWork.\n' };

const billIn = (sandbox: Sandbox, options?: UsageOptions) =>
  reportUsage(fleetIn(sandbox), options).bill as Bill;
function billOf(lines: object[], tree: Tree = {}): Bill {
  const sandbox = createSandbox(tree);
  addSession(sandbox, '.', 's', lines);
  return billIn(sandbox);
}

async function slim(sandbox: Sandbox, options: SlimOptions, command = 'slim') {
  const fleet = fleetIn(sandbox);
  await applyPlan(planSlim(fleet, options), { stateDir: fleet.environment.stateDir, command });
}

describe('money', () => {
  it('is at the list prices of each request', () => {
    const { total } = billOf([
      reply(1e6, 1e6, { output: 1e6 }),
      reply(1e6, 0, { output: 0, longWrite: 1e6 }),
      reply(0, 1e6, { output: 0, model: 'claude-opus-5-6' }),
    ]);
    expect([total.written.usd, total.read.usd, total.output.usd]).toEqual([3.75 + 6, 0.3 + 0.2, 15]);
  });

  it("follows the client's own total, where its prices are others", () => {
    const { total, sections } = billOf([loaded(THOUSAND_TOKENS), reply(10_000, 0), cost(1, 10_000)]);
    expect(total.usd).toBe(1);
    expect(sections[0]?.usd).toBeCloseTo(0.1, 3);
  });

  it('is unknown for a model with no price, which still has shares', () => {
    const { total, threads, warnings } = billOf([reply(1_000, 0, { model: 'glm-5' })]);
    expect([total.usd, threads[0]?.usd, threads[0]?.share]).toEqual([null, null, 1]);
    expect(warnings.join()).toContain('No price is known for glm-5');
  });

  it("puts a compaction on its own day, so that the days sum to the client's total", () => {
    const timestamp = new Date(Date.now() - 2 * DAY_MS).toISOString();
    const { days, total, threads } = billOf([
      reply(1_000, 0, { daysAgo: 4, output: 0 }),
      { type: 'system', subtype: 'compact_boundary', timestamp },
      reply(1_000, 0),
      cost(0.375015, 100_000),
    ]);
    expect(days.map(({ written }) => written.tokens)).toEqual([1_000, 98_000, 1_000]);
    expect(days[1]).toMatchObject({ day: timestamp.slice(0, 10), usd: 0.3675 });
    expect(sumOf(days, ({ usd }) => usd ?? 0)).toBeCloseTo(0.375015, 8);
    expect([total.usd, threads[0]?.kind]).toEqual([0.375015, 'other']);
  });

  it('says that it lacks a compaction which the client has not counted yet', () => {
    expect(billOf([reply(10, 0), { type: 'system', subtype: 'compact_boundary' }]).warnings.join()).toContain(
      'lacks 1 compaction',
    );
  });

  it('has a day for a reply with no time', () => {
    expect(billOf([{ ...reply(10, 0), timestamp: 'soon' }]).days).toMatchObject([
      { written: { tokens: 10 } },
    ]);
  });
});

it('skips damaged lines, counts them, and loses no other', () => {
  const sandbox = createSandbox({});
  const content = [{ type: 'text', text: 'é '.repeat(2_000) }];
  const line = (write: number) => JSON.stringify({ parentUuid: 'p', ...reply(write, 0, { content }) });
  const given = JSON.stringify({ parentUuid: 'p', ...loaded(THOUSAND_TOKENS.repeat(2)) });
  addSession(sandbox, '.', 's');
  const damaged = [
    line(1).slice(0, 3_000) + line(2),
    given.slice(0, -3) + line(4),
    '\0\0\0',
    line(8).slice(0, -30),
  ];
  appendFileSync(
    sandbox.path(`$SESSIONS/${projectKey(sandbox.repo)}/s.jsonl`),
    [given, line(100), ...damaged, line(200), line(16).slice(0, 50)].join('\n'),
  );
  const { bill, transcripts } = reportUsage(fleetIn(sandbox));
  expect([bill?.total.written.tokens, transcripts.skippedLines]).toEqual([300, 5]);
  expect(bill?.warnings).toContain('5 damaged lines of the transcripts could not be read.');
});

it.each([
  ['read, if the cache had the system prompt', 9_000, { written: 0, read: 1_000 }],
  ['written, if the cache had only the tools', 8_000, { written: 1_000, read: 0 }],
])("has a definition's text %s", (_, cached, { written, read }) => {
  const sandbox = createSandbox(W);
  const attached = (attachment: object, chars = 0) => ({
    attachment,
    type: 'attachment',
    rendered: [{ content: 'x'.repeat(chars) }],
  });
  addSpawn(sandbox, YESTERDAY, [
    attached({ type: 'environment' }, 12_600),
    attached({ type: 'prompt_snapshot', systemPrompt: [THOUSAND_TOKENS] }),
    reply(12_000 - cached, cached),
  ]);
  expect(billIn(sandbox).sections).toMatchObject([
    {
      channel: 'agent-prompt',
      threads: [{ subagent: 'w', written: { tokens: written }, read: { tokens: read } }],
    },
  ]);
});

describe('advice', () => {
  const TEXT = `# Shop\n\nNever push to main.\n\n${THOUSAND_TOKENS.repeat(20)}\n`;
  function adviceAfter(gapMinutes: number, { requests = 1, output = 1, longWrite = 0 } = {}) {
    const sandbox = createSandbox({ ...W, 'CLAUDE.md': TEXT });
    for (let index = 0; index < 5; index++)
      addSpawn(sandbox, YESTERDAY + index * gapMinutes * MINUTE_MS, [
        loaded(TEXT, 'Project', sandbox.path('CLAUDE.md')),
        reply(30_000, 0, { output, longWrite }),
        ...Array.from({ length: requests - 1 }, () => reply(0, 30_000)),
      ]);
    return billIn(sandbox).advice;
  }
  const briefsAfter = (...given: Parameters<typeof adviceAfter>) =>
    adviceAfter(...given).find(({ command }) => command === 'memfleet slim')?.saving;

  it('has briefs save a write for each spawn that follows another within the life of the cache', () => {
    // Four spawns read 20,000 tokens in place of writing them. The brief's own words cost a little.
    expect(briefsAfter(4)?.usd).toBeCloseTo((4 * 20_000 * (3.75 - 0.3)) / 1e6, 1.5);
    expect(briefsAfter(30, { longWrite: 30_000 })?.usd).toBeCloseTo((4 * 20_000 * (6 - 0.3)) / 1e6, 1.5);
  });

  it.each([
    ['far apart', 6],
    ['all at once', 0],
  ])('has no briefs for spawns that come %s', (_, gap) => {
    expect(briefsAfter(gap)).toBeUndefined();
  });

  it('puts a shorter text before briefs once spawns are long', () => {
    const commandsFor = (requests: number) => adviceAfter(4, { requests }).map(({ command }) => command);
    expect([commandsFor(1), commandsFor(60)]).toEqual([
      ['memfleet slim', null],
      [null, 'memfleet slim'],
    ]);
  });

  it('leaves out what is too small to matter', () => {
    expect(adviceAfter(4, { output: 1e6 })).toEqual([]);
  });

  it('never takes a hard rule from a subagent', () => {
    const text = `# Shop\n\n## Rules\n\nNever push to main.\n${THOUSAND_TOKENS.repeat(9)}\n\n## Notes\n\n${THOUSAND_TOKENS.repeat(8)}\n`;
    const sandbox = createSandbox({ ...W, 'CLAUDE.md': text });
    addSpawn(sandbox, YESTERDAY, [loaded(text, 'Project', sandbox.path('CLAUDE.md')), reply(30_000, 0)]);
    expect(billIn(sandbox).advice.map(({ about, command }) => [about?.section, command])).toEqual([
      ['Notes', 'memfleet slim --to CLAUDE.md#Notes=main'],
      ['Rules', null],
    ]);
  });

  it('saves no more than a text cost, where the API counted fewer tokens than the estimate', () => {
    const text = `# Shop\n\n## Notes\n\n${THOUSAND_TOKENS.repeat(20)}\n`;
    const sandbox = createSandbox({ ...W, 'CLAUDE.md': text });
    for (let index = 0; index < 5; index++)
      addSpawn(sandbox, YESTERDAY + index * MINUTE_MS, [
        loaded(text, 'Project', sandbox.path('CLAUDE.md')),
        reply(12_000, 0, { output: 0 }),
      ]);
    expect(billIn(sandbox).advice.map(({ command, saving }) => [command, saving.share])).toEqual([
      ['memfleet slim --to CLAUDE.md#Notes=main', expect.closeTo(1, 2)],
      // Four spawns in five read the brief, at 8% of the price of a write.
      ['memfleet slim', expect.closeTo(0.8 * 0.92, 1.5)],
    ]);
  });

  it('is for the text as it is today', () => {
    const savingWith = (today: string) => {
      const sandbox = createSandbox({ 'CLAUDE.md': today });
      addSession(sandbox, '.', 's', [
        loaded(THOUSAND_TOKENS.repeat(4), 'Project', sandbox.path('CLAUDE.md')),
        reply(10_000, 0, { output: 0 }),
      ]);
      return billIn(sandbox).advice.map(({ saving }) => saving.share);
    };
    expect([4, 1, 0].map((count) => savingWith(THOUSAND_TOKENS.repeat(count)))).toEqual([[0.2], [0.05], []]);
  });

  describe('after a change', () => {
    const textWith = (thousands: number) =>
      `# Shop\n\nNever push to main.\n\n## Notes\n\n${THOUSAND_TOKENS.repeat(thousands)}\n`;
    const TO_MAIN = 'memfleet slim --to CLAUDE.md#Notes=main';
    /** Five spawns, four minutes apart, that each inherited 20,000 tokens of notes. */
    function used(output = 1) {
      const sandbox = createSandbox({ ...W, 'CLAUDE.md': textWith(20) });
      for (let index = 0; index < 5; index++)
        addSpawn(sandbox, YESTERDAY + index * 4 * MINUTE_MS, [
          loaded(textWith(20), 'Project', sandbox.path('CLAUDE.md')),
          reply(30_000, 0, { output }),
        ]);
      return sandbox;
    }
    const savingOf = (sandbox: Sandbox, command: string) =>
      billIn(sandbox).advice.find((one) => one.command === command)?.saving.usd;

    it('does not save again what the briefs have saved', async () => {
      const sandbox = used();
      expect(savingOf(sandbox, TO_MAIN)).toBeCloseTo((5 * 20_000 * 3.75) / 1e6, 2);
      await slim(sandbox, {});
      // In a brief, one spawn writes the section and four read it.
      expect(savingOf(sandbox, TO_MAIN)).toBeCloseTo((20_000 * (3.75 + 4 * 0.3)) / 1e6, 3);
    });

    it("goes by the API's count where a spawn had its brief, and never found it in the cache", async () => {
      const sandbox = createSandbox({ ...W, 'CLAUDE.md': textWith(20) });
      await slim(sandbox, {});
      const systemPrompt = [readFileSync(sandbox.path('.claude/agents/w.md'), 'utf8')];
      for (let index = 0; index < 5; index++)
        addSpawn(sandbox, YESTERDAY + index * MINUTE_MS, [
          { type: 'attachment', attachment: { type: 'prompt_snapshot', systemPrompt } },
          reply(30_000, 0),
        ]);
      expect(savingOf(sandbox, TO_MAIN)).toBeCloseTo((5 * 20_000 * 3.75) / 1e6, 2);
    });

    it('leaves out what the briefs have made too small to matter', async () => {
      const sandbox = used(200_000);
      expect(savingOf(sandbox, TO_MAIN)).toBeDefined();
      await slim(sandbox, {});
      expect(billIn(sandbox).advice).toEqual([]);
    });

    it.each([10, 40])('prices briefs for a file that now has %i,000 tokens', (thousands) => {
      const sandbox = used();
      sandbox.write({ 'CLAUDE.md': textWith(thousands) });
      expect(savingOf(sandbox, 'memfleet slim')).toBeCloseTo((4 * thousands * (3.75 - 0.3)) / 1e3, 1.5);
    });

    it('prices the move of an index that has been cut since', () => {
      const indexOf = (thousands: number) => `${THOUSAND_TOKENS}\n`.repeat(thousands);
      const sandbox = createSandbox({ ...W, 'CLAUDE.md': 'Hi.', '$MEMORY/MEMORY.md': indexOf(5) });
      addSpawn(sandbox, YESTERDAY, [
        loaded(indexOf(15), 'AutoMem', sandbox.path('$MEMORY/MEMORY.md')),
        reply(30_000, 0),
      ]);
      expect(savingOf(sandbox, 'memfleet split --main-only')).toBeCloseTo((5_000 * 3.75) / 1e6, 3);
    });
  });

  it('names a heavy file whose sections are all light', () => {
    const text = Array.from({ length: 50 }, (_, index) => `## Part ${index}\n${THOUSAND_TOKENS}\n`).join('');
    const sandbox = createSandbox({ 'CLAUDE.md': text });
    addSession(sandbox, '.', 's', [loaded(text, 'Project', sandbox.path('CLAUDE.md')), reply(100_000, 0)]);
    expect(billIn(sandbox).advice).toMatchObject([
      { command: null, about: { path: sandbox.path('CLAUDE.md'), section: null } },
    ]);
  });

  it('offers to drop what a subagent never uses', () => {
    const sandbox = createSandbox({
      '.claude/agents/w.md': '---\nname: w\ndescription: Works.\nmemory: project\n---\nWork.\n',
    });
    for (let index = 0; index < 5; index++) addSpawn(sandbox, YESTERDAY, [reply(30_000, 0)]);
    const drop = billIn(sandbox).advice.find(({ command }) => command === 'memfleet slim --drop w=memory');
    // About 13,000 chars are 3,000 tokens, of the 30,000 that each spawn wrote.
    expect(drop?.saving.share).toBeCloseTo(0.1, 1.5);
  });
});

describe('a receipt', () => {
  function rowFor(before: number[], after: number[], model?: string) {
    const sandbox = createSandbox(W);
    for (const write of before)
      addSpawn(sandbox, YESTERDAY - DAY_MS, [reply(write, 10_000 - write, { model })]);
    for (const write of after) addSpawn(sandbox, YESTERDAY, [reply(write, 10_000 - write)]);
    return billIn(sandbox, { changed: new Date(YESTERDAY - MINUTE_MS) }).receipt?.subagents[0];
  }
  const [HIGH, LOW] = [
    [8_000, 8_100, 7_900, 8_000, 8_000],
    [900, 1_100, 1_000, 1_000, 1_000],
  ] as [number[], number[]];

  it('has the mean start on each side', () => {
    expect(rowFor(HIGH, LOW)).toMatchObject({
      before: { spawns: 5, written: 8_000, read: 2_000, usd: 0.0306 },
      after: { spawns: 5, written: 1_000, read: 9_000, usd: 0.00645 },
      verdict: 'cheaper',
      fetchingSpawns: null,
    });
  });

  it.each([
    ['dearer', LOW, HIGH, undefined],
    ['unclear', HIGH, [1_000, 9_000, 9_000, 9_000, 9_000], undefined],
    ['too-few', HIGH, LOW.slice(1), undefined],
    ['too-few', HIGH, LOW, 'claude-opus-5-6'],
  ])('says %s', (verdict, before, after, model) => {
    expect(rowFor(before, after, model)?.verdict).toBe(verdict);
  });

  const PART = Array.from({ length: 9 }, (_, line) => `Die Größe Nummer ${line} ist bekannt.`);
  const FILE = `# Shop\n\n${THOUSAND_TOKENS.repeat(9)}\n\n## Größen\n\n${PART.join('\n')}\n`;
  const called = (name: string, input: object, content: string) => [
    reply(10, 0, {
      content: [
        { type: 'text', text: ' '.repeat(2_000) },
        { type: 'tool_use', id: 'toolu_1', name, input },
      ],
    }),
    { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 'toolu_1', content }] } },
  ];

  it.each([
    [3, 'Bash', { command: 'sed -n 5,20p größen.md' }, PART.join('\n')],
    [3, 'Read', { file_path: '/r/größen.md' }, PART.map((line, index) => `${index}\t${line}`).join('\n')],
    [0, 'Read', { file_path: '/r/größen.md', limit: 2 }, '1\t# Shop'],
    [0, 'Grep', { path: 'größen.md', pattern: '3' }, PART[3] as string],
  ])('counts %i fetches by %s', async (count, name, input, result) => {
    const sandbox = createSandbox({
      ...W,
      'CLAUDE.md': '@.claude/rules/größen.md',
      '.claude/rules/größen.md': FILE,
    });
    await slim(sandbox, { to: { Größen: 'main' } });
    for (let index = 0; index < 3; index++) addSpawn(sandbox, Date.now() + 1, called(name, input, result));
    const row = billIn(sandbox).receipt?.subagents[0];
    expect([row?.fetchingSpawns, row?.fetched.filter(({ command }) => command).length]).toEqual([
      count,
      Math.sign(count),
    ]);

    // Now it is rare.
    for (let index = 0; index < 7; index++) addSpawn(sandbox, Date.now() + 1, [reply(10, 0)]);
    expect(billIn(sandbox).receipt?.subagents[0]?.fetched.filter(({ command }) => command)).toEqual([]);
  });

  it("is for the user's change, and not for what came by itself since", async () => {
    const sandbox = createSandbox({ ...W, 'CLAUDE.md': FILE });
    addSpawn(sandbox, YESTERDAY, [reply(10, 0)]);
    await slim(sandbox, {});
    await slim(sandbox, { to: { Größen: 'main' } });
    await slim(sandbox, { to: { Größen: 'keep' } }, 'renewal of briefs');
    await slim(sandbox, { to: { Größen: 'main' } }, 'memory pin');
    expect(billIn(sandbox).receipt).toMatchObject({
      command: 'slim',
      subagents: [{ before: { spawns: 1 }, after: null }],
    });
  });
});

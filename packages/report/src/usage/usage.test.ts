import { addSession, addSpawns, fleetIn } from '@memfleet/model/testing';
import { createSandbox, type Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { cost, loaded, reply, THOUSAND_TOKENS } from './testing.ts';
import type { AgentUsage } from './types.ts';
import { reportUsage } from './usage.ts';

function usageOf(lines: object[], tree: Tree = {}): AgentUsage {
  const sandbox = createSandbox(tree);
  addSession(sandbox, '.', 's', lines);
  return reportUsage(fleetIn(sandbox)).agents[0] as AgentUsage;
}

it('counts a reply of several lines once, with its last output', () => {
  const { measured } = usageOf([
    reply(100, 0, { id: 'a' }),
    reply(100, 0, { id: 'a', output: 50 }),
    reply(0, 0, { output: 0 }),
  ]);
  expect(measured.main).toEqual({
    requests: 1,
    tokens: { input: 0, cacheWrite: 100, cacheRead: 0, output: 50 },
  });
});

it('has a block written once, then read, and written again when the cache has lapsed', () => {
  const { estimated } = usageOf([
    loaded(THOUSAND_TOKENS),
    reply(2_000, 3_000),
    reply(10, 5_000),
    reply(10, 5_010),
    reply(5_030, 0),
  ]);
  expect(estimated.blocks).toMatchObject([{ tokens: 4_000, written: 2_000, read: 2_000, inSubagents: 0 }]);
  expect(estimated.rest).toBe(20_060 - 4_000);
});

it('never gives the blocks more than was measured', () => {
  expect(usageOf([loaded(THOUSAND_TOKENS), reply(100, 0)]).estimated).toMatchObject({
    blocks: [{ tokens: 100 }],
    rest: 0,
  });
});

it('stops charging a block that a compaction dropped', () => {
  const compacted = { type: 'system', subtype: 'compact_boundary' };
  expect(
    usageOf([loaded(THOUSAND_TOKENS), reply(5_000, 0), compacted, reply(5_000, 0)]).estimated.blocks[0]
      ?.tokens,
  ).toBe(1_000);
});

it('splits instructions at their headings, but not at one in a fence, and never an index', () => {
  const text = '# A\r\n\r\nOne.\r\n\r\n```sh\r\n# no\r\n```\r\n\r\n## B\r\n\r\n### C\r\n\r\nTwo.';
  const { blocks } = usageOf([
    loaded(text),
    loaded(text, 'AutoMem', '/m/MEMORY.md'),
    reply(5_000, 0),
  ]).estimated;
  expect(blocks.map(({ channel, section }) => `${channel} ${section}`).sort()).toEqual([
    'auto-memory null',
    'claude-md A',
    'claude-md B',
  ]);
});

it('leaves out requests before the period, and the money of a session that has some', () => {
  const { measured, estimated } = usageOf([
    loaded(THOUSAND_TOKENS),
    reply(5_000, 0, { daysAgo: 40 }),
    reply(10, 5_000),
    cost(2, 5_010),
  ]);
  expect(measured).toMatchObject({ tokens: { cacheWrite: 10, cacheRead: 5_000 }, cost: null });
  expect(estimated.blocks).toMatchObject([{ written: 0, read: 1_000 }]);
});

it('shows money only where the client knew the price', () => {
  expect(usageOf([reply(10, 0)]).measured.cost).toBeNull();
  expect(usageOf([reply(10, 0), cost(1, 10, { hasUnknownModelCost: true })]).measured.cost).toBeNull();
  expect(usageOf([reply(10, 0), cost(1, 10), cost(1.5, 14)]).measured).toMatchObject({
    cost: { usd: 1.5, sessions: 1 },
    other: { cacheWrite: 4 },
  });
});

it("takes today's files where a transcript does not say what was loaded, and says so", () => {
  const sandbox = createSandbox({ 'CLAUDE.md': THOUSAND_TOKENS });
  addSpawns(sandbox, 'general-purpose', 1, [reply(5_000, 0)]);
  addSpawns(sandbox, 'Explore', 1, [reply(5_000, 0)]);
  expect(reportUsage(fleetIn(sandbox)).agents[0]?.estimated).toMatchObject({
    blocks: [{ path: sandbox.path('CLAUDE.md'), tokens: 1_000, inSubagents: 1_000 }],
    assumedThreads: 2,
  });
});

it('reads on past lines of any shape', () => {
  const odd = [null, 1, 'x', [], { files: 3 }, { usage: { input_tokens: -1, output_tokens: '9' } }].flatMap(
    (value) => [
      { type: 'assistant', message: value, usage: value },
      { type: 'cost-state', modelUsage: value },
      ...['instructions', 'skill_listing', 'prompt_snapshot', 'hook_success', 'agent_listing_delta'].map(
        (type) => ({
          type: 'attachment',
          attachment: {
            type,
            files: value,
            content: value,
            systemPrompt: value,
            tools: value,
            addedLines: value,
          },
        }),
      ),
    ],
  );
  expect(usageOf([...odd, reply(10, 0)]).measured.tokens).toEqual({
    input: 0,
    cacheWrite: 10,
    cacheRead: 0,
    output: 1,
  });
});

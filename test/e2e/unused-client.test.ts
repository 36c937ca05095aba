import { sumOf } from '@memfleet/base/files';
import { applyPlan } from '@memfleet/history';
import { fleetIn } from '@memfleet/model/testing';
import type { ToolCall } from '@memfleet/report/probe';
import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import { planSlim } from '@memfleet/slim';
import { expect, it } from 'vitest';
import { play, read, requestsOf, write } from '../support/client.ts';

const TASK = 'Check the change.';
/** A server with enough tools to be worth an offer. */
const SERVER = `
const tools = Array.from({ length: 30 }, (_, index) => ({
  name: 'look_up_record_' + index, description: 'Looks up a record. '.repeat(10), inputSchema: { type: 'object' },
}));
const initialize = {
  protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name: 'crm', version: '1' },
  instructions: 'Mind the quota. '.repeat(100),
};
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method } = JSON.parse(line);
  const result = { initialize, 'tools/list': { tools } }[method] ?? {};
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
});`;

const project = (fields: string) =>
  createSandbox({
    '.claude/agents/w.md': `---\nname: w\ndescription: Works.\nmemory: project\n${fields}\n---\nWork.\n`,
    '.claude/skills/ship/SKILL.md': `---\ndescription: ${'Cuts a release. '.repeat(60)}\n---\nTag it.\n`,
    '.mcp.json': { mcpServers: { 'my crm': { command: 'node', args: ['server.cjs'] } } },
    'server.cjs': SERVER,
  });

/** Has the client write the transcripts of five spawns, which make these calls between them. */
async function spawnFive(sandbox: Sandbox, calls: ToolCall[]) {
  const spawn = { name: 'Agent', input: { description: 'Check', prompt: TASK, subagent_type: 'w' } };
  let left = 5;
  await play(sandbox, {}, ({ texts }) => {
    if (texts.some((text) => text.trim().endsWith(TASK))) return calls.shift() ?? 'text';
    return left-- > 0 ? spawn : 'text';
  });
}

async function spawnOf(sandbox: Sandbox) {
  const { texts = [], toolTexts = [], tools = [] } = (await requestsOf(sandbox, {}, 'w')).subagent ?? {};
  return { chars: sumOf([...texts, ...toolTexts], ({ length }) => length), tools };
}

it.concurrent.each([
  ['every tool', ''],
  ['a list of tools', 'tools: Grep, Skill, Agent, mcp__my_crm'],
  ['an older model', 'model: claude-sonnet-4-5\ntools:\n  - Read\n  - Skill\n  - Task\n  - mcp__my_crm__*'],
])('spares a subagent with %s what it claims', async (_, fields) => {
  const sandbox = project(fields);
  await spawnFive(sandbox, [read(sandbox.path('server.cjs'))]);
  const offers = planSlim(fleetIn(sandbox)).unused;
  expect(offers.map(({ part }) => part).sort()).toEqual(['agents', 'mcp:my_crm', 'memory', 'skills']);
  let before = await spawnOf(sandbox);
  for (const offer of offers) {
    const fleet = fleetIn(sandbox);
    await applyPlan(planSlim(fleet, { drop: [offer] }), {
      stateDir: fleet.environment.stateDir,
      command: 'slim',
    });
    const after = await spawnOf(sandbox);
    const spared = before.chars - after.chars;
    // The client's own words around a listing go too, and are not claimed.
    expect(offer.chars, offer.part).toBeLessThanOrEqual(spared);
    expect(offer.chars, offer.part).toBeGreaterThan(0.95 * spared);
    before = after;
  }
  expect(before.tools).toContain('Read');
  expect(planSlim(fleetIn(sandbox)).unused).toEqual([]);
});

it.concurrent('offers nothing that one spawn of five has used', async () => {
  const sandbox = project('');
  await spawnFive(sandbox, [
    { name: 'Skill', input: { skill: 'ship' } },
    { name: 'mcp__my_crm__look_up_record_1', input: {} },
    write(sandbox.path('.claude/agent-memory/w/MEMORY.md'), ''),
  ]);
  expect(planSlim(fleetIn(sandbox)).unused).toMatchObject([
    { part: 'agents', evidence: 'no call in 5 spawns over 1 day' },
  ]);
});

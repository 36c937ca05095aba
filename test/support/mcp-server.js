// A tiny MCP server. Its texts carry the mark that it is started with.
import { createInterface } from 'node:readline';

const [mark = '', padding = '0'] = process.argv.slice(2);
const inputSchema = { type: 'object' };
const results = {
  initialize: {
    protocolVersion: '2025-06-18',
    capabilities: { tools: {} },
    serverInfo: { name: mark, version: '1' },
    instructions: `MK-${mark}says ${'x'.repeat(Number(padding))} MK-${mark}end`,
  },
  'tools/list': {
    tools: [
      { name: 'later', description: `MK-${mark}deferred`, inputSchema },
      { name: 'now', description: `MK-${mark}tool`, inputSchema, _meta: { 'anthropic/alwaysLoad': true } },
    ],
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  const result = Object.entries(results).find(([name]) => name === method)?.[1] ?? {};
  if (id !== undefined) process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, result })}\n`);
}

import { type FileView, recordOf, scalarText, textsOf } from '@memfleet/base/files';
import { scanRecords } from './records.ts';

/** What one MCP server added to a session. */
export interface McpText {
  /** With the heading that the client gives them. Empty for a server that has none. */
  instructions: string;
  /** A tool without a schema is deferred: the model sees only its name until it asks for more. */
  tools: { name: string; schema?: string }[];
}

/** A server's name as it is spelled inside its tools' names. */
export const mcpKey = (server: string): string => server.replace(/[^\w-]/g, '_');

export const serverOfTool = (tool: string): string | undefined => /^mcp__(.+?)__/.exec(tool)?.[1];

/** By `mcpKey`. Undefined for a transcript that does not record the session's tools. */
export function mcpTextIn(files: FileView, transcript: string): Map<string, McpText> | undefined {
  const instructions = new Map<string, string>();
  const tools = new Map<string, string | undefined>();
  let isRecorded = false;
  for (const record of scanRecords(files, transcript, {
    containing: ['mcp_instructions_delta', 'deferred_tools_delta', 'prompt_snapshot'],
  })) {
    const { type, addedNames, addedBlocks, tools: upFront } = recordOf(record.attachment);
    if (type === 'mcp_instructions_delta') {
      for (const [index, name] of textsOf(addedNames).entries())
        instructions.set(mcpKey(name), textsOf(addedBlocks)[index] ?? '');
    } else if (type === 'deferred_tools_delta') {
      for (const name of textsOf(addedNames)) tools.set(name, undefined);
    } else if (type === 'prompt_snapshot' && Array.isArray(upFront)) {
      for (const { name, schema } of upFront.map(recordOf))
        if (!tools.has(scalarText(name))) tools.set(scalarText(name), JSON.stringify(schema));
    } else continue;
    isRecorded = true;
  }
  const servers = new Map(
    [...instructions].map(([key, text]): [string, McpText] => [key, { instructions: text, tools: [] }]),
  );
  for (const [name, schema] of tools) {
    const key = serverOfTool(name);
    if (key === undefined) continue;
    if (!servers.has(key)) servers.set(key, { instructions: '', tools: [] });
    servers.get(key)?.tools.push({ name, schema });
  }
  return isRecorded ? servers : undefined;
}

/** The shortest transcript from which `mcpTextIn` reads these back. */
export function asTranscript(servers: Map<string, McpText>): string {
  const tools = [...servers.values()].flatMap((server) => server.tools);
  const attachments = [
    {
      type: 'mcp_instructions_delta',
      addedNames: [...servers.keys()],
      addedBlocks: [...servers.values()].map(({ instructions }) => instructions),
    },
    { type: 'deferred_tools_delta', addedNames: tools.flatMap(({ name, schema }) => (schema ? [] : name)) },
    {
      type: 'prompt_snapshot',
      tools: tools.flatMap(({ name, schema }) => (schema ? { name, schema: JSON.parse(schema) } : [])),
    },
  ];
  return attachments.map((attachment) => `${JSON.stringify({ type: 'attachment', attachment })}\n`).join('');
}

import { fingerprint, memoizeWeakly, pathIn, recordOf } from '@memfleet/base/files';
import type { Block } from '../blocks/block.ts';
import type { ChannelDescriptor } from '../blocks/descriptor.ts';
import { isMain, type Thread } from '../blocks/thread.ts';
import { MCP_INSTRUCTIONS_CAP } from '../claude-code/index.ts';
import type { AgentContext } from '../context/context.ts';
import type { Agent, Workspace } from '../fleet/types.ts';
import { lastMcpText, type McpText, mcpKey } from '../transcripts/index.ts';

const UNKNOWN = 'an MCP server must run to be sized, which `memfleet probe --mcp` does';
const CUT_MARK = '… [truncated]';

/** Where `probe --mcp` saves the servers' instructions and tools, in the format of a transcript. */
export const probedMcpFile = ({ environment }: Workspace, { dir, configDir, settingsFile }: Agent): string =>
  pathIn(environment.stateDir, 'mcp', `${fingerprint([dir, configDir, settingsFile].join('\0'))}.jsonl`);

interface Server extends Pick<Block, 'path' | 'plugin'> {
  name: string;
  recorded: McpText | undefined;
}

/** A session may also have had servers that no file declares, such as those that a script passes. */
const serversOf = memoizeWeakly(({ fleet, agent, mcpServers }: AgentContext): Server[] => {
  const last = agent.bare ? undefined : lastMcpText(fleet, agent, probedMcpFile(fleet, agent));
  const declared = new Set(mcpServers.map(({ name }) => mcpKey(name)));
  return [
    ...mcpServers
      .filter(({ isOff }) => !isOff)
      .map(({ name, path, plugin }) => ({ name, path, plugin, recorded: last?.servers.get(mcpKey(name)) })),
    ...[...(last?.servers ?? [])].flatMap(([name, recorded]) =>
      last && !declared.has(name) ? { name, path: last.file, recorded } : [],
    ),
  ];
});

/** The servers that this subagent's definition declares. */
const ownServersOf = (thread: Thread): Server[] =>
  [(!isMain(thread) && thread.definition?.fields.mcpServers) || []]
    .flat()
    .flatMap((entry) => Object.keys(recordOf(entry)))
    .map((name) => ({ name, path: thread.definition?.path ?? '', recorded: undefined }));

const fromServers = {
  holds: 'mcp',
  arrivesAs: 'server',
  paid: 'session',
  cached: true,
  inherited: true,
  isLive: true,
  isRecent: true,
  reaches: () => true,
} satisfies Partial<ChannelDescriptor>;

export const mcpInstructions: ChannelDescriptor = {
  ...fromServers,
  label: 'MCP instructions',
  ofThread: (context, thread) =>
    [...serversOf(context), ...ownServersOf(thread)].flatMap(({ recorded, ...server }): Block[] => {
      const text = recorded?.instructions;
      const note = text?.endsWith(CUT_MARK) ? 'its instructions are over the cap, and are cut' : undefined;
      return text === ''
        ? []
        : [{ ...server, channel: 'mcp-instructions', text, loaded: text, note: recorded ? note : UNKNOWN }];
    }),
  capOf: ({ text }) => ({
    limit: MCP_INSTRUCTIONS_CAP,
    unit: 'chars',
    used: text?.replace(/^.*\n/, '').length ?? null,
  }),
};

export const mcpTools: ChannelDescriptor = {
  ...fromServers,
  label: 'MCP tools',
  ofThread: (context, thread) =>
    [...serversOf(context), ...ownServersOf(thread)].flatMap(({ recorded, ...server }): Block[] => {
      const isNamedInDefinition = thread.definition?.tools.allowed?.some((rule) =>
        `${rule}__`.startsWith(`mcp__${mcpKey(server.name)}__`),
      );
      const tools = recorded?.tools.filter(({ name }) => thread.hasTool(name));
      const hasAnyTool = tools
        ? tools.length > 0
        : isNamedInDefinition || thread.hasTool(`mcp__${mcpKey(server.name)}__`);
      if (!hasAnyTool) return [];
      // A tool that a definition names arrives with its schema, but the main thread's transcript may have only its
      // name.
      const isKnown = tools?.every(({ schema }) => schema || !isNamedInDefinition);
      const text = isKnown ? tools?.map(({ name, schema }) => schema ?? name).join('\n') : undefined;
      return [{ ...server, channel: 'mcp-tools', text, loaded: text }];
    }),
};

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type AgentContext, type McpServer, probedMcpFile, withPluginRoot } from '@memfleet/model';
import { asTranscript, type McpText } from '@memfleet/model/transcripts';

/** The enabled servers that are local programs. A probe never calls a URL. */
export const startableServersOf = ({ mcpServers }: AgentContext): McpServer[] =>
  mcpServers.filter(({ isOff, config }) => !isOff && typeof config.command === 'string' && !config.url);

/** For `--mcp-config`. */
export function mcpConfigOf(context: AgentContext): string {
  const servers = startableServersOf(context).map(({ name, config, plugin }) => {
    const env = { ...(config.env as object), ...(plugin && { CLAUDE_PLUGIN_ROOT: plugin.dir }) };
    const filled = JSON.stringify({ ...config, env }, (_, value) =>
      typeof value === 'string' ? withPluginRoot(value, plugin) : value,
    );
    return [name, JSON.parse(filled)];
  });
  return JSON.stringify({ mcpServers: Object.fromEntries(servers) });
}

/** Saves the servers' text, so that later reports know its size. */
export function keepMcpText({ fleet, agent }: AgentContext, servers: Map<string, McpText>): void {
  const file = probedMcpFile(fleet, agent);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, asTranscript(servers), { mode: 0o600 });
}

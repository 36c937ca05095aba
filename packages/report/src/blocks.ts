import {
  type AgentContext,
  type Block,
  type CapUse,
  CHANNELS,
  type Channel,
  loadedCharsOf,
  usesItsStore,
} from '@memfleet/model';
import type { Counter } from './totals.ts';

/** One block of context, as plain data. `null` is unknown. */
export interface BlockReport {
  channel: Channel;
  /** Absolute. For a hook, the settings file that declares it. */
  path: string;
  chars: number | null;
  loadedChars: number | null;
  /** Estimated tokens of the text that loads, for the thread's model. */
  tokens: number | null;
  /** The cap that the block is closest to reaching, and how much of that cap it uses. */
  cap: CapUse | null;
  paid: 'session' | 'turn' | 'spawn';
  cached: boolean;
  inherited: boolean;
  /** Import hops from the file at the top. */
  depth: number;
  importedBy?: string;
  /** The subagent type that it belongs to, if it reaches no other. */
  subagent?: string;
  /** The skill, subagent or MCP server that it is about. */
  name?: string;
  /** The plugin that brings it. */
  plugin?: string;
  command?: string;
  /** The files that a hook prints. */
  prints?: string[];
  sizedBy?: 'reading' | 'transcript';
  /** Why it does not load whole, or how it was sized. */
  note?: string;
  /** The subfolders in which sessions began and this import does not load. `note` names them. */
  awaitsApprovalIn?: string[];
}

export function reportBlock(
  context: AgentContext,
  block: Block,
  count: Counter,
  subagent?: string,
): BlockReport {
  const { channel, path, text, size, name, plugin, note, instruction, hook } = block;
  const { paid, cached, inherited, capOf } = CHANNELS[channel];
  const comesByHook = channel === 'auto-memory' && context.memory.offBecause && usesItsStore(context);
  return {
    channel,
    path,
    chars: text?.length ?? size ?? null,
    loadedChars: loadedCharsOf(block) ?? null,
    tokens: count(block) ?? null,
    cap: capOf?.(block, context) ?? null,
    paid: subagent ? 'spawn' : paid,
    cached,
    inherited,
    depth: instruction?.depth ?? 0,
    importedBy: instruction?.importedBy?.file.path,
    subagent,
    name,
    plugin: plugin && (plugin.id ?? plugin.name),
    command: hook && [hook.command, ...(hook.args ?? [])].join(' '),
    prints: hook?.run?.printed,
    sizedBy:
      block.recorded || (CHANNELS[channel].holds === 'mcp' && text) ? 'transcript' : hook?.run && 'reading',
    note: comesByHook ? undefined : note,
  };
}

import { join } from 'node:path';
import { memoizeWeakly, pathIn, plural, readText } from '@memfleet/base/files';
import type { Block } from '../blocks/block.ts';
import type { CapUse, ChannelDescriptor } from '../blocks/descriptor.ts';
import { getsClaudeMd } from '../blocks/thread.ts';
import {
  EMPTY_INDEX_NOTICE_CHARS,
  INDEX_CAP,
  INDEX_NAME,
  MEMORY_INSTRUCTIONS_CHARS,
} from '../claude-code/index.ts';
import type { AgentContext } from '../context/context.ts';
import type { Definition } from '../context/definitions.ts';
import { readIndex } from '../context/memory.ts';
import { capIndex, type Index } from '../store/index.ts';
import { hasDefinedPrompt } from './prompts.ts';

export const autoMemoryBlocks = memoizeWeakly(
  ({ fleet, memory, instructionsOffBecause }: AgentContext): Block[] => {
    const index = readIndex(fleet, memory.dir);
    return index
      ? [
          indexBlock(
            'auto-memory',
            memory.dir,
            index,
            memory.offBecause ?? memory.blockedBecause ?? instructionsOffBecause,
          ),
        ]
      : [];
  },
);

export const autoMemory: ChannelDescriptor = {
  label: 'auto-memory',
  holds: 'index',
  arrivesAs: 'file',
  paid: 'session',
  cached: true,
  inherited: true,
  ofAgent: autoMemoryBlocks,
  reaches: getsClaudeMd,
  capOf: nearerCap,
};

export const agentMemory: ChannelDescriptor = {
  label: 'agent memory',
  holds: 'index',
  arrivesAs: 'text',
  paid: 'session',
  cached: true,
  inherited: false,
  ofDefinition: agentMemoryBlocks,
  reaches: hasDefinedPrompt,
  capOf: nearerCap,
};

export const memoryInstructions: ChannelDescriptor = {
  label: 'memory instructions',
  sourceLabel: "the client's own, added by memory:",
  holds: 'prompt',
  arrivesAs: 'memory-instructions',
  paid: 'session',
  cached: true,
  inherited: false,
  isRecent: true,
  ofDefinition(context, definition) {
    const { path, plugin, memoryDir, memoryScope } = definition;
    if (!memoryDir || !memoryScope || context.memory.offBecause) return [];
    const notice = agentMemoryBlocks(context, definition)[0]?.loaded ? 0 : EMPTY_INDEX_NOTICE_CHARS;
    const size = MEMORY_INSTRUCTIONS_CHARS[memoryScope] + memoryDir.length + notice;
    return [{ channel: 'memory-instructions', path, plugin, text: undefined, loaded: undefined, size }];
  },
  reaches: hasDefinedPrompt,
};

function agentMemoryBlocks({ fleet, memory }: AgentContext, { memoryDir }: Definition): Block[] {
  const text = memoryDir && readText(fleet.files, join(memoryDir, INDEX_NAME));
  // Unlike the auto-memory index, a definition's index keeps its HTML comments.
  return memoryDir && text
    ? [indexBlock('agent-memory', memoryDir, capIndex(text.trim()), memory.offBecause)]
    : [];
}

function nearerCap({ index }: Block): CapUse {
  return index && index.lines / INDEX_CAP.lines > index.countedChars / INDEX_CAP.chars
    ? { limit: INDEX_CAP.lines, unit: 'lines', used: index.lines }
    : { limit: INDEX_CAP.chars, unit: 'chars', used: index?.countedChars ?? null };
}

export const linesCut = memoizeWeakly(({ text, loaded }: Index): number =>
  text === loaded ? 0 : Math.max(1, text.split('\n').length - loaded.split('\n').length),
);

function indexBlock(
  channel: Block['channel'],
  dir: string,
  index: Index,
  offBecause: string | undefined,
): Block {
  const cut = linesCut(index);
  return {
    channel,
    path: pathIn(dir, INDEX_NAME),
    text: index.text,
    loaded: offBecause ? '' : index.loaded,
    note:
      offBecause ?? (cut > 0 ? `it is over the cap, and loses its last ${plural(cut, 'line')}` : undefined),
    index,
  };
}

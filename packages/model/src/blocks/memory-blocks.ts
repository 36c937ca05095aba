import { join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { memoizeWeakly, pathIn, plural, readText } from '@memfleet/files';
import type { AgentContext } from '../context/context.ts';
import type { Definition } from '../context/definitions.ts';
import { capIndex, type Index, readIndex } from '../context/memory.ts';
import type { Block } from './block.ts';

export const autoMemoryBlocks = memoizeWeakly(
  ({ fleet, memory, instructionsOffBecause }: AgentContext): Block[] => {
    const index = readIndex(fleet, memory.dir);
    return index
      ? [indexBlock('auto-memory', memory.dir, index, memory.offBecause ?? instructionsOffBecause)]
      : [];
  },
);

/** What a definition adds, whether it runs as a subagent or as the main thread. */
export function definitionBlocks(
  { fleet, memory }: AgentContext,
  { path, prompt, memoryDir }: Definition,
): Block[] {
  const own: Block = { channel: 'agent-prompt', path, text: prompt, loaded: prompt };
  const text = memoryDir && readText(fleet.files, join(memoryDir, INDEX_NAME));
  // Unlike the shared index, this one keeps its comments.
  return memoryDir && text
    ? [own, indexBlock('agent-memory', memoryDir, capIndex(text.trim()), memory.offBecause)]
    : [own];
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

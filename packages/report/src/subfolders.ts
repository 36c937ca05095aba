import { listOf } from '@memfleet/base/files';
import { type AgentContext, type Block, showPath, subfolderContexts } from '@memfleet/model';

/** A file that loads where the agent is meant to start may not load where its sessions really do. */
export function withSubfolderNote(context: AgentContext, block: Block): Block {
  const { instruction, note } = block;
  if (!instruction || !block.loaded) return block;
  const dirs = subfolderContexts(context)
    .filter(
      ({ loadedInstructions }) =>
        !loadedInstructions.some(({ realPath }) => realPath === instruction.realPath),
    )
    .filter(({ instructions }) => instructions.some(({ skipped }) => skipped === 'unapproved'))
    .map(({ agent }) => showPath(context.fleet, agent.dir));
  if (dirs.length === 0) return block;
  const awaits = `it awaits approval in sessions that start in ${listOf(dirs, 3)}, as an import from outside their launch dir`;
  return { ...block, note: note ? `${note}; ${awaits}` : awaits };
}

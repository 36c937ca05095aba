import { listOf } from '@memfleet/base/files';
import { type AgentContext, type Block, showPath, subfolderContexts } from '@memfleet/model';
import type { BlockReport } from './blocks.ts';

/** A file that loads where the agent is meant to start may not load where its sessions really do. */
export function subfolderNoteOn(
  context: AgentContext,
  { instruction, loaded, note }: Block,
): Pick<BlockReport, 'note' | 'awaitsApprovalIn'> {
  if (!instruction || !loaded) return {};
  const dirs = subfolderContexts(context)
    .filter(
      ({ loadedInstructions }) =>
        !loadedInstructions.some(({ realPath }) => realPath === instruction.realPath),
    )
    .filter(({ instructions }) => instructions.some(({ skipped }) => skipped === 'unapproved'))
    .map(({ agent }) => agent.dir);
  if (dirs.length === 0) return {};
  const shown = dirs.map((dir) => showPath(context.fleet, dir));
  const awaits = `it awaits approval in sessions that start in ${listOf(shown, 3)}, as an import from outside their launch dir`;
  return { note: note ? `${note}; ${awaits}` : awaits, awaitsApprovalIn: dirs };
}

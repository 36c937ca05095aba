import { formatNumber, safeCut } from '@memfleet/base/files';
import {
  type Agent,
  assertSubagentExists,
  type Block,
  type Channel,
  contextOf,
  type Fleet,
  isCut,
  mainBlocks,
  subagentBlocks,
} from '@memfleet/model';

export interface ShownBlock {
  channel: Channel;
  path: string;
  /** What arrives. `null` is unknown. */
  text: string | null;
  /** Set if the client cuts the text: a note on what is lost, and why. */
  cut?: string;
  note?: string;
}

/** The text that an agent's main thread is given or, with a type, one of its subagents. */
export function showContext(fleet: Fleet, agent: Agent, subagentType?: string): ShownBlock[] {
  const context = contextOf(fleet, agent);
  if (subagentType) assertSubagentExists(context, subagentType);
  const blocks = subagentType ? subagentBlocks(context, subagentType) : mainBlocks(context);
  return blocks.filter(({ loaded }) => loaded !== '').map(showBlock);
}

function showBlock(block: Block): ShownBlock {
  const { channel, path, text = '', loaded, size, note } = block;
  if (loaded === undefined)
    return {
      channel,
      path,
      text: null,
      note: note ?? (size ? `${formatNumber(size)} chars of the client's own text` : undefined),
    };
  const shown = text.startsWith(loaded)
    ? loaded.slice(0, safeCut(text, loaded.length)).padEnd(loaded.length, '*')
    : loaded;
  if (!isCut(block)) return { channel, path, text: shown, note };
  const lost = text.startsWith(loaded)
    ? `${formatNumber(text.length - loaded.length)} more chars do not arrive: `
    : '';
  return { channel, path, text: shown, cut: lost + note };
}

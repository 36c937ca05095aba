import { formatNumber } from '@memfleet/files';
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
import { maskSecrets } from '@memfleet/secrets';

export interface ShownBlock {
  channel: Channel;
  path: string;
  /** What arrives, with secrets masked. `null` is unknown. */
  text: string | null;
  /** Marks the place at which the client cuts it. */
  cut?: string;
  note?: string;
}

/** The text that an agent's main thread is given or, with a type, one of its subagents. */
export async function showContext(fleet: Fleet, agent: Agent, subagentType?: string): Promise<ShownBlock[]> {
  const context = contextOf(fleet, agent);
  if (subagentType) assertSubagentExists(context, subagentType);
  const blocks = subagentType ? subagentBlocks(context, subagentType) : mainBlocks(context);
  return Promise.all(blocks.filter(({ loaded }) => loaded !== '').map(showBlock));
}

async function showBlock(block: Block): Promise<ShownBlock> {
  const { channel, path, text = '', loaded, note } = block;
  if (loaded === undefined) return { channel, path, text: null, note };
  // Masked before the cut, or the first half of a secret that the cut runs through would show.
  const shown = text.startsWith(loaded)
    ? (await maskSecrets(text)).slice(0, loaded.length)
    : await maskSecrets(loaded);
  if (!isCut(block)) return { channel, path, text: shown, note };
  const lost = text.startsWith(loaded)
    ? `${formatNumber(text.length - loaded.length)} more chars do not arrive: `
    : '';
  return { channel, path, text: shown, cut: lost + note };
}

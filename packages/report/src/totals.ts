import { sumOf } from '@memfleet/files';
import { type Block, loadedCharsOf } from '@memfleet/model';

/** A size that may be only a lower bound. */
export interface Amount {
  chars: number;
  /** An estimate: UTF-8 bytes / 4. */
  tokens: number;
  /** How many blocks are of unknown size, and so not counted. */
  unknown: number;
}

export const tokensOf = (text: string): number => Math.round(Buffer.byteLength(text) / 4);

export const loadedTokensOf = ({ loaded, size }: Block): number | undefined =>
  loaded === undefined ? size && Math.round(size / 4) : tokensOf(loaded);

export function amountOf(blocks: readonly Block[]): Amount {
  return {
    chars: sumOf(blocks, (block) => loadedCharsOf(block) ?? 0),
    tokens: sumOf(blocks, (block) => loadedTokensOf(block) ?? 0),
    unknown: blocks.filter((block) => loadedCharsOf(block) === undefined).length,
  };
}

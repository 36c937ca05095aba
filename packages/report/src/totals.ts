import { sumOf } from '@memfleet/files';
import type { Block } from '@memfleet/model';

/** A size that may be only a lower bound. */
export interface Amount {
  chars: number;
  /** An estimate: UTF-8 bytes / 4. */
  tokens: number;
  /** How many blocks are of unknown size, and so not counted. */
  unknown: number;
}

export const tokensOf = (text: string): number => Math.round(Buffer.byteLength(text) / 4);

export function amountOf(blocks: readonly Block[]): Amount {
  return {
    chars: sumOf(blocks, ({ loaded }) => loaded?.length ?? 0),
    tokens: sumOf(blocks, ({ loaded }) => tokensOf(loaded ?? '')),
    unknown: blocks.filter(({ loaded }) => loaded === undefined).length,
  };
}

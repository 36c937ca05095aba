import { memoize, memoizeWeakly, sumOf } from '@memfleet/base/files';
import {
  type AgentContext,
  type Block,
  type Fleet,
  FORK,
  loadedCharsOf,
  mainThread,
  subagentThread,
} from '@memfleet/model';
import { type Size, sizeOf, sizeOfChars, tokenizerOf } from '@memfleet/model/claude-code';
import { factorOf } from './fit.ts';

/** A size that may be only a lower bound. */
export interface Amount {
  chars: number;
  /** An estimate for the thread's model. */
  tokens: number;
  /** How many blocks are of unknown size, and so not counted. */
  unknown: number;
}

/** Undefined where a block's size is not known. */
export type Counter = (block: Block) => number | undefined;

/** Cached, since all the subagents of all the agents carry much the same texts. */
const sizes = memoizeWeakly((_: Fleet) => memoize(sizeOf));

/** Estimates tokens for the main thread or, with a type, a subagent. The transcripts of `fittedTo` calibrate the estimate. */
export function counterFor(context: AgentContext, type?: string, fittedTo = context.fleet): Counter {
  const { model } = type && type !== FORK ? subagentThread(context, type) : mainThread(context);
  const tokenizer = tokenizerOf(model.id);
  const tokensIn = (size: Size) => Math.round(size[tokenizer] * factorOf(fittedTo, tokenizer));
  return ({ loaded, size }) =>
    loaded === undefined ? size && tokensIn(sizeOfChars(size)) : tokensIn(sizes(fittedTo)(loaded));
}

export function amountOf(blocks: readonly Block[], count: Counter): Amount {
  return {
    chars: sumOf(blocks, (block) => loadedCharsOf(block) ?? 0),
    tokens: sumOf(blocks, (block) => count(block) ?? 0),
    unknown: blocks.filter((block) => loadedCharsOf(block) === undefined).length,
  };
}

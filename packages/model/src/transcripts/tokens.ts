import { recordOf } from '@memfleet/base/files';

/** As the API counted them. `input` is the part of the prompt that was neither written to the cache nor read from it. */
export interface Tokens {
  input: number;
  cacheWrite: number;
  cacheRead: number;
  output: number;
}

const KINDS = ['input', 'cacheWrite', 'cacheRead', 'output'] as const;

export const noTokens = (): Tokens => ({ input: 0, cacheWrite: 0, cacheRead: 0, output: 0 });

export function addTokens(sum: Tokens, more: Tokens): Tokens {
  // A loop over the kinds takes several times as long, and this runs for every request.
  sum.input += more.input;
  sum.cacheWrite += more.cacheWrite;
  sum.cacheRead += more.cacheRead;
  sum.output += more.output;
  return sum;
}

/** One of `count` parts that sum to the whole, in whole tokens. */
export function nthPartOf(whole: Tokens, index: number, count: number): Tokens {
  const part = noTokens();
  for (const kind of KINDS) part[kind] = Math.floor((whole[kind] + index) / count);
  return part;
}

/** `whole` minus `part`, and never below zero. */
export function tokensBeyond(whole: Tokens, part: Tokens): Tokens {
  const rest = noTokens();
  for (const kind of KINDS) rest[kind] = Math.max(0, whole[kind] - part[kind]);
  return rest;
}

export const promptTokensOf = ({ input, cacheWrite, cacheRead }: Tokens): number =>
  input + cacheWrite + cacheRead;

export const countOf = (value: unknown): number =>
  typeof value === 'number' && value > 0 && Number.isFinite(value) ? value : 0;

/** What one model was billed for. */
export interface Billed {
  model: string;
  tokens: Tokens;
  /** The part of `cacheWrite` that is kept for an hour, which costs more. */
  longWrite: number;
}

/** From a reply's `usage`. */
export const countsOfReply = (usage: Record<string, unknown>): Omit<Billed, 'model'> => ({
  tokens: {
    input: countOf(usage.input_tokens),
    cacheWrite: countOf(usage.cache_creation_input_tokens),
    cacheRead: countOf(usage.cache_read_input_tokens),
    output: countOf(usage.output_tokens),
  },
  longWrite: countOf(recordOf(usage.cache_creation).ephemeral_1h_input_tokens),
});

/** From the `modelUsage` of a `cost-state` line. */
export const billedForModels = (modelUsage: unknown): Billed[] =>
  Object.entries(recordOf(modelUsage)).map(([model, value]) => {
    const usage = recordOf(value);
    return {
      model,
      tokens: {
        input: countOf(usage.inputTokens),
        cacheWrite: countOf(usage.cacheCreationInputTokens),
        cacheRead: countOf(usage.cacheReadInputTokens),
        output: countOf(usage.outputTokens),
      },
      longWrite: countOf(usage.cacheCreationEphemeral1hInputTokens),
    };
  });

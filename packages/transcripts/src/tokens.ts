import { recordOf } from '@memfleet/files';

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
  for (const kind of KINDS) sum[kind] += more[kind];
  return sum;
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

/** From a reply's `usage`. */
export const tokensOfReply = (usage: Record<string, unknown>): Tokens => ({
  input: countOf(usage.input_tokens),
  cacheWrite: countOf(usage.cache_creation_input_tokens),
  cacheRead: countOf(usage.cache_read_input_tokens),
  output: countOf(usage.output_tokens),
});

/** From the `modelUsage` of a `cost-state` line. */
export const tokensOfModels = (modelUsage: unknown): Tokens =>
  Object.values(recordOf(modelUsage))
    .map(recordOf)
    .reduce<Tokens>(
      (sum, model) =>
        addTokens(sum, {
          input: countOf(model.inputTokens),
          cacheWrite: countOf(model.cacheCreationInputTokens),
          cacheRead: countOf(model.cacheReadInputTokens),
          output: countOf(model.outputTokens),
        }),
      noTokens(),
    );

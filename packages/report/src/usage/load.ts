import { sumOf } from '@memfleet/base/files';
import { sizeOfChars, type Tokenizer, tokenizerOf } from '@memfleet/model/claude-code';
import { promptTokensOf, type Request } from '@memfleet/model/transcripts';
import { nothingPaid, type Paid, ratesOf } from './money.ts';
import type { ContextPart } from './parts.ts';

/** Parts that arrived with one request, and are carried in every later request. */
interface Batch extends Paid {
  parts: ContextPart[];
  tokenizer: Tokenizer;
  /** The batch's estimated position in the prompt, in tokens. */
  start: number;
  end: number;
  /** A compaction does not drop the system prompt. */
  isSystem: boolean;
}

/**
 * The context that one thread carries. The cache holds a prefix of the prompt. So the part of a batch within a
 * request's cached tokens was read from the cache, and the rest was sent again.
 */
export class CarriedContext {
  readonly batches: Batch[] = [];
  /** The share of its estimate that the first request had room for. Below 1, the estimate is too high. */
  shrinkage = 1;
  readonly #factorOf: (tokenizer: Tokenizer) => number;
  #carried: Batch[] = [];
  #arriving = { system: [] as ContextPart[], messages: [] as ContextPart[], chars: 0 };
  #hasBegun: boolean;

  /** A fork starts with what its parent carries. */
  constructor(factorOf: (tokenizer: Tokenizer) => number, parent?: CarriedContext) {
    this.#factorOf = factorOf;
    this.#hasBegun = parent !== undefined;
    for (const batch of parent ? parent.#carried : []) this.#begin(batch);
  }

  /** `chars` is the size of the whole message, including the client's own words around the parts. */
  add(parts: ContextPart[], chars = 0): void {
    this.#arriving.messages.push(...parts);
    this.#arriving.chars += Math.max(0, chars - sumOf(parts, (part) => part.chars));
  }

  addToSystem(parts: ContextPart[]): void {
    this.#arriving.system.push(...parts);
  }

  compact(): void {
    this.#carried = this.#carried.filter(({ isSystem }) => isSystem);
  }

  /** A request from before the period is not counted, but still shows where the parts lie in the prompt. */
  request(request: Request, isCounted: boolean): void {
    const { tokens } = request;
    if (this.#arriving.system.length + this.#arriving.messages.length > 0) this.#locate(request);
    this.#hasBegun = true;
    if (!isCounted) return;
    const [total, rates] = [promptTokensOf(tokens), ratesOf(request)];
    for (const batch of this.#carried) {
      const size = Math.max(0, Math.min(batch.end, total) - batch.start);
      const read = Math.max(0, Math.min(size, tokens.cacheRead - batch.start));
      batch.requests++;
      batch.read += read;
      batch.written += size - read;
      batch.readUsd += read * rates.read;
      batch.writtenUsd += (size - read) * rates.written;
    }
  }

  /**
   * Estimates where the new parts lie in the prompt. The cache has marks at the end of the system prompt and of the
   * messages, so each of the two was read from it whole or not at all. The API's count says which.
   */
  #locate({ model, tokens }: Request): void {
    const { system, messages, chars } = this.#arriving;
    this.#arriving = { system: [], messages: [], chars: 0 };
    const tokenizer = tokenizerOf(model);
    const factor = this.#factorOf(tokenizer);
    const total = promptTokensOf(tokens);
    const estimate = (parts: ContextPart[]) => factor * sumOf(parts, ({ size }) => size[tokenizer]);
    // An estimate can never be more than the request has.
    const room = Math.max(0, total - sumOf(this.#carried, ({ start, end }) => end - start));
    const scale = Math.min(1, room / (estimate(system) + estimate(messages) || 1));
    const [inSystem, inMessages] = [scale * estimate(system), scale * estimate(messages)];
    const unread = total - tokens.cacheRead;
    const start = Math.max(total - inMessages, unread < inMessages / 2 ? 0 : tokens.cacheRead);
    this.#begin({ parts: messages, tokenizer, isSystem: false, start, end: total });

    const isSystemCached = unread < inMessages + factor * sizeOfChars(chars)[tokenizer] + inSystem / 2;
    const endInFirstRequest = isSystemCached ? Math.min(start, tokens.cacheRead) : start;
    // System parts that come after the first request are tools. They are recorded late, but come first in the prompt.
    const end = this.#hasBegun ? inSystem : endInFirstRequest;
    const floor = this.#hasBegun || isSystemCached ? 0 : Math.min(end, tokens.cacheRead);
    const systemStart = Math.max(floor, end - inSystem);
    this.#begin({ parts: system, tokenizer, isSystem: true, start: systemStart, end });
    if (!this.#hasBegun)
      this.shrinkage = (total - start + end - systemStart) / (estimate(system) + estimate(messages)) || 1;
  }

  #begin({ parts, tokenizer, isSystem, start, end }: Omit<Batch, keyof Paid>): void {
    if (parts.length === 0) return;
    const batch = Object.assign(nothingPaid(), { parts, tokenizer, isSystem, start, end });
    this.batches.push(batch);
    this.#carried.push(batch);
  }
}

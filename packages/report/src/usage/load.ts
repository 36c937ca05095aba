import { sumOf } from '@memfleet/files';
import { promptTokensOf, type Tokens } from '@memfleet/transcripts';
import type { ContextPart } from './parts.ts';

/** Parts that came with one request, and stay in each that follows. */
export interface Batch {
  parts: ContextPart[];
  /** Their estimated tokens. */
  size: number;
  /** Where they are taken to lie in the prompt, in tokens: at the end of the request that brought them. */
  start: number;
  end: number;
  /** A compaction does not drop the system prompt. */
  outlastsCompaction: boolean;
  /** Their tokens over all requests. */
  written: number;
  read: number;
}

/**
 * The context that one thread carries. The cache holds a prefix of the prompt. So the part of a batch within a
 * request's cached tokens was read from the cache, and the rest was sent again.
 */
export class CarriedContext {
  readonly batches: Batch[] = [];
  #carried: Batch[] = [];
  #arriving: { parts: ContextPart[]; outlastsCompaction: boolean }[] = [];

  /** A fork starts with what its parent carries. */
  constructor(parent?: CarriedContext) {
    for (const batch of parent ? parent.#carried : []) this.#begin({ ...batch, written: 0, read: 0 });
  }

  add(parts: ContextPart[], outlastsCompaction = false): void {
    if (parts.length > 0) this.#arriving.push({ parts, outlastsCompaction });
  }

  compact(): void {
    this.#carried = this.#carried.filter(({ outlastsCompaction }) => outlastsCompaction);
  }

  /** A request from before the period is not counted, but still shows where the parts lie in the prompt. */
  request(tokens: Tokens, isCounted: boolean): void {
    const total = promptTokensOf(tokens);
    this.#place(total);
    if (!isCounted) return;
    for (const batch of this.#carried) {
      const size = Math.max(0, Math.min(batch.end, total) - batch.start);
      const read = Math.max(0, Math.min(size, tokens.cacheRead - batch.start));
      batch.read += read;
      batch.written += size - read;
    }
  }

  #place(total: number): void {
    if (this.#arriving.length === 0) return;
    const taken = Math.min(
      total,
      sumOf(this.#carried, ({ start, end }) => end - start),
    );
    const groups = this.#arriving
      .splice(0)
      .sort((a, b) => Number(b.outlastsCompaction) - Number(a.outlastsCompaction))
      .map((group) => ({ ...group, size: sumOf(group.parts, (part) => part.tokens) }));
    const estimated = sumOf(groups, ({ size }) => size);
    // An estimate can never be more than the request has.
    const scale = Math.min(1, (total - taken) / (estimated || 1));
    let start = total - estimated * scale;
    for (const group of groups) {
      const end = start + group.size * scale;
      this.#begin({ ...group, start, end, written: 0, read: 0 });
      start = end;
    }
  }

  #begin(batch: Batch): void {
    this.batches.push(batch);
    this.#carried.push(batch);
  }
}

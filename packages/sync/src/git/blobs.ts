import { decode, unique } from '@memfleet/base/files';
import { nodeCrypto } from '@memfleet/base/lazy';
import type { HistoryGit } from './run.ts';

/** File contents by git's own ids: those of the history once they are loaded, and new ones that it does not have yet. */
export class Blobs {
  readonly #git: HistoryGit;
  readonly #known = new Map<string, Uint8Array>();

  constructor(git: HistoryGit) {
    this.#git = git;
  }

  add(content: Uint8Array | string): string {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    const id = nodeCrypto().createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
    this.#known.set(id, bytes);
    return id;
  }

  /** Loads all of them with one run of git. */
  async load(ids: (string | undefined)[]): Promise<void> {
    const wanted = unique(ids).filter((id) => id !== undefined && !this.#known.has(id)) as string[];
    if (wanted.length === 0) return;
    const output = await this.#git(['cat-file', '--batch'], { input: `${wanted.join('\n')}\n` });
    let at = 0;
    for (const id of wanted) {
      const start = output.indexOf('\n', at) + 1;
      const size = Number(output.toString('latin1', at, start - 1).split(' ')[2]);
      if (Number.isNaN(size)) throw new Error(`the history lacks the object ${id}`);
      this.#known.set(id, output.subarray(start, start + size));
      at = start + size + 1;
    }
  }

  /** Undefined for a blob that is not loaded. */
  bytes(id: string | undefined): Uint8Array | undefined {
    return id === undefined ? undefined : this.#known.get(id);
  }

  text(id: string | undefined): string {
    const bytes = this.bytes(id);
    return bytes ? decode(bytes) : '';
  }
}

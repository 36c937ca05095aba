import { isAscii } from 'node:buffer';
import fs from 'node:fs';
import { join } from 'node:path';
import { projectKey } from '@memfleet/model/claude-code';

/** A file of another version is made anew. */
const VERSION = 2;
/** Cache files are kept for as long as the client keeps a transcript. */
const KEPT_MS = 30 * 86_400_000;
const PRUNE_CHANCE = 0.05;

/** Changes whenever the file is written, replaced or removed. */
export function stampOf(path: string): number {
  const stat = fs.statSync(path, { throwIfNoEntry: false });
  return stat ? stat.ctimeMs + stat.mtimeMs + stat.size : 0;
}

/** Private files that only save time or tokens, so errors in reading or writing them are ignored. */
export class Cache {
  readonly #dir: string;

  constructor(dir: string) {
    this.#dir = dir;
  }

  read<Data>(prefix: string, key: string): (Data & { bulk: string }) | undefined {
    try {
      const bytes = fs.readFileSync(this.#pathOf(prefix, key));
      const end = bytes.indexOf('\n');
      const stored = JSON.parse(bytes.toString('utf8', 0, end));
      const bulk = bytes.toString(isAscii(bytes.subarray(end)) ? 'latin1' : 'utf8', end + 1);
      return stored.version === VERSION && stored.key === key && stored.chars === bulk.length
        ? { ...stored, bulk }
        : undefined;
    } catch {
      return undefined;
    }
  }

  /** `bulk` is a large text. It follows the line of JSON as it is, which is quicker to read. */
  write(prefix: string, key: string, data: object, bulk = ''): void {
    const path = this.#pathOf(prefix, key);
    const text = `${JSON.stringify({ ...data, version: VERSION, key, chars: bulk.length })}\n${bulk}`;
    try {
      fs.mkdirSync(this.#dir, { recursive: true, mode: 0o700 });
      if (Math.random() < PRUNE_CHANCE) this.#prune();
      fs.writeFileSync(`${path}.${process.pid}`, text, { mode: 0o600 });
      fs.renameSync(`${path}.${process.pid}`, path);
    } catch {}
  }

  #pathOf(prefix: string, key: string): string {
    return join(this.#dir, `${prefix}${projectKey(key)}.json`);
  }

  #prune(): void {
    for (const path of fs.readdirSync(this.#dir).map((name) => join(this.#dir, name)))
      if (fs.statSync(path).mtimeMs < Date.now() - KEPT_MS) fs.rmSync(path, { force: true });
  }
}

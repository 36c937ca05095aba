import { firstFreeName } from '@memfleet/base/files';
import { IndexAdditions } from './add-to-index.ts';
import { pathInStore } from './listing.ts';
import { maskFor } from './permissions.ts';
import { type Memory, readStore, type Store } from './read.ts';
import type { Receipt } from './record.ts';
import { type NameOf, relinkFile } from './relink.ts';
import { type Twin, twinsIn } from './twins.ts';
import { versionFrom, versionOf } from './version.ts';
import { openStore, type Writer } from './writer.ts';

export interface CopyOptions {
  /**
   * Receipts for the memories that were copied between these stores before. Such a memory is updated, not copied again.
   */
  earlier?: ReadonlyMap<string, Receipt>;
  /** Also adds index lines for files that had none. */
  indexEveryFile?: boolean;
}

export interface Copied {
  /** The files whose names were taken, and the names that they got. */
  renamed: Map<string, string>;
  receipts: Map<string, Receipt>;
}

/** Takes memories into one store from many others, without reading it again for each. `close` writes its index. */
export class Intake {
  readonly #writer: Writer;
  readonly #dir: string;
  #open: { to: Store; index: IndexAdditions; arrived: Set<string> } | undefined;

  constructor(writer: Writer, dir: string) {
    this.#writer = writer;
    this.#dir = dir;
  }

  /** Copies files and index entries. No text in the store is lost, and none is repeated. */
  copy(
    from: Store,
    memories: Memory[],
    { earlier = new Map(), indexEveryFile = false }: CopyOptions = {},
  ): Copied {
    if (memories.length === 0) return { renamed: new Map(), receipts: new Map() };
    // If an earlier `copy` changed one of these memories, write the index and read the store again before comparing.
    if (memories.some(({ id }) => earlier.has(id) && this.#open?.arrived.has(earlier.get(id)?.as ?? id)))
      this.close();
    const writer = this.#writer;
    const { to, index, arrived } = this.#opened();
    const twins = twinsIn(to, from, memories, earlier);
    const names = namesIn(writer, to, from, memories, twins);
    const nameOf: NameOf = (file) => names.get(file) ?? earlier.get(file)?.as;

    openStore(writer, to.dir);
    const lines = index.add({ from, memories, twins, nameOf }, indexEveryFile);
    const receipts = new Map<string, Receipt>();
    for (const memory of memories) {
      const { id, file, entries } = memory;
      const bytes = file ? relinkFile(from, file, nameOf) : undefined;
      const twin = twins.get(memory);
      const as = file ? (names.get(file) as string) : twin?.entries === 'keep' ? twin.memory.id : id;
      if (file && bytes && twin?.file !== 'keep') {
        const [source, target] = [pathInStore(from.dir, file), pathInStore(to.dir, as)];
        const { mode, mtimeMs } = from.files.stat(source) ?? {};
        writer.write(target, bytes, {
          mode,
          mtimeMs,
          mask: maskFor(from.files, source, target),
          private: true,
        });
      }
      arrived.add(as).add(twin?.memory.id ?? as);
      const line = lines.get(memory);
      const [sent, kept] = [
        versionOf(from, memory),
        versionFrom(bytes, line ? [line] : entries.map(({ text }) => text)),
      ];
      receipts.set(id, { as: as === id ? undefined : as, sent, kept: kept === sent ? undefined : kept });
    }

    const arrivals = memories.filter((memory) => !twins.has(memory)).flatMap(({ file }) => file ?? []);
    const renamed = arrivals
      .map((file) => [file, nameOf(file) as string] as const)
      .filter(([old, name]) => old !== name);
    return { renamed: new Map(renamed), receipts };
  }

  close(): void {
    this.#open?.index.write(this.#writer);
    this.#open = undefined;
  }

  #opened() {
    const to = this.#open?.to ?? readStore(this.#writer.files, this.#dir);
    this.#open ??= { to, index: new IndexAdditions(to), arrived: new Set() };
    return this.#open;
  }
}

function namesIn(
  writer: Writer,
  to: Store,
  from: Store,
  memories: Memory[],
  twins: Map<Memory, Twin>,
): Map<string, string> {
  const names = new Map<string, string>();
  const incoming = new Set(memories.map(({ file }) => file));
  const given = new Set([...twins.values()].map(({ memory }) => memory.file));
  for (const memory of memories) {
    const { file } = memory;
    const bytes = file && from.files.read(pathInStore(from.dir, file));
    if (!file || !bytes) continue;
    const isFree = (name: string) => {
      const path = pathInStore(to.dir, name);
      if (given.has(name) || (name !== file && incoming.has(name)) || to.files.isLink(path)) return false;
      // If two memories took one name in turn, undo would mistake them for one edited file.
      if (writer.removes(path)) return false;
      return !to.files.stat(path) || Buffer.compare(to.files.read(path) ?? new Uint8Array(1), bytes) === 0;
    };
    const name = twins.get(memory)?.memory.file ?? firstFreeName(file, isFree);
    names.set(file, name);
    given.add(name);
  }
  return names;
}

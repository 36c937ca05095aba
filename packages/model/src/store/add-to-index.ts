import { join } from 'node:path';
import { applyEdits, type Edit, type Passage } from '@memfleet/base/markdown';
import { INDEX_NAME } from '../claude-code/index.ts';
import { withEntriesAppended } from './fold/add-passages.ts';
import { entriesText, indexWithout, lineFor } from './index-text.ts';
import { isLead } from './leads.ts';
import { maskFor } from './permissions.ts';
import { type Entry, type Memory, noteOf, type Store } from './read.ts';
import { type NameOf, relinkEntries } from './relink.ts';
import type { Twin } from './twins.ts';
import type { Writer } from './writer.ts';

/** Memories on their way from another store. */
interface Arrivals {
  from: Store;
  memories: Memory[];
  twins: Map<Memory, Twin>;
  nameOf: NameOf;
}

/** Several sections may have one lead-in, such as "Steps:", so its heading counts too. */
const contextOf = ({ parent }: Passage): string =>
  parent && isLead(parent) ? `${contextOf(parent)}\n${parent.text}` : `${parent?.text}`;

const comparable = ({ passage, files }: Entry, text: string) =>
  `${files.length > 0 ? '' : contextOf(passage)}\n${text.replaceAll('\r', '')}`;

const shapeOf = (entries: Entry[]) =>
  entries.map(({ passage, text }) => passage.kind + text.search(/\S/)).join();

/** Collects the entries that come to one store's index, and writes it once. */
export class IndexAdditions {
  readonly #to: Store;
  readonly #present: Set<string>;
  readonly #linked: Set<string | undefined>;
  readonly #edits: Edit[] = [];
  readonly #dropped: Entry[] = [];
  readonly #additions: string[] = [];
  #mode: number | undefined;
  #mask = 0o7777;

  constructor(to: Store) {
    this.#to = to;
    this.#present = new Set(
      to.memories.flatMap(({ entries }) => entries.map((one) => comparable(one, one.text))),
    );
    this.#linked = new Set(
      to.memories.flatMap(({ file, isIndexed, entries }) => [
        isIndexed ? file : undefined,
        ...entries.flatMap(({ dangling }) => dangling),
      ]),
    );
  }

  /** Returns the index lines that it wrote for files that had none. */
  add({ from, memories, twins, nameOf }: Arrivals, indexEveryFile: boolean): Map<Memory, string> {
    const textOf = ({ text }: Entry) => relinkEntries(from, text, nameOf);
    const entries = memories
      .flatMap((memory) => this.#reword(memory, twins.get(memory), textOf))
      .filter((entry) => !this.#present.has(comparable(entry, textOf(entry))));
    for (const entry of entries) {
      this.#present.add(comparable(entry, textOf(entry)));
      for (const file of entry.files) this.#linked.add(nameOf(file));
    }

    // A file with no entry of its own needs a new line, or nothing in the index would link to it.
    const lines = new Map<Memory, string>();
    for (const memory of memories) {
      const name = memory.file && nameOf(memory.file);
      const needsLine = memory.entries.length === 0 && (memory.isIndexed || indexEveryFile);
      if (!name || !needsLine || this.#linked.has(name)) continue;
      lines.set(memory, lineFor(name, noteOf(from, memory)));
      this.#linked.add(name);
    }

    this.#additions.push(
      relinkEntries(from, entriesText(from, entries), nameOf),
      [...lines.values()].join('\n'),
    );
    const source = join(from.dir, INDEX_NAME);
    this.#mode ??= from.files.stat(source)?.mode;
    this.#mask &= maskFor(from.files, source, join(this.#to.dir, INDEX_NAME)) ?? this.#mask;
    return lines;
  }

  write(writer: Writer): void {
    const to = this.#to;
    const text = this.#additions.reduce(
      withEntriesAppended,
      indexWithout(withEdits(to, this.#edits), this.#dropped),
    );
    if (text !== to.indexText)
      writer.write(join(to.dir, INDEX_NAME), text, { mode: this.#mode, mask: this.#mask, private: true });
  }

  /**
   * Replaces a memory's old entries in place if the new ones have the same shape. Returns the entries that must be
   * appended instead.
   */
  #reword({ entries }: Memory, twin: Twin | undefined, textOf: (entry: Entry) => string): Entry[] {
    if (twin?.entries === 'keep') return [];
    const old = twin?.entries === 'replace' ? twin.memory.entries : [];
    for (const entry of old) this.#present.delete(comparable(entry, entry.text));
    if (shapeOf(old) !== shapeOf(entries)) {
      this.#dropped.push(...old);
      return entries;
    }
    for (const [at, entry] of entries.entries()) {
      this.#edits.push({ ...(old[at] as Entry).passage, text: textOf(entry) });
      this.#present.add(comparable(entry, textOf(entry)));
    }
    return [];
  }
}

/**
 * The store with some passages replaced. The passages' offsets are updated in place, so entries that refer to them stay
 * valid.
 */
function withEdits(store: Store, edits: Edit[]): Store {
  const indexText = applyEdits(store.indexText, edits);
  const lengths = new Map(edits.map(({ start, text }) => [start, text.length]));
  let shift = 0;
  for (const passage of store.passages) {
    const { start, end } = passage;
    passage.start += shift;
    shift += (lengths.get(start) ?? end - start) - (end - start);
    passage.end += shift;
  }
  return { ...store, indexText };
}

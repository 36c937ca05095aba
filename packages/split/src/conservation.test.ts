import { join } from 'node:path';
import { readText } from '@memfleet/base/files';
import { Overlay } from '@memfleet/history/plan';
import { contextOf, withFiles } from '@memfleet/model';
import { fleetIn } from '@memfleet/model/testing';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { planSplit } from './index.ts';
import { splitFleet, topic } from './testing.ts';

const AGENTS = ['repo', 'a', 'b'];

/** `W` is the memory's own word, and `F` its file. */
const SHAPES = [
  { entry: '- [W](F) — a hook', file: 'W.md' },
  { entry: '* [W](F)\n  * a child of W\n\n    and its paragraph', file: 'sub/W.md' },
  { entry: '1. See `F` for W', file: 'W.md' },
  { entry: '| W | [x](F) |', file: 'W.md', before: '| Key | Notes |\n|---|---|\n' },
  { entry: '- ![W](F)', file: 'W.bin' },
  { entry: '', file: 'deep/er/W.md' },
  { entry: '- An inline fact, W  ' },
  { entry: 'Prose about W,\nover two lines. 記憶 😀' },
  { entry: '```\nW\n\n# not a heading\n- not an item\n```' },
  { entry: '> W, quoted' },
];

const item = fc.record({
  shape: fc.constantFrom(...SHAPES),
  owners: fc.subarray(AGENTS),
  heading: fc.constantFrom('', '', '## Two\n\n', '### Three\n'),
});
const store = fc.record({
  items: fc.array(item, { maxLength: 14 }),
  ending: fc.constantFrom('\n', '\r\n'),
  start: fc.constantFrom('', '\uFEFF', '# Memory\n\n'),
  end: fc.constantFrom('', '\n'),
});

it("leaves every entry and file with its owners, byte for byte, and in nobody else's index", () => {
  fc.assert(
    fc.property(store, ({ items, ending, start, end }) => {
      const memories = items.map(({ shape, owners, heading }, index) => {
        const word = `word${index}x`;
        const file = shape.file?.replace('W', word);
        const entry = shape.entry
          .replaceAll('W', word)
          .replace('F', file ?? '')
          .replaceAll('\n', ending);
        const content = file?.endsWith('.md')
          ? Buffer.from(topic(undefined, word))
          : Buffer.from([0xff, 0, index]);
        return {
          word,
          file,
          entry,
          content,
          owners,
          lead: (heading + (shape.before ?? '')).replaceAll('\n', ending),
        };
      });
      const index = memories
        .filter(({ entry }) => entry)
        .map(({ lead, entry }) => lead + entry)
        .join(ending + ending);
      const sandbox = splitFleet({
        '$MEMORY/MEMORY.md': start.replaceAll('\n', ending) + index + end.replace('\n', ending),
        ...Object.fromEntries(
          memories.flatMap(({ file, content }) => (file ? [[`$MEMORY/${file}`, content]] : [])),
        ),
      });
      const assign = Object.fromEntries(
        memories.filter(({ owners }) => owners.length > 0).map(({ word, owners }) => [`*${word}*`, owners]),
      );
      const before = fleetIn(sandbox);
      const after = withFiles(before, new Overlay(before.files, planSplit(before, { assign }).changes));

      for (const agent of after.agents) {
        const { dir } = contextOf(after, agent).memory;
        for (const { word, file, entry, content, owners } of memories) {
          const isOwner = owners.includes(agent.name) || (owners.length === 0 && agent.isRoot);
          const home = isOwner ? dir : owners.length === 0 ? join(dir, 'unsorted') : undefined;
          if (home) expect(readText(after.files, join(home, 'MEMORY.md')) ?? '').toContain(entry);
          if (home && file) expect(after.files.read(join(home, file))).toEqual(content);
          if (!isOwner) expect(readText(after.files, join(dir, 'MEMORY.md')) ?? '').not.toContain(word);
          if (!isOwner && file) expect(after.files.stat(join(dir, file))).toBeUndefined();
        }
      }
      expect(planSplit(after, { assign }).changes).toEqual([]);
    }),
    { seed: 1, numRuns: 60 },
  );
});

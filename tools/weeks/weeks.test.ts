import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { memfleet } from './memfleet.ts';
import { play, randomHistory } from './play.ts';
import { shrink } from './shrink.ts';
import type { Step } from './steps/index.ts';
import type { Product } from './world.ts';

const SLOW = { timeout: 300_000 };

/** ann saves a memory on A, it reaches B, and she corrects it there. */
const STEPS = (
  [
    { kind: 'split' },
    { kind: 'save', who: 'ann' },
    { kind: 'save', who: 'bob' },
    { kind: 'push' },
    { kind: 'clone' },
    { kind: 'sync' },
    { kind: 'sync', at: 'B/shop' },
    { kind: 'correct', at: 'B/shop', memory: 'm2' },
    { kind: 'memory-tidy', at: 'B/shop' },
  ] as const
).map((step, at): Step => ({ at: 'A/shop', id: at + 1, ...step }));

/** memfleet with a bug: on B, that command also does this to the stores. */
const broken =
  (command: string, spoil: (ann: string, bob: string) => void): Product =>
  async (variables, dir, args) => {
    const output = await memfleet(variables, dir, args);
    const parent = join(variables.HOME as string, '.claude/memfleet');
    if (args.includes(command) && variables.MEMFLEET_MACHINE === 'B' && existsSync(parent)) {
      const stores = join(parent, readdirSync(parent)[0] as string);
      const storeOf = (name: string) =>
        join(stores, readdirSync(stores).find((one) => one.startsWith(name)) ?? name);
      spoil(storeOf('ann'), storeOf('bob'));
    }
    return output;
  };

const editIndex = (store: string, edit: (text: string) => string) =>
  writeFileSync(join(store, 'MEMORY.md'), edit(readFileSync(join(store, 'MEMORY.md'), 'utf8')));

it.each([1, 7, 27])('finds no loss and no leak in the history of seed %i', SLOW, async (seed) => {
  const { fault, steps, story } = await play(randomHistory(seed, 30));
  expect(fault, story.join('\n')).toBeUndefined();
  expect(steps.length).toBeGreaterThan(30);
});

it('finds no fault in the steps that the bugs below are planted in', SLOW, async () => {
  expect(await play(() => STEPS)).toEqual({
    steps: STEPS,
    story: expect.any(Array),
    refusals: [undefined, undefined, undefined, undefined],
  });
});

it.each<[string, Product, string]>([
  [
    'a file is deleted',
    broken('tidy', (ann) => rmSync(join(ann, 'a.md'))),
    'loss: ann in B/shop no longer reaches {m2.file}',
  ],
  [
    'a line is pushed past 200 lines',
    broken('tidy', (ann) => editIndex(ann, (text) => '- more\n'.repeat(200) + text)),
    'loss: ann in B/shop no longer reaches {m2.8}',
  ],
  [
    'a line is pushed past 25,000 chars',
    broken('tidy', (ann) => editIndex(ann, (text) => `${'x'.repeat(24_990)}\n${text}`)),
    'loss: ann in B/shop no longer reaches {m2.8}',
  ],
  [
    'a correction gives way to the older text',
    broken('tidy', (ann) => editIndex(ann, (text) => text.replace('m2.8', 'm2.line'))),
    'loss: ann in B/shop no longer reaches {m2.8}',
  ],
  [
    'a memory does not arrive',
    broken('sync', (ann) => rmSync(ann, { recursive: true, force: true })),
    'loss, not brought: ann in B/shop should now reach {m2.line}',
  ],
  [
    "a file lands in another agent's store",
    broken('sync', (ann, bob) => cpSync(join(ann, 'a.md'), join(bob, 'a.md'))),
    "leak: bob in B/shop reaches {m2.file}, which is shop/ann's",
  ],
  [
    "a link leads into another agent's store",
    broken('tidy', (ann, bob) =>
      appendFileSync(join(bob, 'MEMORY.md'), `- [More](../${basename(ann)}/a.md)\n`),
    ),
    "leak: bob in B/shop reaches {m2.file}, which is shop/ann's",
  ],
])('notices when %s', SLOW, async (_, product, message) => {
  expect((await play(() => STEPS, { product })).fault?.message).toContain(message);
});

it('shrinks a history to the steps that its fault needs', SLOW, async () => {
  const product = broken('sync', (ann) => rmSync(ann, { recursive: true, force: true }));
  const { story } = await shrink(await play(() => STEPS, { product }), { product });
  expect(story.slice(1)).toEqual([
    'A/shop: memfleet split --yes',
    'A/shop: ann saves m2 as a.md',
    'A/shop: commit all; git push origin HEAD:main',
    'git clone shop.git B/shop',
    'A/shop: memfleet sync --remote memories.git --yes',
    'B/shop: memfleet sync --remote memories.git --yes',
  ]);
});

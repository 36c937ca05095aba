import { existsSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { seededRandom } from '@memfleet/sandbox';
import { Fault } from './judge.ts';
import { type Kind, STEPS, type Step } from './steps/index.ts';
import { type Product, World } from './world.ts';

/** There are few names, so that a new agent often gets the name of an old one. */
const NAMES = ['ann', 'bob', 'cat', 'dan'];
/** memfleet and git wait for the disk at each write, which a disk in memory spares. */
const SCRATCH = existsSync('/dev/shm') ? '/dev/shm' : tmpdir();

/** Longer than a tick of the clock that stamps files, which lags the wall clock. No person is quicker. */
const PAUSE_MS = 12;

export interface Played {
  /** Those that were possible, up to the fault. */
  steps: Step[];
  story: string[];
  refusals: World['refusals'];
  fault?: Fault;
}

export interface PlayOptions {
  /** In place of memfleet, for tests of the oracle. */
  product?: Product;
  /** Leaves the files in this directory. */
  keepIn?: string;
}

/** Makes each step when it is asked for, so that it can look at the world and at the steps that were taken. */
export type History = (world: World, taken: Step[]) => Iterable<Step>;

export async function play(history: History, { product, keepIn }: PlayOptions = {}): Promise<Played> {
  const world = new World(keepIn ?? SCRATCH, product);
  const played: Played = { steps: [], story: world.story, refusals: world.refusals };
  try {
    await setTimeout(PAUSE_MS);
    for (const step of history(world, played.steps)) {
      const checkout = world.checkouts.get(step.at);
      played.steps.push(step);
      if (checkout && (await STEPS[step.kind][1](world, checkout, step))) await setTimeout(PAUSE_MS);
      else played.steps.pop();
    }
  } catch (error) {
    if (!(error instanceof Fault)) throw new Error(world.story.join('\n'), { cause: error });
    played.fault = new Fault(error.kind, error.detail.replaceAll(`${world.dir}/`, ''));
  } finally {
    if (!keepIn) rmSync(world.dir, { recursive: true });
  }
  return { ...played, story: world.story.map((line) => line.replaceAll(`${world.dir}/`, '')) };
}

export const randomHistory = (seed: number, length: number, without: string[] = []): History =>
  function* (world, taken) {
    const random = seededRandom(seed);
    const kinds = Object.entries(STEPS)
      .filter(([kind]) => !without.includes(kind))
      .flatMap(([kind, [weight]]) => Array.from({ length: weight }, () => kind as Kind));
    const step = (kind: Kind, at = random.pick([...world.checkouts.keys()])): Step => {
      // One of many lines that were saved at once is as likely as a whole other memory.
      const memories = [...world.account.memories.keys()].filter((id) => !/-[1-9]/.test(id));
      return {
        kind,
        at,
        id: taken.length + 1,
        who: random.pick(['root', ...NAMES]),
        to: random.pick(kind === 'agent-retire' ? ['root', ...NAMES] : NAMES),
        memory: memories.length > 0 ? random.pick(memories) : undefined,
        form: random.below(420),
      };
    };
    while (taken.length < 3) yield step('save');
    // Most projects are split before they reach a second machine.
    if (random.chance(0.7)) yield* [step('split'), step('push')];
    while (taken.length < length) yield step(random.pick(kinds));
    // A split must mend what the last steps have left open.
    for (const at of world.checkouts.keys()) yield step('split', at);
  };

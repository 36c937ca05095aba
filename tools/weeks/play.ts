import { rmSync } from 'node:fs';
import { edit, forget, save } from './agents.ts';
import { check } from './check.ts';
import { fix, split, undo } from './commands.ts';
import { add, copy, move, remove, rename, workElsewhere } from './repo.ts';
import { World } from './world.ts';

/** Says what it did, or nothing if it could not be done. */
type Step = (world: World) => string | undefined | Promise<string | undefined>;

export const STEPS: Record<string, [weight: number, step: Step]> = {
  save: [8, save],
  edit: [8, edit],
  forget: [2, forget],
  add: [2, add],
  copy: [2, copy],
  rename: [2, rename],
  remove: [1, remove],
  move: [1, move],
  clone: [1, (world) => workElsewhere(world, 'clone')],
  worktree: [1, (world) => workElsewhere(world, 'worktree')],
  split: [7, split],
  fix: [1, fix],
  undo: [5, undo],
};
const WEIGHTED = Object.entries(STEPS).flatMap(([name, [weight, step]]) =>
  Array.from({ length: weight }, () => ({ name, step })),
);

export interface Played {
  /** The kinds of step that were taken. */
  taken: Set<string>;
  /** How often a memory was found with its owner, once and current. */
  checked: number;
}

/** Plays the weeks after one migration. A fault names the steps that led to it, and leaves their files in place. */
export async function play(seed: number, steps: number): Promise<Played> {
  const world = new World(seed);
  const played: Played = { taken: new Set(), checked: 0 };
  const story: string[] = [];
  try {
    for (const step of [add, add, save, save, save, save, split]) story.push((await step(world)) ?? '');
    for (let count = 0; count < steps; count++) {
      const { name, step } = world.random.pick(WEIGHTED);
      const said = await step(world);
      if (!said) continue;
      story.push(said);
      played.taken.add(name);
      played.checked += check(world);
    }
    story.push(await split(world));
    played.checked += check(world);
  } catch (error) {
    const told = story.map((line, index) => `${index + 1}. ${line}`).join('\n');
    throw new Error(`Seed ${seed}, in ${world.sandbox.dir}:\n${told}\n${(error as Error).message}`, {
      cause: error,
    });
  }
  rmSync(world.sandbox.dir, { recursive: true });
  return played;
}

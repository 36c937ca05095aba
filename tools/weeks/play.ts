import { rmSync } from 'node:fs';
import { edit, forget, save } from './agents.ts';
import { check } from './check.ts';
import { fix, split, undo } from './commands.ts';
import { add, copy, move, remove, rename, workElsewhere } from './repo.ts';
import { addAgent, moveMemory, pin, renameAgent, retireAgent, SMALL_INDEXES, share, tidy } from './upkeep.ts';
import { World } from './world.ts';

/** Returns a description of what it did, or undefined if the step is not possible now. */
type Step = (world: World) => string | undefined | Promise<string | undefined>;

type Steps = Record<string, [weight: number, step: Step]>;

export const STEPS: Record<'by-hand' | 'upkeep', Steps> = {
  /** The user changes the fleet with mv, cp and git. */
  'by-hand': {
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
  },
  /** The user changes the fleet with `memfleet memory` and `memfleet agent`. */
  upkeep: {
    save: [16, save],
    edit: [8, edit],
    forget: [2, forget],
    split: [3, split],
    undo: [5, undo],
    'memory move': [4, moveMemory],
    'memory share': [3, share],
    'memory pin': [2, pin],
    'memory tidy': [5, tidy],
    'agent add': [2, addAgent],
    'agent rename': [2, renameAgent],
    'agent retire': [1, retireAgent],
  },
};

export type Kind = keyof typeof STEPS;

export interface Played {
  /** The kinds of step that were taken. */
  taken: Set<string>;
  /** How often a memory was found with its owner, once and current. */
  checked: number;
}

/** Plays the weeks after one migration. A fault names the steps that led to it, and leaves their files in place. */
export async function play(seed: number, steps: number, kind: Kind = 'by-hand'): Promise<Played> {
  const world = new World(seed, kind === 'upkeep' ? SMALL_INDEXES : {});
  const weighted = Object.entries(STEPS[kind]).flatMap(([name, [weight, step]]) =>
    Array.from({ length: weight }, () => ({ name, step })),
  );
  const played: Played = { taken: new Set(), checked: 0 };
  const story: string[] = [];
  try {
    for (const step of [add, add, save, save, save, save, split]) story.push((await step(world)) ?? '');
    for (let count = 0; count < steps; count++) {
      const { name, step } = world.random.pick(weighted);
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

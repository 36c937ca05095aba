import { join } from 'node:path';
import { diskView } from '@memfleet/base/files';
import { copyMemories, Intake, readStore, versionOf } from '@memfleet/model/store';
import { createSandbox, type Random, seededRandom, type Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { Draft } from './plan/index.ts';

const AGENTS = ['ann', 'bob', 'cat'];

/** Few names and wordings, so that the agents clash. */
function storeIn(dir: string, names: string[], random: Random): Tree {
  const lines = names.map((name) => `- [${name}](${name}.md) — wording ${random.below(3)}\n`);
  return {
    [`${dir}/MEMORY.md`]: `${lines.join('')}- remark ${random.below(3)}\n`,
    ...Object.fromEntries(names.map((name) => [`${dir}/${name}.md`, `${name} text ${random.below(3)}\n`])),
  };
}

it('takes in from many stores at once what it would take from each in turn', () => {
  for (let seed = 1; seed <= 40; seed++) {
    const random = seededRandom(seed);
    const someNames = () => ['a', 'b', 'c', 'd'].filter(() => random.chance(0.5));
    const { path, home } = createSandbox(
      Object.assign({}, ...['shared', ...AGENTS].map((name) => storeIn(`~/${name}`, someNames(), random))),
    );
    const [disk, to] = [diskView(), path('~/shared')];
    const shared = readStore(disk, to);
    const [atOnce, inTurn] = [0, 1].map(() => new Draft(disk, path('.'))) as [Draft, Draft];
    const intake = new Intake(atOnce, to);
    for (const name of AGENTS) {
      const from = readStore(disk, join(home, name));
      const earlier = new Map(
        shared.memories
          .filter(() => random.chance(0.7))
          .map((memory) => [memory.id, { sent: versionOf(shared, memory) }]),
      );
      expect(intake.copy(from, from.memories, { earlier })).toEqual(
        copyMemories(inTurn, from, from.memories, to, { earlier }),
      );
    }
    intake.close();

    const written = (draft: Draft) =>
      Object.fromEntries(draft.finish().changes.map(({ path, after }) => [path, String(after?.bytes)]));
    expect(written(atOnce), `seed ${seed}`).toEqual(written(inTurn));
    expect(written(atOnce)).not.toEqual({});
  }
});

import { join, posix } from 'node:path';
import { isRecord, sha256, toJsonText } from '@memfleet/base/files';
import { type MemoryOutcome, PLAN_FILE_VERSION, type PlanFile } from '@memfleet/split';
import { writeStateFile } from '../saved-choices.ts';
import type { Options } from './stages.ts';

const MOST_ASSIGNS = 6;
const PLAIN = /^\w[\w./#-]*$/;

/** The flags that make the same plan. Owners that do not fit on a command line go to a plan file in `dir`. */
export function argumentsOf({ owners, ...flags }: Options, memories: MemoryOutcome[], dir: string): string[] {
  const args = Object.entries(flags).flatMap(([key, value]) => {
    const flag = `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    if (value === true) return [flag];
    const values = isRecord(value) ? Object.entries(value).map((pair) => pair.join('=')) : [value].flat();
    return values.flatMap((one) => [flag, String(one)]);
  });
  return [...args, ...(owners ? ownerArguments(owners, memories, dir) : [])];
}

function ownerArguments({ memories: chosen }: PlanFile, all: MemoryOutcome[], dir: string): string[] {
  // --assign takes a glob, which must match this memory and no other.
  const standsAlone = (id: string) =>
    PLAIN.test(id) && all.filter((other) => [other.id, posix.basename(other.id)].includes(id)).length === 1;
  const namesOf = (owner: PlanFile['memories'][number]['owner']) => [owner ?? []].flat();
  const fits =
    chosen.length <= MOST_ASSIGNS &&
    chosen.every(
      ({ id, owner }) =>
        standsAlone(id) && namesOf(owner).length > 0 && namesOf(owner).every((name) => PLAIN.test(name)),
    );
  if (fits) return chosen.flatMap(({ id, owner }) => ['--assign', `${id}=${namesOf(owner).join(',')}`]);

  const text = toJsonText({ version: PLAN_FILE_VERSION, memories: chosen });
  const file = join(dir, `owners-${sha256(text).slice(0, 8)}.json`);
  writeStateFile(file, text);
  return ['--plan', file];
}

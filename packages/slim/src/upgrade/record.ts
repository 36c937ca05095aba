import { basename, isAbsolute, join } from 'node:path';
import {
  isFile,
  isInside,
  memoizeWeakly,
  parseStored,
  portablePath,
  readJsonObject,
  readText,
  uniqueBy,
} from '@memfleet/base/files';
import { baseOf } from '@memfleet/instructions';
import { contextOf, type Fleet, ownDirOf } from '@memfleet/model';
import * as z from 'zod/mini';
import { recordFile } from '../record.ts';

/** A file that slim made, or an import that it turned into a pointer. Paths are absolute. */
export interface Moved {
  path: string;
  /** The instruction file that the text was cut from, or that had the import. The name is that of the stored field. */
  home: string;
  /** Of a former import: the rule file with the part that subagents still inherited. */
  extract: string | undefined;
  /** The extract is a copy, and the document was never edited. */
  isCopied: boolean;
  /** `main`, `demand` or `paths:<glob>`. */
  place: string;
  /** The agent's directory at the time, which may have been renamed or copied since. */
  formerBase: string;
  /** What `home` was called at the time, if the user has since given its text to another file. */
  formerHome?: string;
}

const path = z.string().check(z.refine((text) => !isAbsolute(text) && !text.split(/[/\\]/).includes('..')));
const FORMAT = {
  name: 'record of slim',
  version: 1,
  whenDamaged: 'Restore it from git.',
  schema: z.object({
    to: z.record(z.string(), z.string()),
    files: z.array(
      z.object({
        path,
        place: z.string(),
        home: path,
        extract: z.optional(path),
        copied: z.optional(z.array(z.string())),
      }),
    ),
  }),
};

/** A record of format 1, with the paths that its files have today. */
export const readRecord = memoizeWeakly((fleet: Fleet) => {
  const { root, files } = fleet;
  const file = recordFile(fleet);
  if (readJsonObject(files, file).version !== FORMAT.version) return undefined;
  const record = parseStored(FORMAT, file, readText(files, file) ?? '');
  const stored = record.files.map(
    ({ path, home, extract, copied, place }): Moved => ({
      path: join(root, path),
      home: join(root, home),
      extract: extract && join(root, extract),
      isCopied: copied !== undefined,
      place,
      formerBase: baseOf(fleet, join(root, home)),
    }),
  );
  const listed = stored.map((one) => followHome(fleet, one, stored));
  const followed = followAgents(fleet, listed);
  const choices = followed.flatMap(({ formerBase, home }) => {
    const [from, to] = [`${portablePath(root, formerBase)}/`, `${portablePath(root, baseOf(fleet, home))}/`];
    return Object.entries(record.to).map(([name, place]) => [
      name.replace(/^=/, '').startsWith(from) ? name.replace(from, () => to) : name,
      place,
    ]);
  });
  const to: Record<string, string> = { ...Object.fromEntries(choices), ...record.to };
  const remaining = listed.filter(
    ({ home, path, extract }) => isFile(files, home) || (!extract && isFile(files, path)),
  );
  return { to, moved: [...remaining, ...followed] };
});

const pointsTo = (text: string | undefined, { path }: Moved) =>
  text?.split('\n').some((line) => line.includes(`${basename(path)}\``) && line.includes('read it when'));

/** Follows the pointers where the instructions have a new name, such as AGENTS.md. */
function followHome(fleet: Fleet, moved: Moved, all: Moved[]): Moved {
  const hasPointers = (file: string) =>
    all.some((one) => one.home === moved.home && pointsTo(readText(fleet.files, file), one));
  if (hasPointers(moved.home)) return moved;
  const home = fleet.agents
    .flatMap((agent) => contextOf(fleet, agent).loadedInstructions)
    .flatMap(({ scope, realPath }) => (scope === 'local' ? [] : realPath))
    .find((file) => baseOf(fleet, file) === moved.formerBase && hasPointers(file));
  return home ? { ...moved, home, formerHome: moved.home } : moved;
}

/** The same files in the directories of agents that were renamed or copied since. */
function followAgents(fleet: Fleet, listed: Moved[]): Moved[] {
  const { root, files } = fleet;
  const inDir = (dir: string, moved: Moved): Moved => {
    const { formerBase: from, path, home, extract } = moved;
    const renamed = (file: string) => (isInside(from, file) ? dir + file.slice(from.length) : file);
    return { ...moved, path: renamed(path), home: renamed(home), extract: extract && renamed(extract) };
  };
  const idOf = ({ path, home }: Moved) => `${path}\0${home}`;
  // A renamed agent's own entries come first, since another agent may have files of the same names.
  const shapes = uniqueBy(
    listed
      .filter(({ formerBase }) => formerBase !== root)
      .toSorted((a, b) => Number(isFile(files, a.home)) - Number(isFile(files, b.home))),
    (moved) => idOf(inDir('', moved)),
  );
  const known = new Set(listed.map(idOf));
  const found = (shapes.length > 0 ? fleet.agents : []).flatMap((agent) => {
    const dir = ownDirOf(fleet, agent);
    // A file of the same name is not enough, since it may be the user's own.
    const isPointedTo = (one: Moved) =>
      contextOf(fleet, agent).loadedInstructions.some(
        ({ realPath, document }) => isInside(dir, realPath) && pointsTo(document?.text, one),
      );
    return (dir !== root && isInside(root, dir) ? shapes : [])
      .map((shape) => inDir(dir, shape))
      .filter((one) => !known.has(idOf(one)) && isFile(files, one.home) && isFile(files, one.path))
      .filter(isPointedTo);
  });
  return uniqueBy(found, idOf);
}

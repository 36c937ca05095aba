import { basename, join } from 'node:path';
import { isFile, isInside, portablePath, uniqueBy } from '@memfleet/files';
import { type Agent, contextOf, type Fleet, ownDirOf } from '@memfleet/model';
import { POINTER_WORDS } from './marks.ts';
import type { PlacedFile, SlimRecord } from './record-types.ts';
import { baseOf } from './sources.ts';

/**
 * The record names files by their paths from the root, so it falls behind when an agent's directory is renamed, copied or
 * removed. This gives the record as it should be today. The next run of slim stores that.
 */
export function followAgents(fleet: Fleet, record: SlimRecord): SlimRecord {
  const { root, files } = fleet;
  const exists = (name: string) => isFile(files, join(root, name));
  const dirOf = ({ home }: PlacedFile) => portablePath(root, baseOf(fleet, join(root, home)));
  // A renamed agent's own entries come first, since another agent may have files of the same names.
  const ofAgents = record.files
    .filter(dirOf)
    .toSorted((a, b) => Number(exists(a.home)) - Number(exists(b.home)));
  if (ofAgents.length === 0) return record;

  // Most agents have the same files, so each is looked for once and not once for every agent that has it.
  const originals = uniqueBy(ofAgents, (file) => {
    const { path, home } = renamed(file, renamer(dirOf(file), ''));
    return `${path}\0${home}`;
  });
  const known = new Set(record.files.flatMap((file) => (exists(file.home) ? file.path : [])));
  const followed = fleet.agents.flatMap((agent) => {
    const ownDir = ownDirOf(fleet, agent);
    if (ownDir === root || !isInside(root, ownDir)) return [];
    const to = portablePath(root, ownDir);
    return originals.flatMap((original) => {
      const rename = renamer(dirOf(original), to);
      const file = renamed(original, rename);
      const isHere =
        !known.has(file.path) && exists(file.home) && exists(file.path) && pointsTo(fleet, agent, file);
      return isHere ? { file, original, rename } : [];
    });
  });
  const added = uniqueBy(followed, ({ file }) => file.path);
  const isGone = (file: PlacedFile) =>
    !exists(file.home) && (!exists(file.path) || added.some(({ original }) => original === file));
  const choices = added.flatMap(({ rename }) =>
    Object.entries(record.to).map(([name, place]) => [rename(name), place]),
  );
  return {
    ...record,
    to: { ...record.to, ...Object.fromEntries(choices), ...record.to },
    files: [...record.files.filter((file) => !isGone(file)), ...added.map(({ file }) => file)],
  };
}

/** Works on paths and on the names of sections, which start with a path or with `=` and a path. */
const renamer = (from: string, to: string) => (name: string) => {
  const mark = name.startsWith('=') ? '=' : '';
  return name.startsWith(`${mark}${from}/`) ? mark + to + name.slice(mark.length + from.length) : name;
};

const renamed = (
  { path, place, home, extract, copied }: PlacedFile,
  rename: (name: string) => string,
): PlacedFile => ({
  path: rename(path),
  place,
  home: rename(home),
  extract: extract && rename(extract),
  copied: copied?.map(rename),
});

/** A file of the same name is not enough, since it may be the user's own. */
function pointsTo(fleet: Fleet, agent: Agent, { path, home }: PlacedFile): boolean {
  const dir = baseOf(fleet, join(fleet.root, home));
  return contextOf(fleet, agent).loadedInstructions.some(
    ({ realPath, document }) =>
      isInside(dir, realPath) &&
      document?.text
        .split('\n')
        .some((line) => line.includes(`${basename(path)}\``) && POINTER_WORDS.test(line)),
  );
}

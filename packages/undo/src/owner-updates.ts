import { basename, dirname, join } from 'node:path';
import { diskView } from '@memfleet/files';
import { Draft, type Journal, type Plan } from '@memfleet/plan';
import { AGENT_MOVED, RECORD_NAME, readRecordUnlessDamaged, updateRecord } from '@memfleet/store';

// A store's record identifies its agent by the birth time and inode of the agent's directory. A plan that creates that
// directory cannot know them, so they are filled in afterwards.

/** The records to complete once a plan has been applied. */
export function ownerUpdatesAfterApply({ root, changes }: Plan): Plan {
  const disk = diskView();
  const stores = changes.flatMap(({ path, after }) =>
    after && basename(path) === RECORD_NAME ? dirname(path) : [],
  );
  return withPlaces(
    root,
    stores.flatMap((dir) => {
      const owner = readRecordUnlessDamaged(disk, dir)?.owner;
      return owner?.born === 0 && owner.inode === undefined ? [{ dir, place: owner.place }] : [];
    }),
  );
}

/** The same once an undo has put an agent back in its place. */
export const ownerUpdatesAfterUndo = (root: string, { operations = [] }: Journal): Plan =>
  withPlaces(
    root,
    operations.flatMap(({ kind, path, details }) =>
      kind === AGENT_MOVED && details?.place ? [{ dir: path, place: details.place }] : [],
    ),
  );

function withPlaces(root: string, stores: { dir: string; place: string }[]): Plan {
  const disk = diskView();
  const draft = new Draft(disk, root);
  for (const { dir, place } of stores) {
    const owner = readRecordUnlessDamaged(disk, dir)?.owner;
    if (!owner) continue;
    // A place with a config dir or a settings file is not a path. Its directory was not created again, so the recorded
    // values stay.
    const home = disk.stat(join(owner.root, place));
    const formerPlaces = owner.formerPlaces?.filter((former) => former !== place) ?? [];
    if (owner.place !== place) formerPlaces.push(owner.place);
    updateRecord(draft, dir, (record) => {
      const { born, inode } = home ? { born: home.birthtimeMs, inode: home.inode } : owner;
      record.owner = {
        ...owner,
        place,
        formerPlaces: formerPlaces.length > 0 ? formerPlaces : undefined,
        born,
        inode,
      };
    });
  }
  return draft.finish();
}

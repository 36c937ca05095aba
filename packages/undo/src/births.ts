import { basename, dirname, join } from 'node:path';
import { diskView } from '@memfleet/files';
import { Draft, type Journal, type Plan } from '@memfleet/plan';
import { AGENT_MOVED, RECORD_NAME, strangersRecord, updateRecord } from '@memfleet/store';

// A store knows its agent by the agent's directory. A plan that makes that directory cannot know it beforehand.

/** The records to complete once a plan has been applied. */
export function birthsAfterApply({ root, changes }: Plan): Plan {
  const disk = diskView();
  const stores = changes.flatMap(({ path, after }) =>
    after && basename(path) === RECORD_NAME ? dirname(path) : [],
  );
  return withPlaces(
    root,
    stores.flatMap((dir) => {
      const owner = strangersRecord(disk, dir)?.owner;
      return owner?.born === 0 && owner.inode === undefined ? [{ dir, place: owner.place }] : [];
    }),
  );
}

/** The same once an undo has put an agent back in its place. */
export const birthsAfterUndo = (root: string, { operations = [] }: Journal): Plan =>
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
    const owner = strangersRecord(disk, dir)?.owner;
    if (!owner) continue;
    // A place that is more than a directory is shared with others, and has not been made again.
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

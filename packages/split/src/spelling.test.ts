import { dirname, join } from 'node:path';
import { diskView, type FileView, selfAndAncestors } from '@memfleet/base/files';
import { fleetIn } from '@memfleet/model/testing';
import { expect, it } from 'vitest';
import { planSplit } from './index.ts';
import { splitFleet, topic } from './testing.ts';

/** The disk as macOS and Windows show it: any spelling finds a file, and a path stays as it was typed. */
function ignoringCase(): FileView {
  const disk = diskView();
  const onDisk = (path: string) =>
    selfAndAncestors(path)
      .reverse()
      .reduce((found, step) => {
        const name = step.slice(dirname(step).length).replace(/^\//, '');
        return join(
          found,
          disk.list(found).find((entry) => entry.name.toLowerCase() === name.toLowerCase())?.name ?? name,
        );
      });
  return {
    // Such a disk need not have inode numbers.
    stat: (path) => {
      const stat = disk.stat(onDisk(path));
      return stat && { ...stat, inode: undefined };
    },
    isLink: () => false,
    realPath: (path) => path,
    read: (path) => disk.read(onDisk(path)),
    chunks: (path, size) => disk.chunks(onDisk(path), size),
    list: (dir) => disk.list(onDisk(dir)),
  };
}

it('takes a repo and its store for the same ones under another spelling', async () => {
  const fleet = splitFleet({
    '$MEMORY/MEMORY.md': '- [R](r.md)\n- [A](a.md)\n- Whose?\n',
    '$MEMORY/r.md': topic('repo'),
    '$MEMORY/a.md': topic('a'),
  });
  await fleet.split();
  const respelled = fleetIn(fleet, { dir: join(fleet.dir, 'Repo'), files: ignoringCase() });
  for (const options of [{}, { from: fleet.path('$MEMORY').toUpperCase(), emptyFrom: true }]) {
    const { changes, stores } = planSplit(respelled, { ...options, unassigned: 'keep' });
    expect(changes).toEqual([]);
    expect(stores.map(({ dir }) => dir)).toEqual([fleet.path('$MEMORY')]);
  }
});

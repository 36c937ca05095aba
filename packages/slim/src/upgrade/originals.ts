import { decode, isFile, portablePath } from '@memfleet/base/files';
import { inertGit } from '@memfleet/base/git';
import { readHistory } from '@memfleet/history';
import { readJournal } from '@memfleet/history/plan';
import { baseOf } from '@memfleet/instructions';
import type { Fleet } from '@memfleet/model';
import { recordFile } from '../record.ts';
import type { Moved } from './record.ts';

/** Gives a file's text from before the first slim, if the undo journal or git still has it. */
export function originalsOf(fleet: Fleet, moved: Moved[]): (file: string) => string | undefined {
  const nameOf = (file: string) => portablePath(fleet.root, file);
  const record = nameOf(recordFile(fleet));
  const journaled = journaledChanges(fleet);
  const start = journaled.findLast(({ name, before }) => name === record && !before)?.id;

  const git = inertGit(fleet, fleet.root);
  const made = moved.map(({ path, extract }) => extract ?? path).filter((file) => isFile(fleet.files, file));
  const commitThatAdded = (names: string[]) =>
    git(
      '--literal-pathspecs',
      'log',
      '--no-show-signature',
      '--diff-filter=A',
      '--format=%H',
      '--',
      ...names,
    )?.match(/\w+/g);
  // git may ignore the record, and slim's changes may not be committed at all.
  const commit = commitThatAdded([record])?.[0] ?? commitThatAdded([record, ...made.map(nameOf)])?.at(-1);

  const read = (file: string) => {
    const change = journaled.find(
      ({ id, name }) => start !== undefined && id >= start && name === nameOf(file),
    );
    return change?.before
      ? decode(change.before.bytes)
      : git('cat-file', 'blob', `${commit ? `${commit}^` : 'HEAD'}:./${nameOf(file)}`);
  };
  return (file) => {
    const { formerHome } = moved.find(({ home }) => home === file) ?? {};
    if (formerHome) return read(formerHome);
    if (moved.some((one) => one.formerHome === file)) return undefined;
    const base = baseOf(fleet, file);
    const { formerBase = base } = moved.find(({ home }) => baseOf(fleet, home) === base) ?? {};
    return read(formerBase + file.slice(base.length));
  };
}

/** Oldest first. */
function journaledChanges({ root, files, environment }: Fleet) {
  return readHistory(root, environment.stateDir)
    .filter(({ status, problem }) => status === 'applied' && !problem)
    .toReversed()
    .flatMap(({ id, journal: file }) => {
      const journal = readJournal({ id, file, status: 'applied' });
      const formerRoot = files.realPath(journal.root ?? root);
      return journal.changes.map(({ path, before }) => ({
        id,
        name: portablePath(formerRoot, path),
        before,
      }));
    });
}

import { resolve } from 'node:path';
import { diskView, isDir, MemfleetError } from '@memfleet/base/files';
import { findRoot } from '@memfleet/model';

const isNumber = (word: string) => /^\d+$/.test(word);

const usage = (cause: string, nextStep: string) => new MemfleetError(cause, { code: 'usage', nextStep });

/** The number and the directory, in either order. A directory's name may be a number too. */
export function undoOperands(
  first: string | undefined,
  second: string | undefined,
  { list }: { list?: boolean },
): { id?: number; dir?: string } {
  const words = [first, second].filter((word) => word !== undefined);
  const number = words.find(isNumber);
  if (number === undefined) {
    if (second === undefined) return { dir: first };
    throw usage(
      `neither "${first}" nor "${second}" is the number of a change`,
      '`memfleet undo --list` shows the numbers.',
    );
  }
  const disk = diskView();
  if (second === undefined && isDir(disk, resolve(number))) {
    if (list || findRoot(disk, number) !== findRoot(disk, '.')) return { dir: number };
    throw usage(
      `${number} could be a change or the directory of that name`,
      `Write \`memfleet undo ${number} .\` for the change, or \`memfleet undo ./${number}\` for the directory.`,
    );
  }
  if (list) throw usage('--list shows every change', `Leave out either --list or ${number}.`);
  return { id: Number(number), dir: number === first ? second : first };
}

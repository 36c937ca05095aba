import { join } from 'node:path';
import { groupBy, isDir, readText, unique } from '@memfleet/files';
import { ignoredAmong } from '@memfleet/git';
import type { Fleet, FleetStore } from '@memfleet/model';
import { linksIn, pathInStore } from '@memfleet/store';
import { notesIn } from '../tidy/orphans.ts';
import type { Statement } from './statements.ts';

const PATH = /(?<![\w./~@*{}<>$\\-])(?:\w[\w.-]{0,80}\/){1,12}[\w.-]{1,80}\.[a-z]\w{0,6}(?![\w/*{<])/g;
/** A memory with such words already says that the file has gone. */
const SAYS_SO =
  /delet|remov|\bgone\b|archiv|\bmoved\b|renamed|replaced|supersed|no longer|exist|gelöscht|elimin|supprim|удал|删除|削除|삭제/i;

/** For each statement, the missing repo files that it names, or that its topic file names. */
export function goneFilesIn(
  fleet: Fleet,
  { dir, agents }: FleetStore,
  statements: Statement[],
): Map<Statement, string[]> {
  const { files, root } = fleet;
  const bases = unique([root, ...agents.map((agent) => agent.dir), dir]);
  const notes = new Set(notesIn(files, dir));
  // A path whose first folder is missing too is more likely another project's, or an example.
  const isGone = (path: string) =>
    isDir(files, join(root, path.split('/')[0] as string)) &&
    !bases.some((base) => files.stat(join(base, path)));

  const found = statements.flatMap((statement) => {
    const file = linksIn(statement.text, { mentions: false }).find(({ target }) => notes.has(target))?.target;
    const lines = [
      `${statement.context.replaceAll('\n', ' ')} ${statement.prose}`,
      ...((file && readText(files, pathInStore(dir, file))) || '').split(/\n\s*\n/),
    ];
    const named = lines.flatMap((line) =>
      (line.includes('/') ? (line.match(PATH) ?? []) : []).map((path) => ({ path, line })),
    );
    return [...groupBy(named, ({ path }) => path)]
      .filter(([path, uses]) => isGone(path) && !uses.some(({ line }) => SAYS_SO.test(line)))
      .map(([path]) => ({ statement, path }));
  });
  // What git ignores is built or private, and may be absent from this clone alone.
  const ignored = ignoredAmong(fleet, unique(found.map(({ path }) => join(root, path))));
  const gone = found.filter(({ path }) => !ignored.has(join(root, path)));
  return new Map(
    [...groupBy(gone, ({ statement }) => statement)].map(([statement, own]) => [
      statement,
      own.map(({ path }) => path),
    ]),
  );
}

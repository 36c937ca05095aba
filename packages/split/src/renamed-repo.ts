import { dirname, join, relative } from 'node:path';
import { isInside, readText } from '@memfleet/base/files';
import { gitRootOf, inertGit, projectDirOf } from '@memfleet/base/git';
import type { Fleet } from '@memfleet/model';
import { INDEX_NAME, projectKey } from '@memfleet/model/claude-code';
import { launchOf, openingOf, transcriptsByAge } from '@memfleet/model/transcripts';

/** Shorter instructions, such as `@AGENTS.md`, are the same in many projects. */
const TELLING_CHARS = 20;

/** Why the sessions of a directory that is gone seem to have been this repo's. */
export interface SessionSign {
  dir: string;
  /** What that directory had in common with this repo, worded to end a sentence. */
  sign: string;
  isStrong: boolean;
}

/** Judges by the last session under a project key. */
export function signInSessions(fleet: Fleet, key: string): SessionSign | undefined {
  const { files, root, environment } = fleet;
  const [last] = transcriptsByAge(files, environment.configDir, key);
  const dir = last && launchOf(files, last.file).dir;
  if (!last || !dir || projectKey(dir) !== key || files.stat(dir)) return undefined;

  const project = projectDirOf(files, root);
  const { given, gitSnapshot } = openingOf(files)(last.file);
  const commit = /^Recent commits:\n([\da-f]{7,}) /m.exec(gitSnapshot)?.[1];
  if (
    commit &&
    gitRootOf(files, root) &&
    inertGit(fleet, root)('cat-file', '-t', commit)?.trim() === 'commit'
  )
    return { dir, sign: "this repo's commits", isStrong: true };
  const own = given.filter(({ path }) => isInside(dir, path));
  const isHere = ({ path, text }: (typeof own)[number]) =>
    readText(files, join(project, relative(dir, path)))?.includes(text);
  if (!commit && own.some((one) => one.text.length >= TELLING_CHARS && isHere(one)))
    return { dir, sign: "this project's instructions", isStrong: true };

  // A weak sign, but worth a question: a sibling directory has gone, this project has no memory yet, and nothing
  // contradicts a rename.
  const isUnused = !files.stat(
    join(environment.configDir, 'projects', projectKey(project), 'memory', INDEX_NAME),
  );
  const wasThere = (files.stat(project)?.birthtimeMs ?? 0) <= last.time;
  return !commit && own.every(isHere) && isUnused && wasThere && dirname(dir) === dirname(project)
    ? { dir, sign: 'the same parent folder', isStrong: false }
    : undefined;
}

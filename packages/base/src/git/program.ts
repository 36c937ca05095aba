import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { isInside } from '../files/index.ts';

/**
 * The PATH without the entries through which a repo could supply its own programs: relative ones, and those inside the
 * repo, such as the `node_modules/.bin` that npx adds.
 */
export function trustedDirs(path: string, repo: string, home: string): string[] {
  const isFromRepo = (dir: string) => isInside(repo, resolve(dir)) && !isInside(repo, home);
  return path
    .split(delimiter)
    .map((dir) => dir.replace(/^"(.*)"$/, '$1'))
    .filter((dir) => isAbsolute(dir) && !isFromRepo(dir));
}

/** Gives an absolute path, because Windows looks for a bare name in the working directory first. */
export function findGit(dirs: string[]): string | undefined {
  const name = process.platform === 'win32' ? 'git.exe' : 'git';
  return dirs.map((dir) => join(dir, name)).find(isProgram);
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

// What a merge has done that neither of its sides did.
import { portablePath } from '../files/index.ts';
import type { Repo } from './ignored.ts';
import { inertGit } from './inert-git.ts';

/** How many of a commit's files match the pathspec and have the text. */
function holdersIn(repo: Repo, commit: string, text: string, pathspec: string): number {
  const found = inertGit(repo, repo.root)(
    'grep',
    '--no-textconv',
    '-lzF',
    '-e',
    text,
    commit,
    '--',
    pathspec,
  );
  return found?.match(/\0/g)?.length ?? 0;
}

const onlyThis = ({ root }: Repo, path: string) => `:(literal)${portablePath(root, path)}`;

/** The commit that put the text in the file, unless a later one that is no merge has taken it out. */
function commitThatAdded(repo: Repo, path: string, text: string): string | undefined {
  const log = ['log', '-1', '--format=%H', '--full-history', '--no-merges', '--no-follow'];
  const inert = ['--no-textconv', '--no-show-signature'];
  const commit = inertGit(repo, repo.root)(...log, ...inert, `-S${text}`, '--', onlyThis(repo, path))?.trim();
  return commit && holdersIn(repo, commit, text, onlyThis(repo, path)) > 0 ? commit : undefined;
}

/** Whether `text` came into a JSON file as `key` became false, and a merge has kept the key and taken out the text. */
export function wasDroppedByMerge(repo: Repo, path: string, text: string, key: string): boolean {
  const has = (commit: string, some: string) => holdersIn(repo, commit, some, onlyThis(repo, path)) > 0;
  if (!has('HEAD', `"${key}"`) || has('HEAD', text)) return false;
  const commit = commitThatAdded(repo, path, `"${key}": false`);
  return !!commit && has(commit, text) && !!commitThatAdded(repo, path, text);
}

/** Whether no other settings file had the text in the commit that put it in this one. A copy comes beside its original. */
export function cameAlone(repo: Repo, path: string, text: string): boolean {
  const commit = commitThatAdded(repo, path, text);
  return !!commit && holdersIn(repo, commit, text, '*settings*.json') === 1;
}

import { MemfleetError } from '@memfleet/base/files';

const PROGRESS =
  /^(?:remote: )?(?:(?:Enumerating|Counting|Compressing|Writing|Receiving|Unpacking|Checking) objects: +\d|Resolving deltas: +\d|Delta compression using|Total \d+ \(delta)/;

/** All that git, ssh and the server said, less the progress. The reason may come first, or after a long banner. */
const linesOf = (said: string) =>
  said
    .split(/[\r\n]/)
    .map((line) => line.trimEnd())
    .filter((line) => line && line !== 'remote:' && !PROGRESS.test(line));

const commandOf = (args: string[]) => args.find((arg, at) => arg !== '-c' && args[at - 1] !== '-c');

export function localFailure(args: string[], said: string, dir: string): MemfleetError {
  const reason = linesOf(said).filter((line) => !/^(?:hint:|fast-import: dumping)/.test(line));
  return new MemfleetError(`git ${commandOf(args)} failed: ${reason.join(' ').replace(/\s+/g, ' ')}`, {
    code: 'file-system',
    file: dir,
    nextStep: 'No memory is lost. Mend that, then run the command again.',
  });
}

export function remoteFailure(args: string[], said: string): MemfleetError {
  const cause = [`git ${commandOf(args)} failed:`, ...linesOf(said)].join('\n');
  return new MemfleetError(cause, { code: 'remote-failed', nextStep: adviceFor(cause) });
}

export const FOUND_SECRET =
  /^remote:.*(?:push protection|contain secrets|secrets? (?:detected|found)).*\[remote rejected\]/ims;

/** The first match is used. git's own message is always shown, so a failure with no match only lacks advice. */
const ADVICE: [RegExp, string][] = [
  [
    FOUND_SECRET,
    'The server found a credential. In the path that it names, the first folder is the store. Take the credential out of that memory, then run `memfleet sync --purge`, since the history still has it.',
  ],
  [
    /hash algorithm|mismatched algorithms|object format/,
    'Sync needs a SHA-1 repository. Make one with `git init --bare --object-format=sha1`, and name it with --remote.',
  ],
  [
    /'refs\/heads\/memfleet' exists|refname conflict|directory file conflict/,
    'A branch named `memfleet` in the remote is in the way of the branches `memfleet/…`. Rename it, or name another repository with --remote.',
  ],
  [
    /\[remote rejected\]/,
    'The server refused the push. Your memories are recorded on this machine, and go with the first sync that it accepts.',
  ],
  [
    /Host key verification failed/,
    'Connect to that host once with ssh and check its key, then run `memfleet sync` again.',
  ],
  [
    /Authentication failed|could not read (?:Username|Password)|Permission denied \(|returned error: 40[13]/,
    "Give your git a credential that may write to the remote, then run `memfleet sync` again. Sync uses your own git config, and not the project's .git/config.",
  ],
];

export const adviceFor = (cause: string): string =>
  ADVICE.find(([sign]) => sign.test(cause))?.[1] ??
  'Check that your own git can reach the remote, then run `memfleet sync` again.';

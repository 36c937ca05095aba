import { spawn } from 'node:child_process';
import { devNull } from 'node:os';
import { MemfleetError } from '@memfleet/files';
import { findGit, trustedDirs } from '@memfleet/git';
import type { Fleet } from '@memfleet/model';

export interface RunOptions {
  input?: Uint8Array | string;
  /** It talks to the remote. */
  isRemote?: boolean;
  /** Exit code 1 with no message means "no result", and is no failure. */
  mayFindNothing?: boolean;
}

export type HistoryGit = (args: string[], options?: RunOptions) => Promise<Buffer>;

/** These would point git at the project, as they do inside one of its hooks. */
const OF_ANOTHER_REPO =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|PREFIX|DEFAULT_HASH)$/;
const SETTINGS = [
  `core.hooksPath=${devNull}`,
  'core.fsync=objects,reference',
  'gc.autoDetach=false',
  'transfer.fsckObjects=true',
];
const REMOTE_TIMEOUT_MS = 120_000;

/** The user's own git, with their config and credentials, on one bare repository. Nothing is ever checked out. */
export function gitAt(
  { root, environment }: Pick<Fleet, 'root' | 'environment'>,
  gitDir: string,
  mayPrompt = false,
): HistoryGit {
  const { variables, home } = environment;
  const program = findGit(trustedDirs(variables.PATH ?? variables.Path ?? '', root, home));
  const env = {
    ...Object.fromEntries(Object.entries(variables).filter(([name]) => !OF_ANOTHER_REPO.test(name))),
    LC_ALL: 'C',
    ...(!mayPrompt && { GIT_TERMINAL_PROMPT: '0' }),
  };
  return (args, { input, isRemote, mayFindNothing } = {}) =>
    new Promise((resolve, reject) => {
      if (!program)
        throw new MemfleetError('git is not installed', {
          code: 'not-found',
          nextStep: 'Install git, which keeps the history.',
        });
      const child = spawn(
        program,
        [`--git-dir=${gitDir}`, ...SETTINGS.flatMap((one) => ['-c', one]), ...args],
        {
          cwd: gitDir,
          env,
          windowsHide: true,
        },
      );
      const [output, errors]: [Buffer[], Buffer[]] = [[], []];
      const fail = (cause: string) => {
        clearTimeout(timer);
        reject(failureOf(args, cause, isRemote ? undefined : gitDir));
      };
      // ssh may outlive git and keep the pipes open, so this does not wait for them.
      const giveUp = () => {
        child.kill();
        for (const stream of [child.stdout, child.stderr]) stream.destroy();
        fail(`no answer in ${REMOTE_TIMEOUT_MS / 1000} s`);
      };
      const timer = isRemote ? setTimeout(giveUp, REMOTE_TIMEOUT_MS) : undefined;
      child.stdout.on('data', (chunk) => output.push(chunk));
      child.stderr.on('data', (chunk) => errors.push(chunk));
      child.stdin.on('error', () => {}).end(input);
      child.on('error', ({ message }) => fail(message));
      child.on('close', (status) => {
        clearTimeout(timer);
        if (status === 0 || (mayFindNothing && status === 1 && errors.length === 0))
          resolve(Buffer.concat(output));
        else fail(Buffer.concat(errors).toString());
      });
    });
}

function failureOf([command]: string[], said: string, gitDir: string | undefined): MemfleetError {
  const lines = said
    .split('\n')
    .filter((line) => line.trim() && !/^(?:hint:|To |fast-import: dumping)/.test(line));
  const cause = `git ${command} failed: ${lines.slice(0, 3).join(' ').replace(/\s+/g, ' ').trim()}`;
  if (gitDir)
    return new MemfleetError(cause, {
      code: 'file-system',
      file: gitDir,
      nextStep: 'No memory is lost. Mend that, then run the command again.',
    });
  const isOvertaken = /\((?:fetch first|non-fast-forward)\)|cannot lock ref/.test(said);
  return new MemfleetError(isOvertaken ? 'another machine pushed meanwhile' : cause, {
    code: isOvertaken ? 'changed-meanwhile' : 'remote-failed',
    nextStep: isOvertaken
      ? 'Run `memfleet sync` again.'
      : 'Check that your own git can reach the remote, then run `memfleet sync` again.',
  });
}

import { spawn } from 'node:child_process';
import { devNull } from 'node:os';
import { delimiter } from 'node:path';
import { MemfleetError } from '@memfleet/base/files';
import { findGit, trustedDirs } from '@memfleet/base/git';
import type { Fleet } from '@memfleet/model';
import { localFailure, remoteFailure } from './failure.ts';
import { conditionalIncludes, LIST_CONFIG } from './includes.ts';
import type { GitOptions } from './options.ts';

export interface RunOptions {
  input?: Uint8Array | string;
  /** A command for the remote gets the user's git config for this project, and is stopped after a long silence. */
  isRemote?: boolean;
  /** Exit code 1 with no message means "no result", and is no failure. */
  mayFindNothing?: boolean;
}

export type HistoryGit = (args: string[], options?: RunOptions) => Promise<Buffer>;
type Site = Pick<Fleet, 'root' | 'environment'>;

/** These would point git at the project, as they do inside one of its hooks. */
const OF_ANOTHER_REPO =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|PREFIX)$/;
const TICK_SECONDS = 5;
const MOST_SILENT_SECONDS = 60;
const SETTINGS = [
  `core.hooksPath=${devNull}`,
  'core.fsync=objects,reference',
  'gc.autoDetach=false',
  'transfer.fsckObjects=true',
  // The user's options are meant for their code's server. Another server refuses them, or skips a check for them.
  'push.pushOption=',
  // git's http helper keeps running after git is killed. These limits make it exit.
  'http.lowSpeedLimit=1',
  `http.lowSpeedTime=${2 * MOST_SILENT_SECONDS}`,
];

interface Call extends RunOptions, Pick<GitOptions, 'onWait'> {
  cwd: string;
  variables: Record<string, string>;
  failure: (said: string) => MemfleetError;
}

function runGit({ root, environment }: Site, args: string[], call: Call): Promise<Buffer> {
  const { variables, home } = environment;
  const dirs = trustedDirs(variables.PATH ?? variables.Path ?? '', root, home);
  const inherited = Object.entries(variables).filter(
    ([name]) => !OF_ANOTHER_REPO.test(name) && name !== 'Path',
  );
  const env = {
    ...Object.fromEntries(inherited),
    PATH: dirs.join(delimiter),
    LC_ALL: 'C',
    ...call.variables,
  };
  return new Promise((resolve, reject) => {
    const program = findGit(dirs);
    if (!program)
      throw new MemfleetError('git is not installed', {
        code: 'not-found',
        nextStep: 'Install git, which keeps the history.',
      });
    const child = spawn(program, args, { cwd: call.cwd, env, windowsHide: true });
    const output: Buffer[] = [];
    let [said, seconds, heardAt] = ['', 0, 0];
    const fail = (cause: string) => {
      clearInterval(timer);
      reject(call.failure(cause));
    };
    const tick = () => {
      seconds += TICK_SECONDS;
      // The last piece is left out, since half a credential would not be recognised and masked.
      const lines = said.split(/[\r\n]/).slice(0, -1);
      if (seconds - heardAt < MOST_SILENT_SECONDS)
        return call.onWait?.({ seconds, said: lines.findLast((line) => line.trim())?.trim() });
      // ssh may outlive git and keep the pipes open, so this does not wait for them.
      child.kill();
      for (const stream of [child.stdout, child.stderr]) stream.destroy();
      fail([...lines, `no answer in ${MOST_SILENT_SECONDS} s`].join('\n'));
    };
    const timer = call.isRemote ? setInterval(tick, TICK_SECONDS * 1000) : undefined;
    child.stdout.on('data', (chunk) => output.push(chunk));
    child.stderr.setEncoding('utf8').on('data', (text) => {
      said += text;
      heardAt = seconds;
    });
    child.stdin.on('error', () => {}).end(call.input);
    child.on('error', ({ message }) => fail(message));
    child.on('close', (status) => {
      clearInterval(timer);
      if (status === 0 || (call.mayFindNothing && status === 1 && !said)) resolve(Buffer.concat(output));
      else fail(said);
    });
  });
}

/**
 * Asks about the project's config, refs and commits. Unlike `inertGit`, it gives git's reason for a failure, and works
 * with an old git. So it is only for commands that read no work tree, which start none of the repo's programs.
 */
export async function askProject(site: Site, ...args: string[]): Promise<string> {
  const output = await runGit(site, args, {
    cwd: site.root,
    variables: { GIT_ALLOW_PROTOCOL: '', GIT_NO_LAZY_FETCH: '1' },
    failure: (said) => localFailure(args, said, site.root),
  });
  return output.toString();
}

/** The user's own git, with their config and credentials, on one bare repository. Nothing is ever checked out. */
export function gitAt(site: Site, gitDir: string, { mayPrompt, onWait }: GitOptions = {}): HistoryGit {
  const variables = { GIT_DEFAULT_HASH: 'sha1', ...(!mayPrompt && { GIT_TERMINAL_PROMPT: '0' }) };
  let includes: Promise<string[]> | undefined;
  const findIncludes = async () =>
    conditionalIncludes(
      site,
      await askProject(site, ...LIST_CONFIG).catch(() => ''),
      async () => `${await git(LIST_CONFIG)}`,
    );
  const git: HistoryGit = async (args, options = {}) => {
    if (options.isRemote) includes ??= findIncludes();
    const files = (options.isRemote && (await includes)) || [];
    const settings = [...files.map((file) => `include.path=${file}`), ...SETTINGS];
    return runGit(site, [`--git-dir=${gitDir}`, ...settings.flatMap((one) => ['-c', one]), ...args], {
      ...options,
      cwd: gitDir,
      variables,
      onWait,
      failure: (said) => (options.isRemote ? remoteFailure(args, said) : localFailure(args, said, gitDir)),
    });
  };
  return git;
}

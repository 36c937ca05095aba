import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { delimiter, isAbsolute } from 'node:path';
import { MAX_FILE_BYTES } from '@memfleet/files';
import { GIT_SNAPSHOT_CAP } from '../client.ts';
import type { Place } from '../fleet/types.ts';

export interface GitSnapshot {
  /** As the client words it, with the status cut. */
  loaded: string;
  /** The same with the whole status. */
  text: string;
  statusChars: number;
}

const OPENING =
  'This is the git status at the start of the conversation. Note that this status is a snapshot in time, and will not update during the conversation.';
const CUT_NOTICE =
  '\n... (truncated because it exceeds 2k characters. If you need more information, run "git status" using Bash)';

/** Undefined where git is absent or cannot read the repo. */
export function gitSnapshotOf(place: Place, dir: string): GitSnapshot | undefined {
  const git = inertGit(place, dir);
  // A submodule's working tree would be read under that submodule's own config.
  const raw = git('status', '--short', '--ignore-submodules=dirty')?.trimEnd();
  if (raw === undefined) return undefined;
  const status = place.client.untrimmedStatus ? raw : raw.trim();
  const ask = (...args: string[]) => git(...args)?.trim() || undefined;
  const remoteHead = ask('symbolic-ref', '--short', 'refs/remotes/origin/HEAD')?.replace(/^origin\//, '');
  const main =
    remoteHead ??
    ['main', 'master'].find((name) => ask('rev-parse', '--verify', '--quiet', `refs/remotes/origin/${name}`));
  const user = ask('config', 'user.name');
  const head = [
    OPENING,
    `Current branch: ${ask('symbolic-ref', '--short', 'HEAD') ?? 'HEAD'}`,
    `Main branch (you will usually use this for PRs): ${main ?? 'main'}`,
    ...(user ? [`Git user: ${user}`] : []),
  ];
  const commits =
    ask('log', '--oneline', '--no-show-signature', '-n', String(GIT_SNAPSHOT_CAP.commits)) ?? '';
  const worded = (shown: string) =>
    [...head, `Status:\n${shown || '(clean)'}`, `Recent commits:\n${commits}`].join('\n\n').trim();
  const isCut = status.length > GIT_SNAPSHOT_CAP.statusChars;
  return {
    text: worded(status),
    loaded: worded(isCut ? status.slice(0, GIT_SNAPSHOT_CAP.statusChars) + CUT_NOTICE : status),
    statusChars: status.length,
  };
}

/** Runs git with every setting through which a repo could start a program switched off. It writes nothing. */
function inertGit({ environment }: Place, cwd: string) {
  const { variables, home } = environment;
  const overrides: [key: string, value: string][] = [
    ['core.fsmonitor', ''],
    ['core.hooksPath', devNull],
    ['protocol.allow', 'never'],
  ];
  const git = (...args: string[]) => {
    const config = overrides.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${index}`, key],
      [`GIT_CONFIG_VALUE_${index}`, value],
    ]);
    const env = {
      // A relative entry would find a `git` in the repo itself.
      PATH: (variables.PATH ?? '').split(delimiter).filter(isAbsolute).join(delimiter),
      HOME: home,
      XDG_CONFIG_HOME: variables.XDG_CONFIG_HOME,
      GIT_ALLOW_PROTOCOL: '',
      GIT_NO_LAZY_FETCH: '1',
      GIT_CONFIG_COUNT: String(overrides.length),
      ...Object.fromEntries(config),
    };
    if (!env.PATH) return undefined;
    const { status, stdout } = spawnSync('git', ['--no-optional-locks', '--no-pager', ...args], {
      cwd,
      env,
      encoding: 'utf8',
      timeout: 20_000,
      maxBuffer: MAX_FILE_BYTES,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    return status === 0 ? stdout : undefined;
  };

  // git before 2.31 ignores config in the environment, and then nothing here would be safe.
  const keys = git('config', '--list', '--name-only', '-z')?.split('\0');
  if (git('config', 'core.hooksPath')?.trim() !== devNull || !keys) return () => undefined;
  for (const key of keys.filter((name) => /^filter\..*\.(?:clean|smudge|process|required)$/s.test(name))) {
    overrides.push([key, key.endsWith('required') ? 'false' : '']);
  }
  return git;
}

import { inertGit, STATUS } from '@memfleet/base/git';
import { GIT_SNAPSHOT_CAP } from '../claude-code/index.ts';
import type { Workspace } from '../fleet/types.ts';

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

/** The status part of the snapshot alone, uncut. */
export const gitStatusOf = (workspace: Workspace, dir: string): string | undefined =>
  inertGit(workspace, dir)(...STATUS)?.trimEnd();

/** Undefined where git is absent or cannot read the repo. */
export function gitSnapshotOf(workspace: Workspace, dir: string): GitSnapshot | undefined {
  const git = inertGit(workspace, dir);
  const raw = gitStatusOf(workspace, dir);
  if (raw === undefined) return undefined;
  const status = workspace.client.untrimmedStatus ? raw : raw.trim();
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

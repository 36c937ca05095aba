import { execFileSync } from 'node:child_process';
import type { AgentConfig } from '@memfleet/model';
import type { Sandbox, Tree } from '@memfleet/sandbox';
import { variablesOf } from '../support/cli.ts';

/** One statement about the client. Words like `MK-name` in its files show what arrives. */
export interface Case {
  name: string;
  files: Tree | ((sandbox: Sandbox) => Tree);
  prepare?(sandbox: Sandbox): void;
  sandbox?: { git?: boolean; repoName?: string };
  /** The launch dir, from the repo. */
  dir?: string;
  variables?(sandbox: Sandbox): Record<string, string>;
  /** How the agent is started, as the config would say it. */
  agent?: AgentConfig;
  /** The statement is about the second session, after one whole earlier one. */
  isSecondSession?: boolean;
  /** It is about a channel that was measured on no older client. */
  isRecent?: boolean;
  subagentType?: string;
  /** Exactly the marks that reach the main thread, less `MK-`, for the newest client. */
  main: string;
  /** The same for the subagent, where it differs. */
  subagent?: string;
  /** `main` for older clients, where it differs. */
  older?: Record<string, string>;
}

export const hook = (command: string, entry: object = {}, fields: object = {}) => ({
  ...entry,
  hooks: [{ type: 'command', command, ...fields }],
});
export const onStart = (...commands: string[]) => ({
  hooks: { SessionStart: commands.map((command) => hook(command)) },
});

export const approval = (dir: string) => ({
  projects: { [dir]: { hasClaudeMdExternalIncludesApproved: true } },
});

export const trust = (dir: string) => ({
  '~/.claude.json': { projects: { [dir]: { hasTrustDialogAccepted: true } } },
});

/** `fields` are more lines of frontmatter. */
export const skill = (description: string, fields = '', body = 'Do it.') =>
  `---\ndescription: ${description}\n${fields}\n---\n${body}\n`;
export const definition = (name: string, description: string, fields = '', body = 'You help.') =>
  skill(description, `name: ${name}\n${fields}`, body);

export const recent = (cases: Case[]): Case[] => cases.map((statement) => ({ ...statement, isRecent: true }));

/** Text of exactly this length that starts and ends with the given words, in lines of 200 chars. */
export function sized(chars: number, start: string, end: string, filler = 'x'): string {
  const middle = `${filler.repeat(199)}\n`
    .repeat(chars / 200 + 1)
    .slice(0, chars - start.length - end.length - 2);
  return `${start} ${middle} ${end}`;
}

export function git(sandbox: Pick<Sandbox, 'repo' | 'variables'>, ...args: string[]): void {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  execFileSync('git', [...identity, ...args], {
    cwd: sandbox.repo,
    env: variablesOf(sandbox),
    stdio: 'ignore',
  });
}

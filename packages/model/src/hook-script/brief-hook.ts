import { posix } from 'node:path';

/** Both are in `.claude/memfleet` at the root, once for the whole repo. */
export const BRIEF_SCRIPT = '.claude/memfleet/briefs.cjs';
export const BRIEF_LIST = '.claude/memfleet/briefs.txt';

export interface BriefCommand {
  /** From the launch dir. */
  script: string;
  part: number;
  hooks: number;
}

const COMMAND = /^node "\$\{CLAUDE_PROJECT_DIR\}\/((?:\.\.\/)*\.claude\/memfleet\/briefs\.cjs)" (\d+) (\d+)$/;

/** The client fills in the braced variable itself, so this works in `sh` and in PowerShell. */
export const formatBriefCommand = (toRoot: string, part: number, hooks: number): string =>
  `node "\${CLAUDE_PROJECT_DIR}/${posix.join(toRoot, BRIEF_SCRIPT)}" ${part} ${hooks}`;

export function parseBriefCommand(command: unknown): BriefCommand | undefined {
  const [, script, part, hooks] = (typeof command === 'string' && COMMAND.exec(command)) || [];
  return script ? { script, part: Number(part), hooks: Number(hooks) } : undefined;
}

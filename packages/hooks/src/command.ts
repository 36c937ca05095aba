import { OLD_SCRIPT_NAME, SCRIPT_NAME, type ScriptName } from './script.ts';

/** The client sets these for every hook, so a command needs no path that is particular to one machine. */
export type BaseVariable = 'CLAUDE_PROJECT_DIR' | 'CLAUDE_CONFIG_DIR';

export interface GeneratedCommand {
  base: BaseVariable;
  /** The script's directory, below `base`. It holds nothing that a shell would interpret. */
  subdir: string;
  script: ScriptName;
  group: string;
  part: number;
}

/** Passed instead of a group's name, in the PreToolUse hook that allows a Read. */
export const ALLOW_READ = 'allow-read';

/** The same for the PermissionRequest hook that opens a shared store. */
export const ALLOW_SHARED = 'allow-shared';

const BASE = '(CLAUDE_PROJECT_DIR|CLAUDE_CONFIG_DIR)';
const SUBDIR = '([^"\'$`\\\\]*memfleet[^"\'$`\\\\]*)';
const ARGUMENTS = '([a-z-]+) (\\d+)';
const COMMANDS = [
  `^node -e "require\\('module'\\)\\.createRequire\\(process\\.execPath\\)\\(process\\.env\\.${BASE}\\+'/${SUBDIR}/(hook\\.cjs)'\\)" ${ARGUMENTS}$`,
  `^node "\\$${BASE}/${SUBDIR}/(hook\\.mjs)" ${ARGUMENTS}$`,
].map((pattern) => new RegExp(pattern));

/**
 * Node reads the variable itself, because no way to write one works in both `sh` and PowerShell on every client. A plain
 * `require` would read the project's package.json first, and fail while that has a merge conflict.
 */
export const formatCommand = ({ base, subdir, script, group, part }: GeneratedCommand): string =>
  script === OLD_SCRIPT_NAME
    ? `node "$${base}/${subdir}/${script}" ${group} ${part}`
    : `node -e "require('module').createRequire(process.execPath)(process.env.${base}+'/${subdir}/${SCRIPT_NAME}')" ${group} ${part}`;

/** Recognises the commands that any version of memfleet has written. */
export function parseCommand(command: string): GeneratedCommand | undefined {
  const [, base, subdir, script, group, part] =
    COMMANDS.map((form) => form.exec(command)).find(Boolean) ?? [];
  if (!subdir || !group) return undefined;
  return { base: base as BaseVariable, subdir, script: script as ScriptName, group, part: Number(part) };
}

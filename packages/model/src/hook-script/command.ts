import { parseBriefCommand } from './brief-hook.ts';
import { MANIFEST_NAME } from './manifest.ts';
import { FLEET_SCRIPT, FLEET_SCRIPT_NAME, OLD_SCRIPT_NAME, type ScriptName } from './script.ts';

/** The client sets these for every hook, so a command needs no path that is particular to one machine. */
export type BaseVariable = 'CLAUDE_PROJECT_DIR' | 'CLAUDE_CONFIG_DIR';

export interface GeneratedCommand {
  base: BaseVariable;
  /** The directory of the manifest and of a site's own script, below `base`. It holds nothing that a shell would interpret. */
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
/** Walks up to the repo's script, so that an agent can move to any depth. It never leaves the repo. */
const RUN_FLEET_SCRIPT = `d=fs.realpathSync(p),f='/${FLEET_SCRIPT}';while(!fs.existsSync(d+f)&&!fs.existsSync(d+'/.git')&&d!=path.dirname(d))d=path.dirname(d);require('module').createRequire(process.execPath)(d+f)`;
const COMMANDS = [
  `^node -e "let p=process\\.env\\.${BASE},${RUN_FLEET_SCRIPT.replace(/[().+]/g, '\\$&')}\\(p\\+'/${SUBDIR}/(context\\.json)'\\)" ${ARGUMENTS}$`,
  `^node -e "require\\('module'\\)\\.createRequire\\(process\\.execPath\\)\\(process\\.env\\.${BASE}\\+'/${SUBDIR}/(hook\\.cjs)'\\)" ${ARGUMENTS}$`,
  `^node "\\$${BASE}/${SUBDIR}/(hook\\.mjs)" ${ARGUMENTS}$`,
].map((pattern) => new RegExp(pattern));

/**
 * Node reads the variable itself, because no way to write one works in both `sh` and PowerShell on every client. A plain
 * `require` would read the project's package.json first, and fail while that has a merge conflict.
 */
export function formatCommand({ base, subdir, script, group, part }: GeneratedCommand): string {
  if (script === OLD_SCRIPT_NAME) return `node "$${base}/${subdir}/${script}" ${group} ${part}`;
  const code =
    script === FLEET_SCRIPT_NAME
      ? `let p=process.env.${base},${RUN_FLEET_SCRIPT}(p+'/${subdir}/${MANIFEST_NAME}')`
      : `require('module').createRequire(process.execPath)(process.env.${base}+'/${subdir}/${script}')`;
  return `node -e "${code}" ${group} ${part}`;
}

/** Such a hook is set up for each launch dir that needs it, and is never to be copied by hand. */
export const isGeneratedCommand = (command: string): boolean =>
  Boolean(parseCommand(command) ?? parseBriefCommand(command));

/** Recognises the commands that any version of memfleet has written. */
export function parseCommand(command: string): GeneratedCommand | undefined {
  const [, base, subdir, file, group, part] = COMMANDS.map((form) => form.exec(command)).find(Boolean) ?? [];
  if (!subdir || !group) return undefined;
  const script = file === MANIFEST_NAME ? FLEET_SCRIPT_NAME : (file as ScriptName);
  return { base: base as BaseVariable, subdir, script, group, part: Number(part) };
}

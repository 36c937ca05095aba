import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';

export type Variables = Readonly<Record<string, string | undefined>>;

/** All that memfleet takes from the machine, other than files. */
export interface Environment {
  variables: Variables;
  home: string;
  /** The client's config dir, for agents that do not have one of their own. */
  configDir: string;
  /** Where an administrator's policy files are. */
  managedDir: string;
  /** Where memfleet keeps its journals. */
  stateDir: string;
}

const MANAGED_DIRS: Record<string, string> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

export const NO_HOME = '/nonexistent';

export function environmentOf(variables: Variables = process.env): Environment {
  const home = resolve(
    (process.platform === 'win32' ? variables.USERPROFILE : variables.HOME) || homeOnRecord(),
  );
  const stateHome = variables.XDG_STATE_HOME;
  return {
    variables,
    home,
    configDir: resolve(variables.CLAUDE_CONFIG_DIR || join(home, '.claude')),
    managedDir: MANAGED_DIRS[process.platform] ?? '/etc/claude-code',
    stateDir: join(
      stateHome && isAbsolute(stateHome) ? stateHome : join(home, '.local', 'state'),
      'memfleet',
    ),
  };
}

/** A container's user may have no passwd entry, and so no home. */
function homeOnRecord(): string {
  try {
    return homedir() || NO_HOME;
  } catch {
    return NO_HOME;
  }
}

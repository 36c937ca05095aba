/** The first argument after the code, by which the hook is known. */
const SYNC_HOOK = 'memfleet-sync';

/** How long a session's start waits for what may arrive. The sync itself goes on after that. */
const START_WAIT_MS = 2_000;

/**
 * Starts a sync that outlives the hook, prints nothing and always succeeds. The session's variables could point to
 * another remote or config dir, so they are replaced with those saved when the hook was installed.
 */
const CODE = [
  "process.on('uncaughtException',()=>process.exit());",
  'const[,,wait,bin,root,set]=process.argv,env={...process.env};',
  'if(env.MEMFLEET_NO_SYNC)process.exit();',
  "for(const name of['MEMFLEET_REMOTE','CLAUDE_CONFIG_DIR','XDG_STATE_HOME'])delete env[name];",
  "require('child_process').spawn(process.execPath,[bin,'sync',root,'--background'],",
  "{detached:true,stdio:'ignore',windowsHide:true,env:{...env,...JSON.parse(set)}}).on('exit',()=>process.exit());",
  'setTimeout(()=>process.exit(),+wait)',
].join('');

/** In place of a root, for the hooks in the user's settings. */
export const ANY_PROJECT = '--all-projects';

export const syncHookArguments = (
  event: 'SessionStart' | 'SessionEnd',
  bin: string,
  root: string,
  variables: object,
): string[] => [
  '-e',
  CODE,
  SYNC_HOOK,
  String(event === 'SessionStart' ? START_WAIT_MS : 0),
  bin,
  root,
  JSON.stringify(variables),
];

export const isSyncHook = ({ args }: { args?: unknown }): boolean =>
  Array.isArray(args) && args[2] === SYNC_HOOK;

/** The most that recall adds to one prompt. */
export const RECALL_CAP = { memories: 5, chars: 2_000 };

/** The first argument after the code, by which the hook is known. */
const RECALL_HOOK = 'memfleet-recall';

/** It succeeds even once memfleet is gone. A plain `require` would read the project's package.json first. */
const CODE = "try{require('module').createRequire(process.execPath)(process.argv[2])}catch{}";

export const recallHook = (script: string, stateDir: string): object => ({
  type: 'command',
  command: process.execPath,
  args: ['-e', CODE, RECALL_HOOK, script, stateDir],
  timeout: 5,
});

export const isRecallHook = ({ args }: { args?: unknown }): boolean =>
  Array.isArray(args) && args[2] === RECALL_HOOK;

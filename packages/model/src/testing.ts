import { createSandbox, type Sandbox, type Tree } from '@memfleet/sandbox';
import { projectKey } from './claude-code/index.ts';
import { environmentOf } from './environment.ts';
import { type LoadOptions, loadFleet } from './fleet/load.ts';
import type { Fleet } from './fleet/types.ts';

/** The fleet in a sandbox, as it is on disk now. */
export function fleetIn(sandbox: Sandbox, options: Partial<LoadOptions> = {}): Fleet {
  const environment = { ...environmentOf(sandbox.variables), managedDir: sandbox.path('../managed') };
  return loadFleet({ dir: sandbox.repo, environment, ...options });
}

export const fleetOf = (tree: Tree): Fleet => fleetIn(createSandbox(tree));

/** Writes the transcript of a session that was started in `dir`. */
export function addSession(sandbox: Sandbox, dir: string, sessionId: string, lines: object[] = []): void {
  const cwd = sandbox.path(dir);
  const text = [{ type: 'user', cwd, sessionId }, ...lines]
    .map((line) => `${JSON.stringify(line)}\n`)
    .join('');
  sandbox.write({ [`$SESSIONS/${projectKey(cwd)}/${sessionId}.jsonl`]: text });
}

/** Writes a session in the root that spawned one type of subagent several times. Each has these lines. */
export function addSpawns(sandbox: Sandbox, type: string, count: number, lines: object[] = []): void {
  addSession(sandbox, '.', type);
  for (let index = 0; index < count; index++) {
    const name = `$SESSIONS/${projectKey(sandbox.repo)}/${type}/subagents/agent-${index}`;
    sandbox.write({
      [`${name}.jsonl`]: lines.map((line) => `${JSON.stringify(line)}\n`).join(''),
      [`${name}.meta.json`]: { agentType: type },
    });
  }
}

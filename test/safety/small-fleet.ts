import { chmodSync, readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { applyPlan, applyUndo, planUndo } from '@memfleet/history';
import { type MigrateOptions, planMigrate } from '@memfleet/migrate';
import { type Agent, environmentOf, loadFleet } from '@memfleet/model';
import { projectKey } from '@memfleet/model/claude-code';
import { createSandbox, Symlink, type Tree } from '@memfleet/sandbox';
import { StoreFolders } from '@memfleet/split';

export const SESSION = '00000001-0000-4000-8000-000000000000';
export const noteBy = (session: string, text: string): string =>
  `---\noriginSessionId: ${session}\n---\n${text}\n`;

/** One of each kind of change: a moved memory, an unsorted one, edits through a link and with odd bytes, and a hook. */
export function smallFleet({ '.memfleetrc.json': config, ...extra }: Tree = {}) {
  const sandbox = createSandbox({
    'agents/a/real.md': '\uFEFF# A\r\n\r\n@SOUL.md\r\n',
    'agents/a/CLAUDE.md': new Symlink('real.md'),
    'agents/a/SOUL.md': 'You are A.\n',
    '$MEMORY/MEMORY.md': '- [Mine](mine.md) — of a\n- A line of nobody',
    '$MEMORY/mine.md': noteBy(SESSION, 'The secret of a.'),
    ...extra,
  });
  const cwd = sandbox.path('agents/a');
  sandbox.write({
    [`$SESSIONS/${projectKey(cwd)}/${SESSION}.jsonl`]: `${JSON.stringify({ type: 'user', cwd, sessionId: SESSION })}\n`,
  });
  chmodSync(sandbox.path('agents/a/real.md'), 0o664);
  chmodSync(sandbox.path('$MEMORY/mine.md'), 0o640);

  const environment = environmentOf(sandbox.variables);
  const { stateDir } = environment;
  const load = () => loadFleet({ dir: sandbox.repo, environment });
  const fleet = load();
  const agent = fleet.agents.find(({ name }) => name === 'a') as Agent;
  // Written only now, since a test's config may be one that does not load.
  if (config) sandbox.write({ '.memfleetrc.json': config });
  return {
    ...sandbox,
    stateDir,
    load,
    /** The store that a split gives agent a. */
    ownStore: new StoreFolders(fleet, undefined).take(agent, sandbox.path('$MEMORY')),
    read: (name: string) => readFileSync(isAbsolute(name) ? name : sandbox.path(name), 'utf8'),
    migrate: (options?: MigrateOptions) =>
      applyPlan(planMigrate(load(), options), { stateDir, command: 'migrate' }),
    async undo() {
      const plan = planUndo(sandbox.repo, stateDir);
      if (plan) await applyUndo(plan, { stateDir });
    },
  };
}

export type SmallFleet = ReturnType<typeof smallFleet>;

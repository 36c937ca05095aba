import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import {
  type Agent,
  type AgentContext,
  contextOf,
  environmentOf,
  loadFleet,
  mainThread,
} from '@memfleet/model';
import { type ProbeOptions, recordAgent } from './record.ts';
import { piecesIn } from './unaccounted.ts';

/** Just enough for the client to write its words around instructions and a git snapshot. */
const BARE_PROJECT = {
  'CLAUDE.md': 'x',
  '.git/HEAD': 'ref: refs/heads/main\n',
  '.git/objects/.keep': '',
  '.git/refs/.keep': '',
};

/** The text that the client sends for an empty project. It never counts as unaccounted, even if a user's file quotes it. */
export async function clientsOwnPieces(context: AgentContext, options: ProbeOptions): Promise<Set<string>> {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'memfleet-probe-')));
  try {
    for (const [name, text] of Object.entries(BARE_PROJECT)) {
      mkdirSync(dirname(join(dir, name)), { recursive: true });
      writeFileSync(join(dir, name), text);
    }
    const environment = environmentOf({
      ...context.fleet.environment.variables,
      CLAUDE_CONFIG_DIR: join(dir, 'config'),
    });
    const fleet = loadFleet({ dir, environment });
    const agent = { ...(fleet.agents[0] as Agent), dir, launch: { model: mainThread(context).model.id } };
    const isDefined = context.definitions.some(({ name }) => name === options.subagent);
    const { main, subagent } = await recordAgent(contextOf(fleet, agent), {
      ...options,
      mcp: false,
      subagent: isDefined ? undefined : options.subagent,
    });
    return new Set([...piecesIn(main).keys(), ...(subagent ? piecesIn(subagent).keys() : [])]);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

import {
  type Agent,
  type Block,
  contextOf,
  environmentOf,
  launchArguments,
  launchOf,
  loadFleet,
  mainBlocks,
  subagentBlocks,
} from '@memfleet/model';
import { createSandbox } from '@memfleet/sandbox';
import { variablesOf } from '../support/cli.ts';
import { act } from '../support/client.ts';
import { CLIENT_VERSION } from '../support/programs.ts';
import type { Case } from './case.ts';

// The random name of a temp dir may end in `MK` too.
const withoutTempNames = (text: string) => text.replace(/(?:mf|memfleet)-[A-Za-z0-9]{6}/g, '');
/** The client's own text has no mark, so its heading stands for one. */
const MEMORY_HEADING = '# Persistent Agent Memory';
export const marksIn = (text: string) =>
  [
    ...new Set(
      withoutTempNames(text)
        .replaceAll(MEMORY_HEADING, 'MK-howtosave')
        .match(/(?<=MK-)[a-z0-9]+/g),
    ),
  ].sort();
export const marksOf = (blocks: Block[]) =>
  marksIn(
    blocks
      .map(({ channel, loaded }) => (channel === 'memory-instructions' ? MEMORY_HEADING : loaded))
      .join('\n'),
  );
export const listed = (marks: string) => marks.split(' ').filter(Boolean).sort();

/** Writes a case's files. Gives what the model makes of them, and how to start the client there. */
export async function setUp({
  files,
  prepare,
  dir = '.',
  agent: entry = {},
  subagentType,
  ...statement
}: Case) {
  const sandbox = createSandbox({}, statement.sandbox);
  sandbox.write(typeof files === 'function' ? files(sandbox) : files);
  prepare?.(sandbox);
  const variables = { ...statement.variables?.(sandbox), ...entry.env };
  const settingsFile = entry.settings && sandbox.path(entry.settings);

  const environment = environmentOf({ ...variablesOf(sandbox), ...statement.variables?.(sandbox) });
  const load = () => {
    const fleet = loadFleet({ dir: sandbox.path(dir), environment, clientVersion: CLIENT_VERSION });
    const launch = launchOf(fleet, entry, sandbox.path);
    const differs = { dir: sandbox.path(dir), role: entry.agent, bare: entry.bare, settingsFile, launch };
    const root = fleet.agents[0] as Agent;
    // Transcripts are known only for the fleet's own agents.
    return contextOf(fleet, statement.isSecondSession ? root : { ...root, ...differs });
  };
  const args = [...launchArguments(load().agent), ...(settingsFile ? ['--settings', settingsFile] : [])];
  const start = { dir, args, variables };
  if (statement.isSecondSession) await act(sandbox, start, []);
  const context = load();
  return { sandbox, start, main: mainBlocks(context), subagent: subagentBlocks(context, subagentType) };
}

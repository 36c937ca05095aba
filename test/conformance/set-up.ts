import {
  type Agent,
  type Block,
  contextOf,
  environmentOf,
  loadFleet,
  mainBlocks,
  subagentBlocks,
} from '@memfleet/model';
import { createSandbox } from '@memfleet/sandbox';
import { variablesOf } from '../support/cli.ts';
import { CLIENT_VERSION } from '../support/programs.ts';
import type { Case } from './case.ts';

// The random name of a temp dir may end in `MK` too.
const withoutTempNames = (text: string) => text.replace(/(?:mf|memfleet)-[A-Za-z0-9]{6}/g, '');
export const marksIn = (text: string) =>
  [...new Set(withoutTempNames(text).match(/(?<=MK-)[a-z0-9]+/g))].sort();
export const marksOf = (blocks: Block[]) => marksIn(blocks.map(({ loaded }) => loaded).join('\n'));
export const listed = (marks: string) => marks.split(' ').filter(Boolean).sort();

/** Writes a case's files. Gives what the model makes of them, and how to start the client there. */
export function setUp({ files, prepare, dir = '.', agent: start = {}, subagentType, ...statement }: Case) {
  const sandbox = createSandbox({}, statement.sandbox);
  sandbox.write(typeof files === 'function' ? files(sandbox) : files);
  prepare?.(sandbox);
  const variables = statement.variables?.(sandbox);
  const settingsFile = start.settings && sandbox.path(start.settings);

  const environment = environmentOf({ ...variablesOf(sandbox), ...variables });
  const fleet = loadFleet({ dir: sandbox.path(dir), environment, clientVersion: CLIENT_VERSION });
  const agent = {
    ...(fleet.agents[0] as Agent),
    dir: sandbox.path(dir),
    role: start.agent,
    bare: start.bare,
    settingsFile,
  };
  const context = contextOf(fleet, agent);
  const args = [
    start.agent ? ['--agent', start.agent] : [],
    settingsFile ? ['--settings', settingsFile] : [],
    start.bare ? ['--bare'] : [],
  ].flat();
  return {
    sandbox,
    start: { dir, args, variables },
    main: mainBlocks(context),
    subagent: subagentBlocks(context, subagentType),
  };
}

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
import { describe, expect, it } from 'vitest';
import { variablesOf } from '../support/cli.ts';
import { received } from '../support/client.ts';
import { CLIENT_VERSION, MEASURED_OLDER_VERSIONS } from '../support/programs.ts';
import type { Case } from './case.ts';
import { HOOK_CASES } from './cases/hooks.ts';
import { IMPORT_CASES } from './cases/imports.ts';
import { INSTRUCTION_CASES } from './cases/instructions.ts';
import { MEMORY_CASES } from './cases/memory.ts';
import { SETTINGS_CASES } from './cases/settings.ts';

// The random name of a temp dir may end in `MK` too.
const withoutTempNames = (text: string) => text.replace(/(?:mf|memfleet)-[A-Za-z0-9]{6}/g, '');
const marksIn = (text: string) => [...new Set(withoutTempNames(text).match(/(?<=MK-)[a-z0-9]+/g))].sort();
const marksOf = (blocks: Block[]) => marksIn(blocks.map(({ loaded }) => loaded).join('\n'));
const listed = (marks: string) => marks.split(' ').filter(Boolean).sort();

async function askBoth({ files, prepare, dir = '.', agent: start = {}, subagentType, ...statement }: Case) {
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
  const model = {
    main: marksOf(mainBlocks(context)),
    subagent: marksOf(subagentBlocks(context, subagentType)),
  };

  const args = [
    start.agent ? ['--agent', start.agent] : [],
    settingsFile ? ['--settings', settingsFile] : [],
    start.bare ? ['--bare'] : [],
  ].flat();
  const { main, subagent } = await received(sandbox, { dir, args, variables }, subagentType);
  return { model, client: { main: marksIn(main), subagent: marksIn(subagent) } };
}

describe.each(
  Object.entries({
    instructions: INSTRUCTION_CASES,
    imports: IMPORT_CASES,
    settings: SETTINGS_CASES,
    memory: MEMORY_CASES,
    hooks: HOOK_CASES,
  }),
)(`%s in Claude Code ${CLIENT_VERSION}`, (_, cases) => {
  it.concurrent.each(cases.map((statement) => [statement.name, statement] as const))(
    '%s',
    async (_, statement) => {
      const { model, client } = await askBoth(statement);
      expect(client.main).toEqual(listed(statement.older?.[CLIENT_VERSION] ?? statement.main));
      if (!MEASURED_OLDER_VERSIONS.includes(CLIENT_VERSION))
        expect(client.subagent).toEqual(listed(statement.subagent ?? statement.main));
      expect(model).toEqual(client);
    },
  );
});

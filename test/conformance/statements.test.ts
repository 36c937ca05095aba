import { describe, expect, it } from 'vitest';
import { received } from '../support/client.ts';
import { CLIENT_VERSION, MEASURED_OLDER_VERSIONS } from '../support/programs.ts';
import type { Case } from './case.ts';
import { CASES } from './cases/index.ts';
import { listed, marksIn, marksOf, setUp } from './set-up.ts';

async function askBoth(statement: Case) {
  const { sandbox, start, ...blocks } = await setUp(statement);
  const model = { main: marksOf(blocks.main), subagent: marksOf(blocks.subagent) };
  const { main, subagent } = await received(sandbox, start, statement.subagentType);
  return { model, client: { main: marksIn(main), subagent: marksIn(subagent) } };
}

describe.each(Object.entries(CASES))(`%s in Claude Code ${CLIENT_VERSION}`, (_, cases) => {
  const isOlder = MEASURED_OLDER_VERSIONS.includes(CLIENT_VERSION);
  it.concurrent.for(cases.map((statement) => [statement.name, statement] as const))(
    '%s',
    async ([, statement], { skip }) => {
      skip(isOlder && Boolean(statement.isRecent));
      const { model, client } = await askBoth(statement);
      expect(client.main).toEqual(listed(statement.older?.[CLIENT_VERSION] ?? statement.main));
      if (!isOlder) expect(client.subagent).toEqual(listed(statement.subagent ?? statement.main));
      expect(model).toEqual(client);
    },
  );
});

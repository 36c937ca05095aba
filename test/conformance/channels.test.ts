import { type Block, CHANNELS } from '@memfleet/model';
import { beforeAll, expect, it } from 'vitest';
import { CLIENT_VERSION, MEASURED_OLDER_VERSIONS } from '../support/programs.ts';
import { CASES } from './cases/index.ts';
import { listed, marksOf, setUp } from './set-up.ts';

/** The channels that alone carry one of the marks which the client is held to. */
function channelsShown(blocks: Block[], marks: string): string[] {
  return listed(marks).flatMap((mark) => {
    const carriers = new Set(
      blocks.filter((block) => marksOf([block]).includes(mark)).map(({ channel }) => channel),
    );
    return carriers.size === 1 ? [...carriers] : [];
  });
}

const shown = { anywhere: new Set<string>(), inPlainSubagent: new Set<string>() };

beforeAll(async () => {
  for (const statement of Object.values(CASES).flat()) {
    const { main, subagent } = await setUp(statement);
    const inSubagent = channelsShown(subagent, statement.subagent ?? statement.main);
    for (const channel of [...channelsShown(main, statement.main), ...inSubagent])
      shown.anywhere.add(channel);
    if (!statement.subagentType) for (const channel of inSubagent) shown.inPlainSubagent.add(channel);
  }
}, 120_000);

const isOlder = MEASURED_OLDER_VERSIONS.includes(CLIENT_VERSION);

it.each(Object.entries(CHANNELS).filter(([, { isRecent }]) => !(isOlder && isRecent)))(
  'has a conformance case for %s, and for who gets it',
  (name, { inherited }) => {
    expect([...shown.anywhere]).toContain(name);
    expect(shown.inPlainSubagent.has(name)).toBe(inherited);
  },
);

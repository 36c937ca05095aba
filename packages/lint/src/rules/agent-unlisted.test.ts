import { expect, it } from 'vitest';
import { findingsIn, ownAgent, verdictsOn } from '../testing.ts';

const listed = { agents: [{ dir: 'agents/a', name: 'x' }] };
const AGENTS = { ...ownAgent('a'), ...ownAgent('c') };

it('names the directory that a list leaves out', async () => {
  expect(await findingsIn({ ...AGENTS, '.memfleetrc.json': listed })).toMatchObject([
    { file: '.memfleetrc.json', fix: expect.stringContaining('memfleet migrate --add-agent agents/c`') },
  ]);
});

it.each([
  { ...listed, discover: true },
  { ...listed, discover: false },
  { agents: [{ dir: 'agents/a' }, { configDir: 'agents/c' }] },
])('says nothing with %j', async (config) => {
  expect(await verdictsOn({ ...AGENTS, '.memfleetrc.json': config })).not.toContain('warning agent-unlisted');
});

import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { addSession, fleetIn } from '../testing.ts';
import { Sessions } from '../transcripts/index.ts';

const sandbox = createSandbox({ 'agents/a-b/CLAUDE.md': 'x', 'agents/a/b/CLAUDE.md': 'x' });
sandbox.write({
  '.git/worktrees/w/gitdir': `${sandbox.path('../elsewhere/.git')}\n`,
  '~/.claude/history.jsonl': `torn\n${JSON.stringify({ sessionId: 'expired', project: sandbox.path('agents/a-b') })}\n`,
});

it.each([
  ['agents/a-b', 'a-b'],
  ['agents/a/b', 'b'],
  ['agents/a-b/src', 'a-b'],
  ['docs', 'repo'],
  ['../elsewhere/agents/a-b', 'a-b'],
  ['.claude/worktrees/gone/agents/a/b', 'b'],
  ['agents/retired', undefined],
  ['../repo-two', undefined],
])('gives a session started in %s to %s', (dir, name) => {
  const id = Buffer.from(dir).toString('hex');
  addSession(sandbox, dir, id);
  expect(new Sessions(fleetIn(sandbox)).find(id)?.agent.name).toBe(name);
});

it('finds a session whose transcript has expired in the history', () => {
  expect(new Sessions(fleetIn(sandbox)).find('expired')).toMatchObject({
    agent: { name: 'a-b' },
    via: 'history',
  });
});

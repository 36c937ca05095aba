import { sumOf } from '@memfleet/base/files';
import { type Sandbox, snapshot } from '@memfleet/sandbox';
import { gitIn } from '@memfleet/sync/testing';
import { describe, expect, it } from 'vitest';
import { labelsBeside, type Score, scoreOf, sharesOf } from '../../tools/evaluate/needs.ts';
import { json, succeed } from '../support/cli.ts';
import { requestsOf } from '../support/client.ts';
import { ARCHIVE, HAS_SAMPLES, sampleFleet } from '../support/samples.ts';

const LABELS = labelsBeside(ARCHIVE);
const UNLABELLED = 'AI-Harness Codey-OS FastSense Waza claude-flow multi-agent-shogun nanoclaw vramfit'.split(
  ' ',
);

/** The samples' own hooks and servers are never run, so only labelled subagents are spawned, and they have none. */
function sample(name: string) {
  const repo = sampleFleet(name);
  repo.write({
    '.claude/settings.json': {},
    '.claude/settings.local.json': {},
    '.mcp.json': { mcpServers: {} },
  });
  // A subagent with `isolation: worktree` starts only from a commit.
  gitIn(repo, repo.repo, 'add', '--all');
  gitIn(repo, repo.repo, 'commit', '--message', 'Start');
  return repo;
}

/** Without what the client leaves of the worktrees that it makes for some subagents. */
const filesOf = ({ repo }: Sandbox) =>
  Object.entries(snapshot(repo)).filter(([name]) => !/^\.git\/|^\.claude\/worktrees\//.test(name));

const isInstructions = (text: string) => /^Contents of .*\((?:project|user's private) /m.test(text);

describe.skipIf(!HAS_SAMPLES)('slim on real projects, as the real client shows it', () => {
  const scores: Score[] = [];

  it.concurrent.each([...Object.keys(LABELS), ...UNLABELLED])('%s', { timeout: 180_000 }, async (name) => {
    const repo = sample(name);
    const original = filesOf(repo);
    const before = await requestsOf(repo);
    // That session has left a transcript, by which only general-purpose would get a brief.
    await succeed(repo, ['slim', '--all', '--yes']);

    const labels = LABELS[name];
    for (const type of Object.keys(labels?.subagents ?? { 'general-purpose': {} })) {
      const { main, subagent } = await requestsOf(repo, {}, type);
      const texts = subagent?.texts ?? [];
      expect(main?.texts.filter(isInstructions)).toEqual(before.main?.texts.filter(isInstructions));
      // What a spawn pays for in full: no inherited file, and one line from the hook.
      expect(texts.filter(isInstructions)).toEqual([]);
      expect(texts.join('\n').match(/Brief check: .*/g)).toEqual(['Brief check: your brief is complete.']);
      if (labels) scores.push(scoreOf(labels, type, repo.repo, texts.join('\n')));
    }
    expect(before.main?.texts.filter(isInstructions)).not.toEqual([]);

    expect(await json(repo, ['slim', '--yes'])).toMatchObject({ changes: [] });
    await succeed(repo, ['undo', '--yes']);
    expect(filesOf(repo)).toEqual(original);
  });

  it('gives subagents 98% of what they need, and none under 85%', () => {
    expect(scores).toHaveLength(
      sumOf(Object.values(LABELS), ({ subagents }) => Object.keys(subagents).length),
    );
    const { given, leastGiven, spared } = sharesOf(scores);
    expect(given).toBeGreaterThanOrEqual(0.98);
    expect(leastGiven).toBeGreaterThanOrEqual(0.85);
    expect(spared).toBeGreaterThanOrEqual(0.2);
  });
});

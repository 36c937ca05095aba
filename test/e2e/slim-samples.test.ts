import { rmSync } from 'node:fs';
import { sumOf } from '@memfleet/files';
import { snapshot } from '@memfleet/sandbox';
import type { SlimPlan } from '@memfleet/slim';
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

const isInstructions = (text: string) => /^Contents of .*\((?:project|user's private) /m.test(text);

describe.skipIf(!HAS_SAMPLES)('slim on real projects, as the real client shows it', () => {
  const scores: Score[] = [];

  it.concurrent.each([...Object.keys(LABELS), ...UNLABELLED])('%s', { timeout: 180_000 }, async (name) => {
    const repo = sample(name);
    const original = snapshot(repo.repo);
    const before = await requestsOf(repo);
    // That session has left a transcript, by which only general-purpose would get a brief.
    const { inherited }: SlimPlan = await json(repo, ['slim', '--all', '--yes']);

    const labels = LABELS[name];
    for (const type of Object.keys(labels?.subagents ?? { 'general-purpose': {} })) {
      const { main, subagent } = await requestsOf(repo, {}, type);
      const texts = subagent?.texts ?? [];
      expect(main?.texts.filter(isInstructions)).toEqual(before.main?.texts.filter(isInstructions));
      const paidInFull = texts.filter(
        (text) => isInstructions(text) || (!text.includes('memfleet:brief') && text.includes('Brief check:')),
      );
      expect(paidInFull).not.toEqual([]);
      expect(texts.filter(isInstructions)).toEqual([]);
      expect(sumOf(paidInFull, (text) => /Brief check:[^<]*/.exec(text)?.[0].length ?? 0)).toBeLessThan(
        (inherited[0]?.before ?? 0) / 10,
      );
      if (labels) scores.push(scoreOf(labels, type, repo.repo, texts.join('\n')));
    }
    expect(before.main?.texts.filter(isInstructions)).not.toEqual([]);

    expect(await json(repo, ['slim', '--yes'])).toMatchObject({ changes: [] });
    await succeed(repo, ['undo', '--yes']);
    // The client's own, for subagents that work in one.
    rmSync(repo.path('.claude/worktrees'), { recursive: true, force: true });
    expect(snapshot(repo.repo)).toEqual(original);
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

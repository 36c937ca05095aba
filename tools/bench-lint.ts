import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { plural } from '@memfleet/base/files';
import type { Sandbox } from '@memfleet/sandbox';
import { benchFleet } from './bench/fleet.ts';
import { MEMFLEET, machine, median, summaryOf, timedNode, unlessQuick } from './bench/measure.ts';
import { onEachProject } from './bench/samples.ts';

const PEER = 'claude-code-lint@0.5.0';
const FLEETS = [{ agents: 1 }, { agents: 50 }, { agents: 500 }, { agents: 500, isMigrated: true }];
const ROUNDS = unlessQuick(15, 1);
const samples = process.env.MEMFLEET_SAMPLES;
const peerDir = mkdtempSync(join(tmpdir(), 'peer-'));

/** Prints a row, and gives how many times as fast memfleet is. */
function compare(repo: Sandbox, label: string): number {
  const peer = realpathSync(join(peerDir, 'node_modules', '.bin', 'claudelint'));
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ours: timedNode(repo, MEMFLEET, ['lint']),
    theirs: timedNode(repo, peer, ['check-all', '--no-cache']),
  }));
  const ours = summaryOf(rounds.map((round) => round.ours));
  const theirs = summaryOf(rounds.map((round) => round.theirs));
  const ratio = theirs.seconds / ours.seconds;
  const verdict = rounds[0]?.ours.stdout.trim().split('\n').at(-1);
  console.log([label, ours.text, theirs.text, ratio.toFixed(1), verdict].join(' | '));
  return ratio;
}

try {
  execFileSync('npm', ['install', '--prefix', peerDir, '--ignore-scripts', '--no-audit', '--no-fund', PEER], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  console.log(`${machine()}, median of ${ROUNDS} rounds | memfleet | claudelint | times as fast | found`);
  if (samples) console.log(`the median project: ${median(onEachProject(samples, compare)).toFixed(1)}`);
  for (const { agents, isMigrated } of FLEETS.slice(0, unlessQuick(FLEETS.length, 1))) {
    const fleet = benchFleet(agents, 270);
    if (isMigrated) timedNode(fleet, MEMFLEET, ['migrate', '--yes']);
    compare(fleet, `${plural(agents, 'agent')}${isMigrated ? ', migrated' : ''}`);
    rmSync(fleet.dir, { recursive: true, force: true });
  }
} finally {
  rmSync(peerDir, { recursive: true, force: true });
}

import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { plural } from '@memfleet/files';
import { benchFleet } from './bench/fleet.ts';
import { MEMFLEET, machine, summaryOf, timedNode, unlessQuick } from './bench/measure.ts';

const PEER = 'claude-code-lint@0.5.0';
const FLEETS = [{ agents: 1 }, { agents: 50 }, { agents: 500 }, { agents: 500, isMigrated: true }];
const ROUNDS = unlessQuick(15, 1);

const peerDir = mkdtempSync(join(tmpdir(), 'peer-'));
try {
  execFileSync('npm', ['install', '--prefix', peerDir, '--ignore-scripts', '--no-audit', '--no-fund', PEER], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const peer = realpathSync(join(peerDir, 'node_modules', '.bin', 'claudelint'));
  console.log(`${machine()}, median of ${ROUNDS} interleaved rounds`);
  for (const { agents, isMigrated } of FLEETS.slice(0, unlessQuick(FLEETS.length, 1))) {
    const fleet = benchFleet(agents, 270);
    if (isMigrated) timedNode(fleet, MEMFLEET, ['migrate', '--yes']);
    const rounds = Array.from({ length: ROUNDS }, () => ({
      ours: timedNode(fleet, MEMFLEET, ['lint']),
      theirs: timedNode(fleet, peer, ['check-all', '--no-cache']),
    }));
    const [ours, theirs] = [
      summaryOf(rounds.map((round) => round.ours)),
      summaryOf(rounds.map((round) => round.theirs)),
    ];
    console.log(
      `${plural(agents, 'agent')}${isMigrated ? ', migrated' : ''}: memfleet ${ours.text}, claudelint ${theirs.text}: ${(theirs.seconds / ours.seconds).toFixed(1)} times as fast`,
    );
    console.log(`  ${rounds[0]?.ours.stdout.trim().split('\n').at(-1)}`);
    rmSync(fleet.dir, { recursive: true, force: true });
  }
} finally {
  rmSync(peerDir, { recursive: true, force: true });
}

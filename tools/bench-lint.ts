import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { plural } from '@memfleet/files';
import { benchFleet } from './bench/fleet.ts';
import { MEMFLEET, machine, summaryOf, timedNode, unlessQuick } from './bench/measure.ts';

const PEER = 'claude-code-lint@0.5.0';
const SIZES = unlessQuick([1, 50, 500], [1]);
const ROUNDS = unlessQuick(15, 1);

const peerDir = mkdtempSync(join(tmpdir(), 'peer-'));
try {
  execFileSync('npm', ['install', '--prefix', peerDir, '--ignore-scripts', '--no-audit', '--no-fund', PEER], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const peer = realpathSync(join(peerDir, 'node_modules', '.bin', 'claudelint'));
  console.log(`${machine()}, median of ${ROUNDS} interleaved rounds`);
  for (const agents of SIZES) {
    const fleet = benchFleet(agents, 270);
    const rounds = Array.from({ length: ROUNDS }, () => ({
      ours: timedNode(fleet, MEMFLEET, ['lint']),
      theirs: timedNode(fleet, peer, ['check-all', '--no-cache']),
    }));
    const [ours, theirs] = [
      summaryOf(rounds.map((round) => round.ours)),
      summaryOf(rounds.map((round) => round.theirs)),
    ];
    console.log(
      `${plural(agents, 'agent')}: memfleet ${ours.text}, claudelint ${theirs.text}: ${(theirs.seconds / ours.seconds).toFixed(1)} times as fast`,
    );
    console.log(`  ${rounds[0]?.ours.stdout.trim().split('\n').at(-1)}`);
    rmSync(fleet.dir, { recursive: true, force: true });
  }
} finally {
  rmSync(peerDir, { recursive: true, force: true });
}

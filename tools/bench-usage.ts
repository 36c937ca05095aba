import { rmSync } from 'node:fs';
import { createProjectDemo } from '@memfleet/demo';
import { type Agent, contextOf, mainBlocks, subagentBlocks } from '@memfleet/model';
import { fleetIn } from '@memfleet/model/testing';
import { seededRandom } from '@memfleet/sandbox';
import { MEMFLEET, machine, median, timed, timedNode, unlessQuick } from './bench/measure.ts';
import { generatedSession, payloadsOf } from './bench/sessions.ts';

const TOTAL_BYTES = unlessQuick(1e9, 1e6);
const ROUNDS = unlessQuick(5, 1);

const demo = createProjectDemo();
const random = seededRandom(1);
const payloads = payloadsOf(random);
const fleet = fleetIn(demo);
const context = contextOf(fleet, fleet.agents[0] as Agent);

try {
  const files: string[] = [];
  for (let bytes = 0, index = 0; bytes < TOTAL_BYTES; index++) {
    const session = generatedSession(random, {
      cwd: demo.repo,
      id: `s${index}`,
      time: new Date(),
      main: mainBlocks(context),
      spawns: Array.from({ length: 8 }, () => ({
        type: 'builder',
        blocks: subagentBlocks(context, 'builder'),
      })),
      turns: { main: 100, spawn: 20 },
      payload: () => random.pick(payloads),
    });
    demo.write(session);
    for (const [name, text] of Object.entries(session)) {
      if (typeof text !== 'string') continue;
      files.push(demo.path(name));
      bytes += text.length;
    }
  }

  const rounds = Array.from({ length: ROUNDS }, () => ({
    grep: timed('grep', ['-c', 'cache_read_input_tokens', ...files], { PATH: process.env.PATH, LC_ALL: 'C' }),
    usage: timedNode(demo, MEMFLEET, ['report', '--usage', '--format', 'json']),
  }));
  const { transcripts, agents } = JSON.parse(rounds[0]?.usage.stdout ?? '').usage;
  const [grep, usage] = [
    median(rounds.map((round) => round.grep.seconds)),
    median(rounds.map((round) => round.usage.seconds)),
  ];
  const { main, subagents } = agents[0].measured;
  console.log(`${machine()}, median of ${ROUNDS} interleaved rounds`);
  console.log(
    `read ${(transcripts.bytes / 1e9).toFixed(2)} GB in ${transcripts.files} files, with ${main.requests + subagents[0].requests} requests`,
  );
  console.log(`grep -c: ${grep.toFixed(2)} s`);
  console.log(`memfleet report --usage: ${usage.toFixed(2)} s, ${(usage / grep).toFixed(1)} times grep`);
  console.log(`peak memory: ${Math.max(...rounds.map((round) => round.usage.peakMegabytes)).toFixed(0)} MB`);
} finally {
  rmSync(demo.dir, { recursive: true, force: true });
}

import assert from 'node:assert';
import { appendFileSync, rmSync } from 'node:fs';
import { type Agent, contextOf, mainBlocks, subagentBlocks } from '@memfleet/model';
import { fleetIn } from '@memfleet/model/testing';
import { seededRandom } from '@memfleet/sandbox';
import { createProjectDemo } from '@memfleet/sandbox/demo';
import { MEMFLEET, machine, median, summaryOf, timed, timedNode, unlessQuick } from './bench/measure.ts';
import { generatedSession, payloadsOf } from './bench/sessions.ts';

const TOTAL_BYTES = unlessQuick(1e9, 1e6);
const ROUNDS = unlessQuick(5, 1);

const demo = createProjectDemo();
const random = seededRandom(1);
const payloads = payloadsOf(random);
const fleet = fleetIn(demo);
const context = contextOf(fleet, fleet.agents[0] as Agent);

function measure(title: string, files: string[], damaged: number): void {
  const rounds = Array.from({ length: ROUNDS }, () => ({
    grep: timed('grep', ['-c', 'cache_read_input_tokens', ...files], { PATH: process.env.PATH, LC_ALL: 'C' }),
    usage: timedNode(demo, MEMFLEET, ['report', '--usage', '--format', 'json']),
  }));
  const { transcripts, agents } = JSON.parse(rounds[0]?.usage.stdout ?? '').usage;
  assert.equal(transcripts.skippedLines, damaged);
  const grep = median(rounds.map((round) => round.grep.seconds));
  const usage = summaryOf(rounds.map((round) => round.usage));
  const { main, subagents } = agents[0].measured;
  console.log(
    `${title}: ${(transcripts.bytes / 1e9).toFixed(2)} GB in ${transcripts.files} files, with ${main.requests + subagents[0].requests} requests and ${damaged} damaged lines`,
  );
  console.log(`  grep -c: ${grep.toFixed(2)} s`);
  console.log(`  memfleet report --usage: ${usage.text}, ${(usage.seconds / grep).toFixed(1)} times grep`);
}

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

  const damaged = files.filter((_, index) => index % 10 === 0);
  for (const file of damaged) appendFileSync(file, '{"type":"assistant","message":{"usage":{"input_tok');

  console.log(`${machine()}, median of ${ROUNDS} interleaved rounds`);
  measure('with advice to work out', files, damaged.length);
  // A subagent with a brief has its calls searched for the sections that it is spared.
  timedNode(demo, MEMFLEET, ['slim', '--yes']);
  measure('with a receipt', files, damaged.length);
} finally {
  rmSync(demo.dir, { recursive: true, force: true });
}

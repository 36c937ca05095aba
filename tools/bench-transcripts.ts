import { rmSync } from 'node:fs';
import { projectKey } from '@memfleet/model/claude-code';
import { seededRandom } from '@memfleet/sandbox';
import { createDemo } from '@memfleet/sandbox/demo';
import { MEMFLEET, machine, median, timed, timedNode, unlessQuick } from './bench/measure.ts';
import { payloadsOf } from './bench/sessions.ts';

const TOTAL_BYTES = unlessQuick(1e9, 1e6);
const SESSIONS = 200;
const ROUNDS = unlessQuick(5, 1);

const demo = createDemo();
const random = seededRandom(1);
const texts = payloadsOf(random);

/** Mostly work on code, with a failed call in twenty and a memory in two hundred. */
function exchange(cwd: string, sessionId: string, id: string): string {
  const file = random.chance(0.005) ? demo.path(`$MEMORY/note-${sessionId}.md`) : `${cwd}/src/file.ts`;
  const common = { cwd, sessionId, timestamp: new Date().toISOString() };
  const use = {
    type: 'tool_use',
    id,
    name: random.pick(['Write', 'Edit', 'Read', 'Bash']),
    input: { file_path: file, content: random.pick(texts) },
  };
  const result = {
    type: 'tool_result',
    tool_use_id: id,
    content: random.pick(texts),
    is_error: random.chance(0.05),
  };
  return `${JSON.stringify({ ...common, type: 'assistant', message: { content: [use] } })}\n${JSON.stringify({ ...common, type: 'user', message: { content: [result] } })}\n`;
}

try {
  const files = Array.from({ length: SESSIONS }, (_, index) => {
    const { dir } = random.pick(demo.agents);
    let text = '';
    while (text.length < TOTAL_BYTES / SESSIONS)
      text += exchange(dir, `s${index}`, `toolu_${index}_${text.length}`);
    const name = `$SESSIONS/${projectKey(dir)}/s${index}.jsonl`;
    demo.write({ [name]: `${text}{"torn`, [`$MEMORY/note-s${index}.md`]: 'A note.\n' });
    return demo.path(name);
  });

  const rounds = Array.from({ length: ROUNDS }, () => ({
    grep: timed('grep', ['-c', 'file_path', ...files], { PATH: process.env.PATH, LC_ALL: 'C' }),
    split: timedNode(demo, MEMFLEET, ['split', '--dry-run', '--format', 'json']),
  }));
  const { stores, memories } = JSON.parse(rounds[0]?.split.stdout ?? '');
  const [grep, split] = [
    median(rounds.map((round) => round.grep.seconds)),
    median(rounds.map((round) => round.split.seconds)),
  ];
  console.log(`${machine()}, median of ${ROUNDS} interleaved rounds`);
  console.log(
    `read ${(stores[0].transcripts.bytes / 1e9).toFixed(2)} GB, skipped ${stores[0].transcripts.skippedLines} lines`,
  );
  console.log(
    `placed ${memories.filter(({ evidence }: { evidence: string }) => evidence === 'transcript').length} memories by their writes`,
  );
  console.log(`grep -c: ${grep.toFixed(2)} s`);
  console.log(`memfleet split: ${split.toFixed(2)} s, ${(split / grep).toFixed(1)} times grep`);
  console.log(`peak memory: ${Math.max(...rounds.map((round) => round.split.peakMegabytes)).toFixed(0)} MB`);
} finally {
  rmSync(demo.dir, { recursive: true, force: true });
}

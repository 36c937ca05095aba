import { rmSync } from 'node:fs';
import { createSandbox, seededRandom, type Tree } from '@memfleet/sandbox';
import { MEMFLEET, machine, summaryOf, timedNode, unlessQuick } from './bench/measure.ts';

const MEMORIES = unlessQuick(10_000, 200);
const random = seededRandom(1);
const SYLLABLES = 'ba de ki lo mu na pe ri so tu va ze'.split(' ');
const VOCABULARY = Array.from({ length: 5_000 }, () =>
  Array.from({ length: 4 }, () => random.pick(SYLLABLES)).join(''),
);
const words = (count: number) => Array.from({ length: count }, () => random.pick(VOCABULARY)).join(' ');

/** Each memory is a file of about 1,200 chars and a line. All have the word "deploy", and one in ten has Chinese. */
function fleetOf(stores: number): Tree {
  const tree: Tree = {};
  for (let store = 0; store < stores; store++) {
    const lines = Array.from({ length: MEMORIES / stores }, (_, number) => {
      const body = `${words(60)} deploy.\n\n${words(60)} ${number % 10 === 0 ? '周五不要部署数据库' : ''}`;
      tree[`~/m/a${store}/n${number}.md`] =
        `---\nname: ${words(2)}\ndescription: ${words(8)}\nmetadata:\n  type: project\n---\n${body}\n`;
      return `- [${words(2)}](n${number}.md) — ${words(8)}\n`;
    });
    tree[`~/m/a${store}/MEMORY.md`] = lines.join('');
    tree[`agents/a${store}/CLAUDE.md`] = '# Agent\n';
    tree[`agents/a${store}/.claude/settings.json`] = { autoMemoryDirectory: `~/m/a${store}` };
  }
  return tree;
}

const JOBS: [name: string, args: string[], shows: string][] = [
  ['search, two rare words', ['search', ...VOCABULARY.slice(0, 2)], '.md'],
  ['search, a word in every memory', ['search', 'deploy'], 'The best 20'],
  ['search, Chinese', ['search', '数据库'], '数据库'],
  ['list', ['list'], 'Of the cap'],
  ['tidy, planned', ['tidy', '--dry-run'], 'Nothing'],
];

console.log(machine());
for (const stores of [1, 50]) {
  const fleet = createSandbox(fleetOf(stores));
  for (const [name, args, shows] of JOBS) {
    const runs = Array.from({ length: unlessQuick(5, 1) }, () =>
      timedNode(fleet, MEMFLEET, ['memory', ...args]),
    );
    if (!runs[0]?.stdout.includes(shows)) throw new Error(`${name}: ${runs[0]?.stdout}${runs[0]?.stderr}`);
    console.log(`${MEMORIES} memories in ${stores} stores | ${name} | ${summaryOf(runs).text}`);
  }
  rmSync(fleet.dir, { recursive: true });
}

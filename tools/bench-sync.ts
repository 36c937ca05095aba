import { appendFileSync, rmSync } from 'node:fs';
import { createSandbox } from '@memfleet/sandbox';
import { MEMFLEET, machine, median, summaryOf, timed, timedNode, unlessQuick } from './bench/measure.ts';
import { fleetWithMemories, MEMORIES } from './bench/memories.ts';

const fleet = createSandbox(fleetWithMemories(50));
const [remote, plainRemote, stores] = ['../remote.git', '../plain.git', '~/m'].map(fleet.path) as [
  string,
  string,
  string,
];

function shell(script: string): number {
  const identity = 'git() { command git -c user.name=a -c user.email=a@example.com "$@"; }';
  const env = { ...fleet.variables, PATH: '/usr/bin:/bin' };
  const { seconds, stdout, stderr } = timed(
    'sh',
    ['-c', `set -e; ${identity}; ${script}; echo done`],
    env,
    stores,
  );
  if (!stdout.endsWith('done\n')) throw new Error(stderr);
  return seconds;
}

function sync(shows: string, ...flags: string[]) {
  const run = timedNode(fleet, MEMFLEET, ['sync', '--yes', ...flags]);
  if (!run.stdout.includes(shows)) throw new Error(run.stdout + run.stderr);
  return run;
}

const PLAIN =
  'git add --all; git diff --cached --quiet || git commit -qm Sync; git pull -q --no-rebase; git push -q';
shell(`git init -q --bare '${remote}'; git init -q --bare '${plainRemote}'`);
const first = sync('Done.', '--remote', remote, '--fleet', 'bench');
const plainFirst = shell(
  `git init -q; git add --all; git commit -qm Sync; git push -q -u '${plainRemote}' HEAD`,
);
console.log(`${machine()}, ${MEMORIES} memories | memfleet sync | git`);
console.log(`the first | ${summaryOf([first]).text} | ${plainFirst.toFixed(2)} s`);

for (const changes of [false, true]) {
  const runs = Array.from({ length: unlessQuick(5, 1) }, () => {
    if (changes) appendFileSync(fleet.path('~/m/a0/n0.md'), 'More.\n');
    return { own: sync(changes ? 'Push 1 change' : 'Nothing to change.'), plain: shell(PLAIN) };
  });
  const plain = median(runs.map((run) => run.plain));
  console.log(
    `${changes ? 'one file changed' : 'nothing changed'} | ${summaryOf(runs.map(({ own }) => own)).text} | ${plain.toFixed(2)} s`,
  );
}
rmSync(fleet.dir, { recursive: true });

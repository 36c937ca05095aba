import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSandbox } from '@memfleet/sandbox';
import { MEMFLEET, machine, median, timed, timedNode, unlessQuick } from './bench/measure.ts';
import { DIST } from './bundle/paths.ts';

const NOTE =
  '---\nname: Deploys\ntype: project\n---\n\nDeploy on Mondays, since the pager is unstaffed at weekends.\n';
const numbers = Array.from({ length: 150 }, (_, index) => index);
const project = createSandbox({
  'CLAUDE.md': '# Project\n',
  '$MEMORY/MEMORY.md': numbers
    .map((number) => `- [Note ${number}](n${number}.md) — of mild interest\n`)
    .join(''),
  ...Object.fromEntries(numbers.map((number) => [`$MEMORY/n${number}.md`, NOTE])),
  '../empty.cjs': '',
});
const [index, note, fresh] = ['MEMORY.md', 'n1.md', 'new.md'].map((name) => project.path(`$MEMORY/${name}`));
const adding = (lines: string) => ({
  file_path: index,
  old_string: '- [Note 9]',
  new_string: `${lines}- [Note 9]`,
});
const CORRECTION = { file_path: note, old_string: 'Mondays', new_string: 'Tuesdays' };

/** As the client starts it, with the call on its standard input. */
function secondsOf(script: string, kind: string, says = ''): number {
  const env = { ...project.variables, PATH: '/usr/bin:/bin' };
  const line = ['-c', 'exec "$@" < ../input.json', 'sh', process.execPath, script, kind];
  const { seconds, stdout } = timed('sh', line, env, project.repo);
  if (says ? !stdout.includes(says) : stdout) throw new Error(`The guard said "${stdout}".`);
  return seconds;
}

function row(label: string, call: object, says?: string, kind = 'memory'): void {
  writeFileSync(project.path('../input.json'), JSON.stringify({ tool_input: call }));
  const runs = Array.from({ length: unlessQuick(31, 1) }, () => ({
    bare: secondsOf(project.path('../empty.cjs'), kind),
    own: secondsOf(join(DIST, 'guard.cjs'), kind, says),
  }));
  const [own, bare] = [median(runs.map((run) => run.own)), median(runs.map((run) => run.bare))];
  console.log(
    `${label} | ${Math.round(own * 1000)} ms | ${Math.round(bare * 1000)} ms | ${(own / bare).toFixed(1)}`,
  );
}

console.log(`${machine()} | guard | an empty script | times as long`);
row('a new topic file', { file_path: fresh, content: NOTE }, 'leads to');
row(
  'the same, with a commit id to check',
  { file_path: fresh, content: `${NOTE}See 3f9c2ab71e04d5c6.\n` },
  'leads to',
);
row('a new line in the index', adding('- [New](new.md) — on Mondays\n'));
row('a correction', CORRECTION);
row('a line that fills the index', adding('- Use tabs.\n'.repeat(10)), 'memory tidy');
row(
  'more text in CLAUDE.md',
  { file_path: project.path('CLAUDE.md'), content: '# Project\n\nUse tabs.\n' },
  '',
  'instructions',
);
timedNode(project, MEMFLEET, ['sync', '--yes']);
row('a correction, where sync keeps a history', CORRECTION);
rmSync(project.dir, { recursive: true });

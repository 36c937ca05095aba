import { rmSync } from 'node:fs';
import { projectKey } from '@memfleet/model/claude-code';
import { createSandbox } from '@memfleet/sandbox';
import { MEMFLEET, machine, summaryOf, timedNode, unlessQuick } from './bench/measure.ts';

const MEMORIES = unlessQuick(100, 5);
const FOLDERS = unlessQuick(50, 2);

/** Each project is a repo with folders of source, a transcript, a store and a history. The command runs outside them all. */
function machineWith(count: number) {
  const sandbox = createSandbox({}, { git: false });
  for (let number = 0; number < count; number++) {
    const [dir, names] = [`~/code/p${number}`, Array.from({ length: MEMORIES }, (_, at) => `n${at}.md`)];
    const sessions = `$SESSIONS/${projectKey(sandbox.path(dir))}`;
    sandbox.write({
      [`${dir}/.git/HEAD`]: 'ref: refs/heads/main\n',
      [`${dir}/CLAUDE.md`]: '# Project\n',
      ...Object.fromEntries(Array.from({ length: FOLDERS }, (_, at) => [`${dir}/src/m${at}/index.ts`, ''])),
      [`${sessions}/session.jsonl`]: `${JSON.stringify({ cwd: sandbox.path(dir) })}\n`,
      [`${sessions}/memory/MEMORY.md`]: names.map((name) => `- [Note](${name}) — on deploys\n`).join(''),
      ...Object.fromEntries(names.map((name) => [`${sessions}/memory/${name}`, `${name} `.repeat(200)])),
    });
  }
  const { stdout, stderr } = timedNode(sandbox, MEMFLEET, ['sync', '--all-projects', '--yes']);
  if (!stdout.includes(`Synced ${count} projects`)) throw new Error(stdout + stderr);
  return sandbox;
}

console.log(machine());
for (const count of unlessQuick([12, 120], [2, 12])) {
  const sandbox = machineWith(count);
  const runs = Array.from({ length: unlessQuick(5, 1) }, () => timedNode(sandbox, MEMFLEET, []));
  const rows = runs[0]?.stdout.match(/^~\/code\//gm)?.length;
  if (rows !== count) throw new Error(`${runs[0]?.stdout}${runs[0]?.stderr}`);
  console.log(`${count} projects of ${MEMORIES} memories | the overview | ${summaryOf(runs).text}`);
  rmSync(sandbox.dir, { recursive: true });
}

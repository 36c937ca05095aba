import { execFileSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { hookScript } from './assemble.ts';
import { JOBS, type Job } from './jobs.ts';
import type { Group } from './manifest.ts';
import { outputOf } from './predict.ts';
import { stdoutFor } from './runtime/output.mjs';

const SOUL = `${'- A mild remark of no weight.\n'.repeat(500)}- No force pushes.\n`;
const TEXTS: Record<string, string> = { 'SOUL.md': SOUL, 'core.md': 'Stored.' };
const files = [{ path: 'SOUL.md' }];
const GROUPS: Group[] = [
  { name: 'whole', hooks: 1, files },
  {
    name: 'core',
    hooks: 1,
    files: [{ path: 'core.md' }],
    core: { path: 'core.md', sources: ['SOUL.md'], chars: 900 },
  },
  { name: 'rules', hooks: 1, files, subagents: ['scout'] },
];

it.each<[Job[]]>([[['print']], [['print', 'core']], [['print', 'rules']], [[...JOBS]]])(
  'prints what the model expects of a script for %j, whatever its manifest asks for',
  (jobs) => {
    const dir = mkdtempSync(join(tmpdir(), 'hook-'));
    const manifest = JSON.stringify({ launchDir: '.', groups: GROUPS });
    const all = { ...TEXTS, 'context.json': manifest, 'hook.cjs': hookScript('hook.cjs', jobs) };
    for (const [name, text] of Object.entries(all)) writeFileSync(join(dir, name), text);
    for (const group of GROUPS) {
      const stdout = execFileSync(process.execPath, [join(dir, 'hook.cjs'), group.name, '1']).toString();
      expect(stdout).toBe(
        stdoutFor(group, outputOf(group, (path) => TEXTS[path], { format: 4, jobs }).parts[0]),
      );
      expect(stdout).toContain(group.core && !jobs.includes('core') ? 'Stored.' : 'No force pushes.');
    }
  },
);

it.each<[Job[], string[], number]>([
  [['allow-read'], ['answerRead'], 2_000],
  [['print'], ['printPart'], 17_000],
  [['print', 'rules', 'allow-shared'], ['printPart', 'rulesOutput', 'answerRequest'], 19_000],
])('has only the code for %j', (jobs, names, bytes) => {
  const script = hookScript('hook.cjs', jobs);
  const all = ['printPart', 'extractCore', 'rulesOutput', 'answerRead', 'answerRequest'];
  expect(all.filter((name) => script.includes(name))).toEqual(names);
  expect(Buffer.byteLength(script)).toBeLessThan(bytes);
});

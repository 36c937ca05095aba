import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { syncDirOf } from '@memfleet/sync';
import { type Machine, syncedProject } from '@memfleet/sync/testing';
import { expect, it } from 'vitest';
import { injectFault } from '../safety/faults.js';
import { BIN, memfleet, run, variablesOf } from '../support/cli.ts';
import { cleanPath, findProgram } from '../support/programs.ts';

const KILLER = `--import ${new URL('../safety/faults.js', import.meta.url)}`;
const INDEX = '- [A](a.md)\n- [B](b.md)\n';

/** Fails or kills the git call with one number, before or after it has done its work. */
const FAULTY_GIT = `#!/bin/sh
case "$1" in --git-dir=*) ;; *) exec "$REAL_GIT" "$@" ;; esac
echo >> "$CALLS"
[ "$("$WC" -l < "$CALLS")" -ne "$FAULT_AT" ] && exec "$REAL_GIT" "$@"
[ "$FAULT" = git-disk-full ] && echo 'fatal: No space left on device' >&2 && exit 128
"$REAL_GIT" "$@" > /dev/null
kill -9 "$PPID"
`;

/** Each tells whether the sync had that many steps. */
const FAULTS: Record<string, (machine: Machine, at: number) => Promise<boolean>> = {
  async 'a kill at a write'(machine, at) {
    const variables = { NODE_OPTIONS: KILLER, KILL_AT_WRITE: String(at) };
    return (await memfleet(machine, ['sync', '--yes'], { variables })).code === null;
  },
  async 'a full disk'(machine, at) {
    const lift = injectFault('disk-full', at);
    await machine.sync().catch(() => {});
    return lift();
  },
  'a kill after a call of git': (machine, at) => withFaultyGit(machine, 'kill', at),
  'a full disk in git': (machine, at) => withFaultyGit(machine, 'git-disk-full', at),
};

async function withFaultyGit(machine: Machine, fault: string, at: number): Promise<boolean> {
  const [bin, calls] = [machine.path('../bin'), machine.path('../calls')];
  mkdirSync(bin);
  writeFileSync(join(bin, 'git'), FAULTY_GIT, { mode: 0o755 });
  const variables = {
    ...variablesOf(machine),
    PATH: bin + delimiter + cleanPath(),
    REAL_GIT: findProgram('git'),
    WC: findProgram('wc'),
    CALLS: calls,
    FAULT: fault,
    FAULT_AT: String(at),
  };
  // It needs a process of its own, which this git may kill.
  await run(process.execPath, [BIN, 'sync', '--yes'], { cwd: machine.repo, variables });
  return readFileSync(calls).length >= at;
}

it.each(Object.entries(FAULTS))(
  'loses and repeats nothing after %s, at any step',
  { timeout: 300_000 },
  async (_, strike) => {
    const project = syncedProject({});
    const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
    one.save('root', { 'MEMORY.md': INDEX, 'a.md': 'A.\n', 'b.md': 'B.\n' });
    await one.sync();
    await two.sync();
    one.save('root', {
      'MEMORY.md': '- [A](a.md)\n- [C](c.md)\n',
      'a.md': 'Of one.\n',
      'b.md': null,
      'c.md': 'C.\n',
    });
    await one.sync();
    two.save('root', { 'MEMORY.md': `${INDEX}- Of two.\n`, 'a.md': 'Of two.\n' });

    const dirs = [one.home, two.home, project.remote];
    for (const dir of dirs) cpSync(dir, `${dir}-start`, { recursive: true });
    let at = 1;
    for (; await strike(two, at); at++) {
      // In place of waiting for the locks to lapse.
      const syncDir = syncDirOf({ root: two.repo, environment: two.environment });
      for (const lock of [join(syncDir, 'lock'), join(syncDir, '../lock')].filter(existsSync))
        utimesSync(lock, 0, 0);
      await two.sync();
      await one.sync();
      for (const machine of [one, two])
        expect(machine.filesOf('root'), `step ${at}`).toEqual({
          'MEMORY.md': '- [A](a.md)\n- [C](c.md)\n- Of two.\n',
          'a.md': expect.stringMatching(
            /^\(conflict .*\nOf two\.\n\(conflict .*\nOf one\.\n\(conflict .*\n$/,
          ),
          'c.md': 'C.\n',
        });
      for (const dir of [...dirs, two.path('../bin'), two.path('../calls')])
        rmSync(dir, { recursive: true, force: true });
      for (const dir of dirs) cpSync(`${dir}-start`, dir, { recursive: true });
    }
    expect(at).toBeGreaterThan(10);
  },
);

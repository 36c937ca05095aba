import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { snapshot } from '@memfleet/sandbox';
import { createDemo } from '@memfleet/sandbox/demo';
import { expect, it } from 'vitest';
import { BIN } from '../support/cli.ts';

const NOBODY = 65_534;
const isRoot = process.getuid?.() === 0;

it.each(['agents/forge/SOUL.md', 'agents/forge/.claude/settings.json', 'agents/forge', '$MEMORY/MEMORY.md'])(
  'stops at an unreadable %s, and writes nothing',
  (name) => {
    const demo = createDemo({ memories: 10 });
    // Root can read anything, so the command runs as another user, from copies that this user can reach.
    cpSync(dirname(BIN), join(demo.dir, 'dist'), { recursive: true });
    const original = snapshot(demo.home);
    if (isRoot) {
      chmodSync(dirname(demo.dir), 0o711);
      execFileSync('chown', ['-R', `${NOBODY}`, demo.dir]);
    }

    const { mode } = statSync(demo.path(name));
    chmodSync(demo.path(name), 0);
    const asNobody = `${isRoot ? `process.setuid(${NOBODY});` : ''} process.argv.push('', 'migrate', '--yes'); import(${JSON.stringify(join(demo.dir, 'dist/memfleet.js'))})`;
    const { status, stderr } = spawnSync(process.execPath, ['-e', asNobody], {
      cwd: demo.repo,
      env: demo.variables,
      encoding: 'utf8',
    });
    chmodSync(demo.path(name), mode);

    expect(stderr).toContain(`${demo.path(name)}: cannot read it: permission denied`);
    expect(status).toBe(2);
    expect(snapshot(demo.home)).toEqual(original);
  },
);

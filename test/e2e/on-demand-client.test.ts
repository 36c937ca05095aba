import { rmSync } from 'node:fs';
import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { memfleet, succeed } from '../support/cli.ts';
import { act, read, received } from '../support/client.ts';

const FILES = ['src/a.ts', 'app/[id]/page.tsx', 'app/(auth)/page.tsx', 'docs/a.txt'];
const ACCEPTED = [
  'src/**',
  'app/(auth)/**',
  'app/\\[id\\]/**',
  '*.{ts,tsx}',
  'src/**,docs/**',
  'docs',
  '*.ts,!docs/**',
];
const REFUSED = ['./src/**', 'app/[id]/**', '*.@(ts|tsx)', '!docs/**'];
const IGNORED_KEYS = ['globs: *.ts, *.tsx', 'globs: ["lib/**", "src/**"]', 'applyTo: "docs/**"'];
const tree = Object.fromEntries(FILES.map((name) => [name, 'Text.\n']));

it('a glob that slim accepts loads for its files, and one that it refuses never would', async () => {
  const globs = [...ACCEPTED, ...REFUSED];
  const sandbox = createSandbox({
    ...tree,
    'CLAUDE.md': globs.map((_, at) => `## Part ${at}\n\nMARK(${globs[at]})\n`).join('\n'),
    ...Object.fromEntries(
      IGNORED_KEYS.map((key, at) => [`.claude/rules/key-${at}.md`, `---\n${key}\n---\nMARK(${key})\n`]),
    ),
  });
  const to = (glob: string) => ['--to', `Part ${globs.indexOf(glob)}=paths:${glob}`];
  await succeed(sandbox, ['slim', '--on-demand', '--yes', ...ACCEPTED.flatMap(to)]);
  for (const [at, glob] of REFUSED.entries()) {
    expect((await memfleet(sandbox, ['slim', ...to(glob)])).stderr).toContain('would never load');
    sandbox.write({
      [`.claude/rules/by-hand-${at}.md`]: `---\npaths:\n  - "${glob}"\n---\nREFUSED(${glob})\n`,
    });
  }

  const { main } = await received(sandbox);
  const { text } = await act(
    sandbox,
    {},
    FILES.map((name) => read(sandbox.path(name))),
  );
  const scoped = [...ACCEPTED, ...IGNORED_KEYS];
  expect(scoped.filter((one) => main.includes(`MARK(${one})`))).toEqual([]);
  expect(scoped.filter((one) => text.includes(`MARK(${one})`))).toEqual(scoped);
  expect(REFUSED.filter((glob) => text.includes(`REFUSED(${glob})`))).toEqual([]);
});

it('a session in a subfolder gets the pointer, and then the rule', async () => {
  const sandbox = createSandbox({ ...tree, 'CLAUDE.md': '# Shop\n\n## Server\n\nMARK\n' });
  await succeed(sandbox, ['slim', '--yes', '--to', 'Server=paths:src/**']);
  const { main } = await received(sandbox, { dir: 'src' });
  expect(main).toContain('`.claude/rules/server.md` (from the repo root)');
  expect(main).not.toContain('MARK');
  expect((await act(sandbox, { dir: 'src' }, [read(sandbox.path('src/a.ts'))])).text).toContain('MARK');
});

it.each(['.', 'agents/ann'])('lint reports a pointer in %s once its file is gone', async (dir) => {
  const sandbox = createSandbox({ [`${dir}/CLAUDE.md`]: '# Shop\n\n## Server\n\nIt serves.\n' });
  await succeed(sandbox, ['slim', '--yes', '--to', 'Server=demand']);
  expect((await memfleet(sandbox, ['lint'])).stdout).not.toContain('pointer-dead');
  rmSync(sandbox.path(`${dir}/.claude/docs/server.md`));
  expect((await memfleet(sandbox, ['lint'])).stdout).toContain('pointer-dead');
});

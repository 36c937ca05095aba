import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { diskView } from '@memfleet/base/files';
import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { readShellCommand } from './interpreter.ts';

const sandbox = createSandbox({
  'a.md': 'A\n',
  'my b.md': 'Б\r\n',
  'notes/1.md': 'one\n',
  'notes/2.md': 'two\n',
  '~/h.md': 'home\n',
  'hooks/start.sh': `#!/usr/bin/env bash
set -euo pipefail
# A comment.
HERE="$(cd "$(dirname "\${BASH_SOURCE[0]}")" && pwd)"
echo -e "one\\ttwo"
cat "$HERE/../a.md"
cat <<'END'
$literal
END
cat <<END
in $(cat a.md) \\$x
END
`,
  'hooks/strict.sh': 'set -e\ncat gone.md\necho unreached\n',
  'hooks/loop.sh': 'sh hooks/loop.sh\n',
});
chmodSync(sandbox.path('hooks/start.sh'), 0o755);
const variables: Record<string, string> = { HOME: sandbox.home, CLAUDE_PROJECT_DIR: sandbox.repo };
const read = (command: string) =>
  readShellCommand(
    { command, args: undefined },
    { files: diskView(), cwd: sandbox.repo, variable: (name) => variables[name] },
  );

it.each([
  'cat a.md "my b.md" my\\ b.md',
  'cat "$CLAUDE_PROJECT_DIR"/a.md $HOME/h.md ~/h.md',
  'cat notes/*.md; echo done',
  'echo ./notes/*.md',
  'cat a.md gone.md',
  'cat gone.md 2>/dev/null || true',
  'cat gone.md && echo no || echo yes',
  '[ -f a.md ] && cat < a.md; echo hidden >&2',
  `printf '%s: 100%%\\n' a b; printf "%s" "$(cat a.md)"`,
  `echo '{"a": 1}' "two  spaces"`,
  'cd notes && cat 1.md; exit 3; echo no',
  '"$CLAUDE_PROJECT_DIR"/hooks/start.sh',
  'bash hooks/strict.sh',
  'hooks/strict.sh',
  './gone.sh',
  `bash -c 'echo "a\\nb"'`,
])('reads what the shell prints for: %s', (command) => {
  const real = spawnSync('/bin/sh', ['-c', command], {
    cwd: sandbox.repo,
    env: { ...variables, PATH: '/usr/bin:/bin' },
    encoding: 'utf8',
  });
  expect(read(command)).toMatchObject({ stdout: real.stdout, exitCode: real.status });
});

it.each([
  'date',
  'cat a.md | head -1',
  'echo "$UNSET"',
  'echo $(cat a.md; echo b)',
  'cat a.md > copy.md',
  'cat -n a.md',
  'cat a.md/',
  'cat < notes a.md',
  'cat gone/../a.md',
  'set',
  'dirname',
  'pwd -n',
  'exit 0 < gone.md',
  'cat /dev/zero',
  'for f in a; do echo; done',
  'sh hooks/loop.sh',
  'echo "open',
])('does not guess at: %s', (command) => {
  expect(read(command)).toBeUndefined();
});

it('says which files a command prints and which it misses', () => {
  expect(read('cat a.md gone.md')).toMatchObject({
    printed: [sandbox.path('a.md')],
    missing: [sandbox.path('gone.md')],
  });
});

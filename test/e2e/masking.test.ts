import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { memfleet, run, variablesOf } from '../support/cli.ts';
import { CLIENT, ROOT } from '../support/programs.ts';

const BODY = 'Zq3m8XkLp02Tn5Vb7Yc1Rd4Wf6Hg9Js0AeUi';
const TOKEN = ['ghp', BODY].join('_');
const ANY_PART = new RegExp([0, 14, 30].map((at) => BODY.slice(at, at + 6)).join('|'));

/** The token is in the name of an import, of a dead import and of a memory, in a hook and in a persona. */
const leaky = () =>
  createSandbox({
    'agents/ann/CLAUDE.md': `@SOUL.md\n@notes/${TOKEN}.md\n@gone-${TOKEN}.md\n`,
    'agents/ann/SOUL.md': `# Soul\n\nYou are Ann. Push with ${TOKEN}.\n`,
    [`agents/ann/notes/${TOKEN}.md`]: `Use ${TOKEN}.\n`,
    'agents/ann/.claude/settings.json': {
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: `no-such-tool --token ${TOKEN}` }] }] },
    },
    'agents/bob/CLAUDE.md': 'You are Bob.\n',
    '$MEMORY/MEMORY.md': `- [Key](${TOKEN}.md)\n- The key to push with is ${TOKEN}\n`,
    [`$MEMORY/${TOKEN}.md`]: 'A key.\n',
  });

it.concurrent.each([
  ...['text', 'json', 'sarif', 'github', 'markdown'].map((format) => `lint --format ${format}`),
  ...['text', 'json', 'markdown'].map((format) => `report --format ${format}`),
  'report --show main --agent ann',
  'migrate --diff',
  'migrate --diff --format json',
  'probe',
  `lint --agent ${TOKEN} --format json`,
  `lint --max-warnings ${TOKEN}`,
])('shows no part of a token in %s', async (line) => {
  const { stdout, stderr } = await memfleet(leaky(), line.split(' '));
  expect(stdout + stderr).not.toMatch(ANY_PART);
  expect(stdout + stderr).toMatch(/\*{40}|(?:&#42;){40}/);
});

it('masks a token that a finding quotes, whole or cut', async () => {
  const index = `${'- Fact\n'.repeat(200)}- ${TOKEN}\n- Push with the token ${TOKEN}\n`;
  const { stdout } = await memfleet(createSandbox({ 'CLAUDE.md': 'x', '$MEMORY/MEMORY.md': index }), [
    'lint',
  ]);
  expect(stdout).toContain('memory-cap');
  expect(stdout).not.toMatch(ANY_PART);
});

it('gives no password as the reason for a suggested owner', async () => {
  const url = ['postgres://app', 'Xkq29fLq7Zp@db.corp.io'].join(':');
  const sandbox = createSandbox({
    'agents/ann/CLAUDE.md': `Use ${url}\n`,
    'agents/bob/CLAUDE.md': 'You are Bob.\n',
    '$MEMORY/MEMORY.md': '- [A](a.md)\n',
    '$MEMORY/a.md': `${url} Xkq29fLq7Zp\n`,
  });
  const { stdout } = await memfleet(sandbox, ['split']);
  expect(stdout).toContain('words from their instructions');
  expect(stdout).not.toMatch(/xkq29/i);
});

it('masks what the API gives', async () => {
  const sandbox = leaky();
  const from = (name: string) => JSON.stringify(pathToFileURL(join(ROOT, `dist/api-${name}.mjs`)));
  const program = `
    import { lint } from ${from('lint')};
    import { planMigrate } from ${from('migrate')};
    import { loadFleet } from ${from('model')};
    import { diffLines } from ${from('plan')};
    import { probeAgent } from ${from('probe')};
    import { report, showContext } from ${from('report')};
    const fleet = loadFleet({ dir: '.' });
    const ann = fleet.agents.find(({ name }) => name === 'ann');
    const diff = diffLines(planMigrate(fleet).changes, String);
    const probed = probeAgent(fleet, ann, { claude: ${JSON.stringify(CLIENT)} });
    for (const result of [lint(fleet), report(fleet), showContext(fleet, ann), diff, probed])
      console.log(JSON.stringify(await result));`;
  const { stdout, stderr } = await run(process.execPath, ['--input-type=module', '-e', program], {
    cwd: sandbox.repo,
    variables: variablesOf(sandbox),
  });
  expect(stderr).toBe('');
  expect(stdout).not.toMatch(ANY_PART);
  expect(stdout.split('\n').filter((line) => line.includes('*'.repeat(40)))).toHaveLength(5);
});

it.each(['text', 'json'])('lets no newline in a path forge a line of the diff, as %s', async (format) => {
  const dir = 'agents/ann\n+++ forged';
  const sandbox = createSandbox({ [`${dir}/CLAUDE.md`]: '@SOUL.md\n', [`${dir}/SOUL.md`]: 'You are Ann.\n' });
  const { stdout } = await memfleet(sandbox, ['pointers', '--diff', '--format', format]);
  const diff = format === 'json' ? JSON.parse(stdout).diff : stdout;
  expect(diff).toContain('--- agents/ann\\u000a+++ forged/CLAUDE.md\n');
  expect(diff).not.toMatch(/^\+\+\+ forged/m);
});

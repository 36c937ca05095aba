import { Overlay } from '@memfleet/history/plan';
import { lint } from '@memfleet/lint';
import { planMigrate } from '@memfleet/migrate';
import { contextOf, environmentOf, hookBlocks, loadFleet, withFiles } from '@memfleet/model';
import { projectKey } from '@memfleet/model/claude-code';
import { createSandbox, type Tree } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { memfleet } from '../support/cli.ts';

const SESSION = '00000001-0000-4000-8000-000000000000';
const habits = Array.from({ length: 40 }, (_, index) => `- On day ${index} you tidy the notes.\n`).join('');

const CLEAN: Record<string, string> = {
  '.memfleetrc.json': '{\n  "distill": {\n    "budget": 1200\n  }\n}\n',
  'agents/a/CLAUDE.md':
    '---\ndescription: the first agent\n---\n# A\n\n- Read this:\n  - @gone.md\n- @SOUL.md\n',
  'agents/a/SOUL.md': `---\ndescription: a persona\n---\n# Soul\n\n${habits}\n## Rules\n\n- Never deploy:\n  - on a Friday\n`,
  'agents/a/.claude/settings.json':
    '{\n  "hooks": {\n    "SessionStart": [{ "hooks": [{ "type": "command", "command": "cat lost.md" }] }]\n  }\n}\n',
  '$MEMORY/MEMORY.md':
    '# Notes\n\n- [Dead](dead.md)\n- A fact\n  - with a detail\n- [Deploys](deploys.md) — not on Fridays\n',
  '$MEMORY/deploys.md': `---\ndescription: when to deploy\nmetadata:\n  originSessionId: ${SESSION}\n---\nNot on Fridays.\n`,
};

const WAYS: Record<string, (text: string) => string> = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'a BOM': (text) => `\uFEFF${text}`,
  'a BOM and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'no final newline': (text) => text.trimEnd(),
  tabs: (text) => text.replace(/^(?: {2})+/gm, (indent) => '\t'.repeat(indent.length / 2)),
  'star bullets': (text) => text.replace(/^( *)- /gm, '$1* '),
  'plus bullets': (text) => text.replace(/^( *)- /gm, '$1+ '),
  'invalid frontmatter': (text) => text.replace(/^description: /m, 'description: "note": '),
};

function fleetWith(changed: Tree) {
  const sandbox = createSandbox({ ...CLEAN, ...changed });
  const cwd = sandbox.path('agents/a');
  sandbox.write({ [`$SESSIONS/${projectKey(cwd)}/${SESSION}.jsonl`]: `${JSON.stringify({ cwd })}\n` });
  return sandbox;
}

/** What lint finds, who gets each memory, and the words that the main thread is sent after a migration. */
async function resultOf(changed: Tree) {
  const sandbox = fleetWith(changed);
  const fleet = loadFleet({ dir: sandbox.repo, environment: environmentOf(sandbox.variables) });
  const plan = planMigrate(fleet);
  const after = withFiles(fleet, new Overlay(fleet.files, plan.changes));
  const findingsIn = async (one: typeof fleet) =>
    (await lint(one)).findings.map(({ rule, line }) => `${rule}:${line}`);
  return {
    findings: await findingsIn(fleet),
    left: (await findingsIn(after)).map((finding) => finding.split(':')[0]),
    owners: plan.memories.map(({ owners, evidence }) => `${owners} ${evidence}`),
    sent: after.agents
      .flatMap((agent) => hookBlocks(contextOf(after, agent)))
      .map(({ loaded }) => loaded?.match(/[\p{L}\d]+/gu)?.join(' '))
      .join(),
  };
}

it('gives the right result for clean files', async () => {
  expect(await resultOf({})).toEqual({
    findings: ['shared-memory:1', 'hook-dropped:3', 'import-dead:7', 'memory-dead-link:3'],
    left: ['hook-dropped', 'import-dead', 'memory-dead-link'],
    owners: [' none', ' none', 'a origin'],
    sent: expect.stringMatching(/On day 0 (?!.*On day 39).*Never deploy on a Friday/),
  });
});

describe.each(Object.entries(CLEAN))('%s', (name, text) => {
  it.each(Object.entries(WAYS).filter(([, save]) => save(text) !== text))(
    'gives the same result with %s',
    async (_, save) => {
      const expected = await resultOf({});
      // Lint also names a BOM in settings, which the desktop app does not read.
      if (name.endsWith('settings.json') && save(text).startsWith('\uFEFF')) {
        expected.findings.push('settings-invalid:1');
        expected.left.push('settings-invalid');
      }
      expect(await resultOf({ [name]: save(text) })).toEqual(expected);
    },
  );

  it('is named if it is UTF-16', async () => {
    const sandbox = fleetWith({ [name]: Buffer.from(`\uFEFF${text}`, 'utf16le') });
    const { stdout, stderr } = await memfleet(sandbox, [name.endsWith('deploys.md') ? 'split' : 'lint']);
    expect(stdout + stderr).toMatch(new RegExp(`${name.split('/').at(-1)}.*\\s.*UTF-16`));
  });
});

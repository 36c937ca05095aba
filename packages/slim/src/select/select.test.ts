import type { Tree } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { BULK, definition, STEERING } from '../briefs/testing.ts';
import { filler, project, section } from '../testing.ts';

/** What one subagent is given, of a project with this text after the usual. */
async function given(
  name: string,
  text: string,
  own: Parameters<typeof definition>[1] = {},
  tree: Tree = {},
) {
  const repo = project({ 'CLAUDE.md': BULK + text, ...definition(name, own), ...tree });
  await repo.slim();
  return repo.subagent(name);
}

const TESTING = section('Testing', 'Tests sit beside their sources.');

describe('a subagent is spared', () => {
  it.each([
    ['builder', 'how to delegate', section('Delegation', STEERING)],
    [
      'general-purpose',
      'it even with a "never"',
      section('Orchestration', `Never do a subagent's step yourself. ${STEERING}`),
    ],
    ['doc-writer', 'work that is not its own', TESTING],
  ])('%s: %s', async (name, _, text) => {
    expect(await given(name, text)).not.toContain(text.trim());
  });

  it('how to use MCP tools, if it has none', async () => {
    const text = section('Playwright MCP', 'The app is on port 5173.');
    expect(await given('builder', text, { fields: 'tools: Read, Edit' })).not.toContain('5173');
  });
});

describe('a subagent keeps', () => {
  it.each([
    [
      'the coding rules, though it cannot edit',
      'reviewer',
      section('Code style', 'Names are in full.'),
      'tools: Read, Grep',
    ],
    [
      'a rule for all agents',
      'builder',
      section('Delegation', `${STEERING}\n\nEvery subagent must end with a summary.`),
      '',
    ],
    [
      'a rule that names it',
      'builder',
      section('Delegation', `${STEERING}\n\nThe builder must run the tests.`),
      '',
    ],
    [
      'another rule among those for the main agent',
      'builder',
      section('Delegation', `${STEERING}\n\nNever edit vendor/.`),
      '',
    ],
    ['a warning about harm, if it has a shell', 'researcher', section('Git', 'Never force push.'), ''],
    [
      'text on the agents of the product',
      'builder',
      section('Agents', 'An agent is started by `src/agent.ts` and `src/pool.ts`.'),
      '',
    ],
    [
      'all text on agents, where they are the product',
      'builder',
      `${section('Files', '`agent.ts`, `agent-pool.ts` and `session.ts`.')}${section('Orchestration', STEERING)}`,
      '',
    ],
    [
      'the back end, if what it designs is an API',
      'api-designer',
      section('Backend', 'Errors are typed.'),
      '',
    ],
    [
      'which libraries are banned, though it has no shell',
      'doc-writer',
      section('Dependencies', 'Do not mention lodash.'),
      'tools: Read',
    ],
    [
      'a rule on another subject than its heading',
      'doc-writer',
      section('CI', '`vendor/` is read-only.'),
      '',
    ],
    ['what all subagents are to do', 'builder', section('Subagents', 'All subagents report in JSON.'), ''],
    [
      'how to use an MCP server, though it has no skills',
      'builder',
      section('Playwright MCP', 'The app is on port 5173.'),
      'tools: Read, mcp__playwright__browser_click',
    ],
    [
      'text on MCP, where a server is the product',
      'builder',
      section('Files', 'It starts in `src/mcp_server.py`.') + section('MCP tools', 'Each returns JSON.'),
      'tools: Read, Edit',
    ],
    [
      'what hooks do to its edits',
      'builder',
      section('Claude Code hooks', 'Each edit is formatted.'),
      'tools: Read, Edit',
    ],
    ['how to delegate, if it leads', 'orchestrator', section('Delegation', STEERING), ''],
    ['all work, if its name says nothing', 'athena', TESTING, ''],
  ])('%s', async (_, name, text, fields) => {
    expect(await given(name, text, { fields })).toContain(text.trim());
  });

  it.each([
    ['a file', 'Read `.claude/rules/testing.md` first.'],
    ['a wiki link', 'Follow [[testing]].'],
    ['a heading', 'See the "Fixtures" section.'],
    ['an id', 'Hold to FX-2.'],
  ])('what its definition cites by %s', async (_, prompt) => {
    const table = '| Id | Means |\n|---|---|\n| FX-1 | small |\n| FX-2 | seeded |';
    const tree = { '.claude/rules/testing.md': `# Testing\n\n${section('Fixtures', table)}` };
    expect(await given('doc-writer', '', {}, tree)).not.toContain(table);
    expect(await given('doc-writer', '', { prompt }, tree)).toContain(table);
  });

  const steps = Array.from(
    { length: 11 },
    (_, at) => `${at + 1}. ${at === 3 ? 'Never skip' : 'Do'} part ${at + 1}.`,
  ).join('\n');
  it.each([
    [
      'invariants with their subsections',
      '## Invariants\n\nBreaking one blocks the merge.\n\n### Money\n\nCents.\n\n### Testing\n\nSeeded.',
    ],
    [
      'a rule with its scope and exception',
      '## Legacy\n\nThe following applies only to `legacy/`:\n\nNever run the formatter.\n\nException: new files.',
    ],
    ['all the steps', `## Handover\n\nDo not skip a step.\n\n${steps}`],
    [
      'steps that are headings',
      '## Handover\n\n### Step 1: Plan\n\nThink.\n\n### Step 2: Test\n\nRun them.\n\n### Step 3: Report\n\nWrite.',
    ],
    [
      'plain wordings of a rule',
      '## Notes\n\n`vendor/` is read-only.\n\nUse pnpm, not npm.\n\nWARNING: `make nuke` deletes all data.',
    ],
    [
      'sections between a pair of tags',
      `## Start\n\n<policy>\n\n${TESTING}## End\n\nThat is all.\n\n</policy>`,
    ],
  ])('%s', async (_, text) => {
    for (const name of ['doc-writer', 'researcher', 'general-purpose'])
      expect(await given(name, text)).toContain(text);
  });
});

it('takes bold labels for headings, and cuts nothing from a file with no structure', async () => {
  const bulk = `Run \`make test\`.\n\n${filler('parcel', 220)}\n\n`;
  const [labelled, flat] = [`**Commands**\n\n${bulk}**Delegation**\n\n${STEERING}\n`, `${bulk}${STEERING}\n`];
  const ofLabelled = await given('builder', '', {}, { 'CLAUDE.md': labelled });
  expect([ofLabelled.includes(bulk), ofLabelled.includes(STEERING)]).toEqual([true, false]);
  expect(await given('builder', '', {}, { 'CLAUDE.md': flat })).toContain(flat);
});

it.each([
  [
    'builder',
    section('Project structure', `${filler('src/file', 200)}\n\nNEVER edit files under src/generated/.`),
    'NEVER edit',
  ],
  [
    'builder',
    section('Models', 'Every session query must filter by tenant.\nNever commit the session in a model.'),
    'by tenant',
  ],
  [
    'builder',
    section('エージェント', '- エージェントは速い。\n- サブエージェントは migrations を変更禁止。'),
    '変更禁止',
  ],
  ['doc-writer', section('Deployment', 'Never run `make deploy` yourself.'), 'make deploy'],
])('gives %s a rule that stands among what it is spared: %#', async (name, text, rule) => {
  expect(await given(name, text)).toContain(rule);
});

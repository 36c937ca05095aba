import { readFileSync } from 'node:fs';
import { createProjectDemo } from '@memfleet/demo';
import { createSandbox, snapshot } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { json, succeed } from '../support/cli.ts';
import { act, received } from '../support/client.ts';
import { HAS_SAMPLES, sampleFleet, withWholeTree } from '../support/samples.ts';

const RULE = 'Do not rename a column that the reports read.';

it.concurrent.each(['hook', 'style'])(
  'gives the main thread every line through a %s, and subagents the rules',
  async (via) => {
    const demo = createProjectDemo();
    demo.write({ 'package.json': '<<<<<<< HEAD' });
    const lines = readFileSync(demo.path('CLAUDE.md'), 'utf8').split('\n');
    await succeed(demo, ['slim', '--budget', '1500', '--via', via, '--yes']);
    const { main, subagent } = await received(demo, {}, 'builder');
    expect(lines.filter((line) => !main.includes(line))).toEqual([]);
    expect(subagent).toContain(RULE);
    expect(subagent).not.toContain('GET /v2/parcels');
    expect((await json(demo, ['lint'])).findings).toEqual([]);
  },
);

it.concurrent('makes a rule that arrives once a matching file is read', async () => {
  const demo = createProjectDemo();
  await succeed(demo, ['slim', '--budget', '1500', '--on-demand', '--yes']);
  const reading = async (file: string) =>
    (await act(demo, {}, [{ name: 'Read', input: { file_path: demo.path(file) } }])).text;
  expect(await reading('api/zone.ts')).not.toContain('The zone page');
  expect(await reading('web/pages/zone.tsx')).toContain('The zone page');
});

it.concurrent('gives an omitted subagent the hard rules alone', async () => {
  const demo = createProjectDemo();
  await succeed(demo, ['slim', '--omit', 'scout', '--yes']);
  const { subagent } = await received(demo, {}, 'scout');
  expect(subagent).toMatch(/Ask before you delete a branch\.[\s\S]*Do not rename a column/);
  expect(subagent).not.toContain('make test');
  expect((await json(demo, ['lint'])).findings).toEqual([]);
});

it.concurrent('has lint notice that the copy of a shared document is behind', async () => {
  const guide = (rule: string) =>
    `# Guide\n\n${rule}\n\n## Examples\n\n${'An example of mild interest.\n\n'.repeat(400)}`;
  const repo = createSandbox({ 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': guide('Never guess.') });
  await succeed(repo, ['slim', '--yes']);
  expect((await json(repo, ['lint'])).findings).toEqual([]);
  repo.write({ 'AGENTS.md': guide('Never assume.') });
  expect((await received(repo)).subagent).toContain('Never guess.');
  expect((await json(repo, ['lint'])).findings).toMatchObject([{ rule: 'copy-stale' }]);
  await succeed(repo, ['lint', '--fix', '--yes']);
  expect((await received(repo)).subagent).toContain('Never assume.');
});

it.concurrent("puts a persona and slim's text in one style, and keeps both current", async () => {
  const demo = createProjectDemo();
  demo.write({ '.claude/CLAUDE.md': '@SOUL.md\n', '.claude/SOUL.md': 'You are Nova.\n' });
  await succeed(demo, ['migrate', '--slim', '--via', 'style', '--yes']);
  demo.write({ '.claude/SOUL.md': 'You are Vega.\n' });
  expect((await json(demo, ['lint'])).findings).toMatchObject([{ rule: 'copy-stale' }]);
  await succeed(demo, ['lint', '--fix', '--yes']);
  expect(await json(demo, ['migrate', '--slim'])).toMatchObject({ changes: [] });
  const { main, subagent } = await received(demo);
  expect(main).toMatch(/You are Vega\.[\s\S]*GET \/v2\/parcels/);
  expect(subagent).not.toContain('Vega');
});

/** Cruder than slim's own test, and independent of it. */
const STATES_A_RULE =
  /\b(?:never|must|do(?: not|n't)(?! (?:know|think|have|need|exist))|forbidden|mandatory)\b|禁止|必ず/i;
const SHOUTS_A_RULE = /\b(?:ALWAYS|CRITICAL|IMPORTANT)\b|^[-*\s]*Always\b/;
/** A link's target changes with its file's directory, and an import becomes a pointer. */
const plain = (text: string) => text.replace(/\]\([^)]*\)/g, ']').replace(/[ \t]+$/gm, '');
const OVER_BUDGET =
  'AI-Harness Codey-OS FastSense Waza agentvibe claude-flow multi-agent-shogun nanoclaw relay suwappubot vramfit'.split(
    ' ',
  );
/** Their hard rules alone pass the budget. */
const ONLY_HALVED = ['Waza', 'agentvibe'];

describe.skipIf(!HAS_SAMPLES)('real projects', () => {
  // The samples' own hooks are never run.
  const sample = (name: string) => {
    const repo = withWholeTree(sampleFleet(name), name);
    repo.write({
      '.claude/settings.json': {},
      '.claude/settings.local.json': {},
      '.mcp.json': { mcpServers: {} },
    });
    return repo;
  };

  it.concurrent.each(OVER_BUDGET)(
    '%s meets its budget or is halved, loses nothing, and is undone',
    async (name) => {
      const repo = sample(name);
      const original = snapshot(repo.repo);
      const { blocks } = await json(repo, ['report', '--show', 'subagent']);
      const texts: string[] = blocks
        .filter(({ channel }: { channel: string }) => /claude-md|rule|import/.test(channel))
        .map(({ text }: { text: string }) => plain(text ?? ''));
      const linesOf = (text: string) =>
        text
          .split('\n')
          .map((line) => line.trim())
          .filter((line) => /\p{L}/u.test(line) && !/\s@\S+\.md/.test(line));
      const rules = linesOf(
        texts.map((text) => text.replace(/^ *```[\s\S]*?^ *```/gm, '')).join('\n'),
      ).filter((line) => STATES_A_RULE.test(line) || SHOUTS_A_RULE.test(line));

      const [{ before, after }] = (await json(repo, ['slim', '--yes'])).inherited;
      expect(after).toBeLessThanOrEqual(ONLY_HALVED.includes(name) ? before / 2 : 10_000);
      const given = await received(repo);
      const [main, subagent] = [plain(given.main), plain(given.subagent)];
      expect(linesOf(texts.join('\n')).filter((line) => !main.includes(line))).toEqual([]);
      expect(rules.length).toBeGreaterThan(0);
      expect(rules.filter((line) => !subagent.includes(line))).toEqual([]);

      expect(await json(repo, ['slim', '--yes'])).toMatchObject({ changes: [] });
      await succeed(repo, ['undo', '--yes']);
      expect(snapshot(repo.repo)).toEqual(original);
    },
  );

  it('have half the instructions in their main threads with --on-demand', { timeout: 180_000 }, async () => {
    let [before, after] = [0, 0];
    for (const name of OVER_BUDGET) {
      const { agents, inherited } = await json(sample(name), ['slim', '--on-demand']);
      // The totals also have the listings, which slim leaves alone.
      before += inherited[0].before;
      after += inherited[0].before + agents[0].after.mainThread.chars - agents[0].before.mainThread.chars;
    }
    expect(after).toBeLessThan(before / 2);
  });
});

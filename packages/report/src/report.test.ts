import { sizeOf } from '@memfleet/model/claude-code';
import { addSession, fleetIn, fleetOf } from '@memfleet/model/testing';
import { createSandbox } from '@memfleet/sandbox';
import { planSlim } from '@memfleet/slim';
import { describe, expect, it } from 'vitest';
import { report } from './report.ts';
import { reply, THOUSAND_TOKENS } from './usage/testing.ts';

const definition = (name: string, fields = '') => ({
  [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: Works.\n${fields}\n---\n`,
});

it("estimates each thread's tokens for its own model", () => {
  const text = 'plain words '.repeat(500).trim();
  const fleet = fleetOf({
    'CLAUDE.md': text,
    '.claude/settings.json': { includeGitInstructions: false },
    ...definition('old', 'model: claude-haiku-4-5\ntools: Read'),
    ...definition('new', 'tools: Read'),
  });
  const tokensOf = (name: string) =>
    report(fleet).agents[0]?.subagents.find(({ type }) => type === name)?.each.tokens;
  expect([tokensOf('old'), tokensOf('new')]).toEqual([
    Math.round(sizeOf(text).older),
    Math.round(sizeOf(text).newer),
  ]);
});

describe('the fit', () => {
  /** Each count is for a first request of 10,000 estimated tokens. */
  function reportWith(counts: number[], extra: object[] = []) {
    const sandbox = createSandbox({
      'CLAUDE.md': THOUSAND_TOKENS,
      '.claude/settings.json': { model: 'claude-sonnet-4-6' },
    });
    for (const [index, count] of counts.entries())
      addSession(sandbox, '.', `s${index}`, [
        {
          type: 'api-request-shape',
          shape: {
            system: [{ text: THOUSAND_TOKENS.repeat(9) }],
            tools: [{ defer_loading: true, description: THOUSAND_TOKENS }],
          },
        },
        { type: 'api-request-blob', hash: 'h', message: { content: [{ text: THOUSAND_TOKENS }, ...extra] } },
        { type: 'api-request', keep: 0, tail: ['h'] },
        reply(count, 0),
      ]);
    const { fit, agents, notes } = report(fleetIn(sandbox));
    return { fit, tokens: agents[0]?.blocks[0]?.tokens, note: notes.at(-1) };
  }

  it('takes the median, and says how far off the rest are', () => {
    expect(reportWith([11_004, 12_005, 12_505])).toEqual({
      fit: [{ tokenizer: 'older', requests: 3, factor: 1.2, error: 0.091, isApplied: true }],
      tokens: 1_200,
      note: expect.stringMatching(/3 first requests of yours \(× 1.20\).* within 10%/),
    });
  });

  it.each([
    ['too few', [12_000, 12_000]],
    ['at odds', [7_000, 12_000, 19_000]],
    ['made up', [1, 1, 1]],
  ])('is not applied where the counts are %s', (_, counts) => {
    expect(reportWith(counts)).toMatchObject({ tokens: 1_000, note: expect.stringContaining('not fitted') });
  });

  it('leaves out a request with an image', () => {
    expect(reportWith([15_000, 15_000, 15_000], [{ type: 'image' }]).fit).toEqual([]);
  });
});

describe('a saving for spawns', () => {
  const skills = Object.fromEntries(
    Array.from({ length: 20 }, (_, index) => [
      `.claude/skills/s${index}/SKILL.md`,
      `---\ndescription: ${'word '.repeat(150)}\n---\n`,
    ]),
  );
  const index = { '$MEMORY/MEMORY.md': `- ${'word '.repeat(30)}\n`.repeat(50) };
  const whyOf = (tree: object, command: string) =>
    report(fleetOf({ 'CLAUDE.md': 'Hi.', ...tree })).moves.find(
      (move) => move.command === `memfleet ${command}`,
    )?.why;

  it.each([
    ['lint', skills, 'tools: Read'],
    ['split --main-only', index, 'omitClaudeMd: true'],
  ])('by %s is claimed only for those that get it', (command, tree, fields) => {
    expect(whyOf({ ...tree, ...definition('w') }, command)).toContain('each spawn of repo');
    expect(whyOf({ ...tree, ...definition('w', fields) }, command)).toContain(
      'each spawn of general-purpose in repo',
    );
    expect(
      whyOf({ ...tree, ...definition('w', fields), ...definition('general-purpose', fields) }, command),
    ).toBeUndefined();
  });
});

it("advises tidy where only a subagent's index is over its cap", () => {
  const { moves } = report(
    fleetOf({
      'CLAUDE.md': 'Hi.',
      ...definition('scout', 'memory: project'),
      '.claude/agent-memory/scout/MEMORY.md': '- A fact.\n'.repeat(210),
    }),
  );
  expect(moves).toMatchObject([
    {
      command: 'memfleet memory tidy',
      fixesLoss: true,
      why: expect.stringContaining('index of scout, 100 chars'),
    },
  ]);
});

it('says what slim saves each agent, when agents of different sizes share a brief', () => {
  const fleet = fleetOf({
    '.memfleetrc.json': { agents: [{ configDir: 'small' }, { configDir: 'large' }] },
    'CLAUDE.md': `# Style\n\n${'Keep it plain. '.repeat(800)}\n`,
    'small/CLAUDE.md': 'Be brief. '.repeat(100),
    'large/CLAUDE.md': 'Be thorough. '.repeat(600),
  });
  const move = report(fleet).moves.find(({ command }) => command === 'memfleet slim');
  const saved = planSlim(fleet).inherited.map(({ before, after }) => before - after);
  expect(move?.charsByAgent).toHaveLength(3);
  // The hook adds a heading for each file that it prints.
  for (const [at, chars] of saved.entries())
    expect(Math.abs((move?.charsByAgent?.[at] ?? 0) - chars)).toBeLessThan(300);
});

import { decode } from '@memfleet/base/files';
import type { PointerKind } from '@memfleet/base/markdown';
import { formatPointer } from '@memfleet/base/markdown';
import { planDistill } from '@memfleet/distill';
import { applyPlan } from '@memfleet/history';
import type { Plan } from '@memfleet/history/plan';
import { Overlay } from '@memfleet/history/plan';
import type { Fleet } from '@memfleet/model';
import { withFiles } from '@memfleet/model';
import { fleetIn, fleetOf } from '@memfleet/model/testing';
import type { Tree } from '@memfleet/sandbox';
import { createSandbox } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { lint, planFixes } from './lint.ts';

const after = (fleet: Fleet, { changes }: Plan) => withFiles(fleet, new Overlay(fleet.files, changes));
const rulesIn = async (fleet: Fleet) => (await lint(fleet)).findings.map(({ rule }) => rule);

it('removes trailing commas and the BOM behind them, and no other byte', async () => {
  const fleet = fleetOf({ '.claude/settings.json': '\uFEFF{\r\n\t"a": [",]", ],\r\n}' });
  const { changes } = await planFixes(fleet);
  expect(changes.map((change) => decode(change.after?.bytes ?? new Uint8Array()))).toEqual([
    '{\r\n\t"a": [",]" ]\r\n}',
  ]);
});

it('keeps an earlier fix to a file from which it removes a BOM', async () => {
  const fleet = fleetOf({
    '.claude/settings.json': '\uFEFF{ "outputStyle": "terse" }',
    '.claude/output-styles/terse.md': '---\nname: Brief\nkeep-coding-instructions: true\n---\nBe brief.\n',
  });
  const { changes } = await planFixes(fleet);
  expect(changes.map((change) => String(change.after?.bytes))).toEqual(['{ "outputStyle": "Brief" }']);
});

it.each<[string, Tree]>([
  ['client-cap', { 'CLAUDE.md': '- Keep each function short.\n'.repeat(1_300), '.codex/config.toml': '' }],
  ['client-import', { 'AGENTS.md': 'Install @scope/tool@1.1.2 first.\n', '.gemini/settings.json': {} }],
])('also mends the %s that its first fix uncovers', async (rule, tree) => {
  const fleet = fleetOf(tree);
  expect(await rulesIn(fleet)).not.toContain(rule);
  const plan = await planFixes(fleet);
  expect(plan.summary.join()).toContain(rule);
  expect((await lint(after(fleet, plan))).findings.filter(({ fixable }) => fixable)).toEqual([]);
});

it.each<Tree>([
  { '.claude/settings.json': '{ "model": 1, }' },
  { '.claude/settings.json': '// Note\n{}' },
  { '~/.claude/settings.json': '{ "a": 1, }' },
  { '.claude/settings.json': '{ "a": 1, }', '.memfleetrc.json': { lint: { ignore: ['.claude'] } } },
  { 'CLAUDE.md': '@gone.md' },
])('leaves %j alone', async (tree) => {
  expect((await planFixes(fleetOf(tree))).changes).toEqual([]);
});

describe('in a distilled fleet', () => {
  const pointer = (path: string, kind: PointerKind) => formatPointer({ path, kind, fromRoot: false });
  const sentences = (count: number) =>
    Array.from({ length: count }, (_, index) => `You like topic number ${index}.\n\n`).join('');

  it.each<[string, Tree]>([
    ['core-stale', { 'SOUL.md': `${sentences(600)}Never push to main.\n` }],
    ['hook-cap', { 'SOUL.md': sentences(900).replaceAll('You like', 'Never mention') }],
    ['hook-cap', { 'NOTES.md': sentences(2_000) }],
    ['hook-dropped', { 'NOTES.md': '@more.md\n', 'more.md': '- y\n' }],
    ['hook-dropped', { '.claude/settings.json': {} }],
  ])('mends %s', async (rule, change) => {
    const sandbox = createSandbox({
      'CLAUDE.md': `${pointer('SOUL.md', 'persona')}\n\n${pointer('NOTES.md', 'memory')}\n`,
      'SOUL.md': sentences(600),
      'NOTES.md': '- x\n',
    });
    const original = fleetIn(sandbox);
    await applyPlan(planDistill(original), { stateDir: original.environment.stateDir, command: 'distill' });
    expect(await rulesIn(fleetIn(sandbox))).toEqual([]);

    sandbox.write(change);
    const fleet = fleetIn(sandbox);
    expect((await lint(fleet)).findings).toContainEqual(expect.objectContaining({ rule, fixable: true }));
    expect(
      (await rulesIn(after(fleet, await planFixes(fleet)))).filter((id) => id !== 'duplicate-context'),
    ).toEqual([]);
  });
});

import type { Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { baselineText, parseBaseline } from './baseline.ts';
import { findingsIn } from './testing.ts';

const persona = (lines: number) => 'You are thorough.\n'.repeat(lines);
const BEFORE = { 'CLAUDE.md': '@gone.md\n@SOUL.md\n', 'SOUL.md': persona(700) };
const baselineOf = async (tree: Tree) => parseBaseline('b.json', baselineText(await findingsIn(tree)));

it.each<[string, Tree, string[]]>([
  ['is the same in another clone', {}, []],
  [
    'has moved and shrunk',
    { 'CLAUDE.md': '# Title\r\n\r\n@SOUL.md\r\n@gone.md\r\n', 'SOUL.md': persona(650) },
    [],
  ],
  [
    'has split its largest file',
    { 'SOUL.md': `@more.md\n${persona(10)}`, 'more.md': 'Be exact.\n'.repeat(1200) },
    [],
  ],
  ['has grown in another file', { 'SOUL.md': '@more.md\n', 'more.md': persona(800) }, ['inherited-budget']],
  ['has grown', { 'SOUL.md': persona(701) }, ['inherited-budget']],
  ['has a new fault', { 'CLAUDE.md': '@gone.md\n@lost.md\n' }, ['import-dead']],
])('a fleet that %s', async (_, change, rules) => {
  const findings = await findingsIn({ ...BEFORE, ...change }, { baseline: await baselineOf(BEFORE) });
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});

it('reports a finding that has become more severe', async () => {
  const baseline = await baselineOf({ 'CLAUDE.md': '@a.md', '.gitignore': 'a.md' });
  expect(await findingsIn({ 'CLAUDE.md': '@a.md' }, { baseline })).toMatchObject([{ severity: 'error' }]);
});

it('names no private file', async () => {
  const text = baselineText(await findingsIn({ '$MEMORY/MEMORY.md': '- x', '$MEMORY/salary.md': 'x' }));
  expect(text).toContain('memory-orphan');
  expect(text).not.toMatch(/salary|home/);
});

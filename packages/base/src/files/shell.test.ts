import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { shellWord } from './shell.ts';

it.each([
  ['.claude/rules/a.md#Notes=main', '.claude/rules/a.md#Notes=main'],
  ['größen.md', 'größen.md'],
  ['=CLAUDE.md#Delegation=+builder', "'=CLAUDE.md#Delegation=+builder'"],
  ['w=mcp:$name', "'w=mcp:$name'"],
  ['API reference', "'API reference'"],
  ["Ann's notes", `"Ann's notes"`],
])('writes %s as a person would', (word, written) => {
  expect(shellWord(word)).toBe(written);
  expect(execFileSync('sh', ['-c', `printf %s ${written}`], { encoding: 'utf8' })).toBe(word);
});

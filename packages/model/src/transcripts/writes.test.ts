import { diskView } from '@memfleet/base/files';
import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { keyStartsWith, respelled } from './spelling.ts';
import { scanWrites } from './writes.ts';

const STORE = 'C:\\Users\\Ann\\.claude\\memory';

function filesWritten(dir: string, file_path: string): string[] {
  const call = { type: 'tool_use', id: '1', name: 'Write', input: { file_path, content: 'x' } };
  const sandbox = createSandbox({
    's.jsonl': JSON.stringify({ type: 'assistant', message: { content: [call] } }),
  });
  const session = { agent: 'ann', sessionId: 's', key: '', file: sandbox.path('s.jsonl') };
  return scanWrites(diskView(), [session], { dirs: [dir], wantsText: () => false }).writes.map(
    ({ file }) => file,
  );
}

it.each([
  `${STORE}\\notes\\Db.md`,
  'C:/Users/Ann/.claude/memory/notes/Db.md',
  'c:\\Users\\Ann\\.claude\\memory/notes/Db.md',
  'c:/users/ann/.CLAUDE/Memory/notes\\Db.md',
])('finds the write to %s', (path) => {
  expect(filesWritten(STORE, path)).toEqual(['notes/Db.md']);
});

it.each([
  [STORE, 'D:/Users/Ann/.claude/memory/a.md'],
  [STORE, `${STORE}-old\\a.md`],
  ['/home/ann/memory', '/home/Ann/memory/a.md'],
])('finds no write in %s for %s', (dir, path) => {
  expect(filesWritten(dir, path)).toEqual([]);
});

it('knows a launch dir and its key in any spelling, on Windows alone', () => {
  expect(respelled('c:/Repo/agents/ann', 'C:\\repo')).toBe('C:\\repo\\agents\\ann');
  expect(keyStartsWith('c--Repo-agents-ann', 'C:\\repo')).toBe(true);
  expect(keyStartsWith('-Repo-agents-ann', '/repo')).toBe(false);
});

import { fleetOf } from '@memfleet/model/testing';
import { report, reportUsage } from '@memfleet/report';
import { expect, it } from 'vitest';
import { Names } from './names.ts';
import { blockNotesOf } from './warnings.ts';

it('shows no word of a note that may hold something private, however it is worded', () => {
  const fleet = fleetOf({
    'CLAUDE.md': '@style.md\n',
    'style.md': 'Use tabs.\n',
    '.claude/rules/web.md': '---\npaths: web/**\n---\nUse hooks.\n',
    '~/.claude/rules/own.md': '---\npaths: web/**\n---\nBe brief.\n',
    '$MEMORY/MEMORY.md': '- A fact.\n'.repeat(300),
  });
  const result = report(fleet);
  for (const block of result.agents[0]?.blocks ?? []) {
    if (block.note) block.note = block.path.endsWith('web.md') ? 'shared words' : 'hush';
    if (block.channel === 'import') Object.assign(block, { note: 'hush', awaitsApprovalIn: ['hush'] });
    if (block.channel === 'git-snapshot') block.note = 'it is cut';
  }
  const notesWith = (showsAll: boolean) =>
    blockNotesOf(result, new Names(fleet, result, reportUsage(fleet), showsAll)).flat();
  expect(notesWith(false).sort()).toEqual([
    'Not loaded: .claude/rules/web.md: shared words.',
    'Not loaded: private file 1: only the terminal says why.',
    'Note: status and commits: it is cut.',
    'Note: style.md: it awaits approval in sessions that start in 1 subfolder.',
    'Note: the memory index: only part of it arrives.',
  ]);
  expect(notesWith(true)).toContainEqual(expect.stringMatching(/style\.md.*: hush/));
});

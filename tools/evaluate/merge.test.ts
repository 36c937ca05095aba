import { readFileSync, statSync } from 'node:fs';
import { unique } from '@memfleet/base/files';
import { createSandbox, seededRandom } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { mergeSample } from './merge.ts';
import { readSample } from './sample.ts';
import { summarise } from './summary.ts';
import { runTrial } from './trial.ts';

const ALL = { roles: true, links: true };
const twoStores = () =>
  readSample(
    createSandbox({
      '.claude/agent-memory/books/MEMORY.md': '# Books\n\nPay on Fridays.\n\n- [Tax](note.md)\n',
      '.claude/agent-memory/books/note.md': 'by books[[x]]',
      '.claude/agent-memory/ops/MEMORY.md': '# Ops\n\n* [Pager](note.md)\n',
      '.claude/agent-memory/ops/note.md': 'by ops',
      '.claude/agent-memory/ops/deep/more.md': 'by ops',
    }).repo,
  );

it('merges stores so that no heading, folder, bullet, name or time shows an owner', () => {
  const sample = twoStores();
  const renamedOwners = [1, 2, 3, 4, 5, 6].map((seed) => {
    const { sandbox, truth } = mergeSample(sample, seededRandom(seed), { ...ALL, links: false });
    const read = (name: string) => readFileSync(sandbox.path(`$MEMORY/${name}`), 'utf8');
    const names = ['more.md', 'note.md', 'note-2.md'];
    expect(names.map(read)).toEqual(names.map((name) => `by ${truth.get(name)}`));
    expect(unique(names.map((name) => statSync(sandbox.path(`$MEMORY/${name}`)).mtimeMs))).toHaveLength(1);
    const [tax, pager] = truth.get('note.md') === 'books' ? ['note', 'note-2'] : ['note-2', 'note'];
    expect(read('MEMORY.md').trim().split('\n').sort()).toEqual([
      '- Pay on Fridays.',
      `- [Pager](${pager}.md)`,
      `- [Tax](${tax}.md)`,
    ]);
    return truth.get('note-2.md');
  });
  expect(unique(renamedOwners).sort()).toEqual(['books', 'ops']);
});

it('hides 30% of the owners', () => {
  expect(summarise(runTrial(twoStores(), 1, ALL))).toMatchObject({
    hidden: 1,
    placed: '0.0%',
    precision: '-',
  });
});

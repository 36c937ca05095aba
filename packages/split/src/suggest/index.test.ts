import { utimesSync } from 'node:fs';
import { environmentOf, loadFleet } from '@memfleet/model';
import { projectKey } from '@memfleet/model/claude-code';
import { readStore } from '@memfleet/model/store';
import { Sessions } from '@memfleet/model/transcripts';
import { createSandbox, type Sandbox, type Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { suggestOwners } from './index.ts';
import { problemOf } from './read/problem.ts';

const sandboxWith = (tree: Tree) =>
  createSandbox({
    'CLAUDE.md': 'Be brief.',
    'agents/books/CLAUDE.md': 'Reconcile invoices.',
    'agents/ops/CLAUDE.md': 'Watch deploys.',
    ...tree,
  });

/** A file whose name starts with an agent's is known to be that agent's. */
function inputsOf(sandbox: Sandbox): Parameters<typeof suggestOwners> {
  const fleet = loadFleet({ dir: sandbox.repo, environment: environmentOf(sandbox.variables) });
  const store = readStore(fleet.files, sandbox.path('$MEMORY'));
  const decisions = store.memories.map((memory) => ({
    memory,
    owners: fleet.agents.filter(({ name }) => memory.file?.startsWith(name)),
  }));
  return [fleet, store, decisions, new Sessions(fleet)];
}

it('reads text, links, headings and instructions, and no bookkeeping', () => {
  const sandbox = sandboxWith({
    '$MEMORY/MEMORY.md': '# Index\n\n## Money\n\n- [Tax](books.md)\n- Pay on Fridays\n',
    '$MEMORY/books.md':
      '---\nname: Tax\ndescription: Due in May\nmetadata:\n  originSessionId: abc\n---\n[[Roll back]] [[Gone]] [t](sub/t.csv)',
    '$MEMORY/roll_back.md': '[[tax]]',
    '$MEMORY/sub/t.csv': 'net,gross',
    '$MEMORY/z.png': Uint8Array.of(80, 0, 71),
  });
  const { candidates, items } = problemOf(...inputsOf(sandbox));
  expect(candidates).toEqual([
    { name: 'repo', instructions: '' },
    { name: 'books', instructions: 'Reconcile invoices.' },
    { name: 'ops', instructions: 'Watch deploys.' },
  ]);
  expect(items).toMatchObject([
    {
      owners: [1],
      summary: 'books.md\n- [Tax](books.md)\nTax\nDue in May',
      body: '[[Roll back]] [[Gone]] [t](sub/t.csv)',
      links: ['roll_back.md', 'gone', 'sub/t.csv'],
      headings: ['Index', 'Money'],
    },
    { owners: [], summary: expect.stringContaining('Pay on Fridays'), body: '' },
    { name: 'roll_back.md', links: ['books.md'], headings: [] },
    { name: 'sub/t.csv', body: 'net,gross' },
    { name: 'z.png', body: '' },
  ]);
});

it.each([
  ['written apart', [9, 11, 13, 15, 17], [[], [1], [1, 2], [2], []]],
  ['cloned together', [11, 11, 11, 11, 11], [[], [], [], [], []]],
])('knows who was in a session, for files %s', (_, hours, present) => {
  const sandbox = sandboxWith({});
  const at = (hour: number) => new Date(Date.UTC(2025, 0, 1, hour));
  const writeAt = (name: string, text: string, hour: number) => {
    sandbox.write({ [name]: text });
    utimesSync(sandbox.path(name), at(hour), at(hour));
  };
  for (const [agent, from, until] of [
    ['books', 10, 14],
    ['ops', 12, 16],
  ] as const) {
    const cwd = sandbox.path(`agents/${agent}`);
    writeAt(
      `$SESSIONS/${projectKey(cwd)}/${agent}.jsonl`,
      `${JSON.stringify({ cwd, timestamp: at(from) })}\n`,
      until,
    );
  }
  for (const [index, hour] of hours.entries()) writeAt(`$MEMORY/${index}.md`, 'A note.', hour);
  expect(problemOf(...inputsOf(sandbox)).items.map((item) => item.present)).toEqual(present);
});

it('suggests owners for unknown memories only, whatever the order of the index', () => {
  const topics = { books: 'invoice ledger refund', ops: 'canary rollback pager' };
  const notes = Object.entries(topics).flatMap(([agent, words]) =>
    Array.from({ length: 16 }, (_, at) => ({
      file: at < 15 ? `${agent}-${at}.md` : `new-${agent}.md`,
      text: `${words} ${'day '.repeat(at)}`,
    })),
  );
  const suggest = (ordered: typeof notes) => {
    const sandbox = sandboxWith({
      ...Object.fromEntries(notes.map(({ file, text }) => [`$MEMORY/${file}`, text])),
      '$MEMORY/MEMORY.md': ordered.map(({ file }) => `- [Note](${file})\n`).join(''),
    });
    const { suggestions, calibration } = suggestOwners(...inputsOf(sandbox));
    const rankings = [...suggestions].map(([{ id }, { ranking }]) => ({
      id,
      owners: ranking.map(({ owner }) => owner.name),
      confidence: ranking[0]?.confidence,
    }));
    return { rankings, calibration };
  };
  const result = suggest(notes);
  expect(result.calibration).toEqual({ known: 30, confident: 30, precision: 1, refusedBecause: undefined });
  expect(result.rankings.map(({ id, owners }) => [id, owners[0], owners.length])).toEqual([
    ['new-books.md', 'books', 3],
    ['new-ops.md', 'ops', 3],
  ]);
  expect(suggest(notes.toReversed())).toEqual(result);
});

it('has nothing to suggest for an empty store', () => {
  const { suggestions, calibration } = suggestOwners(...inputsOf(sandboxWith({})));
  expect([suggestions.size, calibration.known]).toEqual([0, 0]);
});

import { sumOf } from '@memfleet/base/files';
import { seededRandom } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import type { RankingItem } from './problem.ts';
import { evidenceOf, rankOwners } from './rank.ts';
import { candidatesOf, itemOf, type Recipe, syntheticStore } from './synthetic.test-data.ts';

function outcomeOf(recipe: Recipe, seeds = 1) {
  const runs = Array.from({ length: seeds }, (_, seed) => {
    const { problem, truth } = syntheticStore({ ...recipe, seed });
    const { verdicts, calibration } = rankOwners(problem);
    const accepted = [...verdicts].filter(([, { isConfident }]) => isConfident);
    const wrong = accepted.filter(([item, { ranking }]) => ranking[0]?.owner !== truth[item]);
    return { calibration, hidden: verdicts.size, accepted: accepted.length, wrong: wrong.length };
  });
  const total = (key: 'hidden' | 'accepted' | 'wrong') => sumOf(runs, (run) => run[key]);
  return {
    calibration: runs[0]?.calibration,
    hidden: total('hidden'),
    accepted: total('accepted'),
    wrong: total('wrong'),
  };
}

describe('acceptance', () => {
  it('places most of an easy store, and reports what it measured', () => {
    const { calibration, hidden, accepted, wrong } = outcomeOf({ isHidden: (item) => item >= 80 });
    expect(calibration).toEqual({ known: 80, confident: 79, precision: 1, refusedBecause: undefined });
    expect({ hidden, wrong }).toEqual({ hidden: 40, wrong: 0 });
    expect(accepted).toBeGreaterThan(35);
  });

  it('stays precise where the owners are hard to tell apart', () => {
    const { hidden, accepted, wrong } = outcomeOf({ signal: 0.06, size: 200 }, 8);
    expect(accepted / hidden).toBeGreaterThan(0.2);
    expect(wrong / accepted).toBeLessThan(0.1);
  });

  it.each<[string, Recipe]>([
    [
      'two owners in equal shares',
      { agents: 2, ownerOf: (item) => item % 2, isHidden: (item) => item >= 80 },
    ],
    ['four owners', {}],
    ['one owner of nearly everything', { ownerOf: (item) => Number(item % 25 === 0) }],
  ])('accepts nothing where the text says nothing: %s', (_, recipe) => {
    expect(outcomeOf({ ...recipe, signal: 0 }, 10).accepted).toBe(0);
  });

  it.each([3, 5])('leaves alone the memories of an agent with none known, among %i', (agents) => {
    const { accepted, wrong } = outcomeOf(
      { agents, isHidden: (item, owner) => owner === 0 || item % 3 === 0 },
      5,
    );
    expect(accepted).toBeGreaterThan(80);
    expect(wrong).toBe(0);
  });

  it.each<[Recipe, string]>([
    [
      { isHidden: (item) => item >= 24 },
      'the store is too small: 24 memories have one known owner, and it takes 25',
    ],
    [{ isHidden: (_, owner) => owner > 0 }, 'the known memories all have the same owner'],
  ])('says why it accepts none (%#)', (recipe, refusedBecause) => {
    expect(outcomeOf(recipe)).toMatchObject({
      accepted: 0,
      calibration: { confident: 0, precision: undefined, refusedBecause },
    });
  });

  it('grows wary where many unknown memories are like nobody’s', () => {
    const isHidden = (item: number, owner: number) => owner === 0 || item % 3 === 0;
    const { accepted, wrong } = outcomeOf({ agents: 3, signal: 0.12, size: 200, isHidden }, 5);
    expect(accepted).toBeGreaterThan(100);
    expect(wrong / accepted).toBeLessThan(0.02);
  });

  it.each([
    ['by sessions alone, where they cover the unknown memories', 0, true],
    ['by text, where sessions cover only the known ones', 0.3, false],
  ])('places %s', (_, signal, areCovered) => {
    const { problem, truth } = syntheticStore({ signal });
    for (const [at, item] of problem.items.entries()) {
      if (areCovered || item.owners.length > 0) item.present = truth.slice(at, at + 1);
    }
    const { verdicts } = rankOwners(problem);
    const placed = [...verdicts].filter(
      ([item, { ranking, isConfident }]) => isConfident && ranking[0]?.owner === truth[item],
    );
    expect(placed.length / verdicts.size).toBeGreaterThan(0.85);
  });

  it('does not measure itself on memories with several owners', () => {
    const { problem } = syntheticStore({ isHidden: () => false });
    for (const item of problem.items.slice(30)) item.owners = [0, 1, 2, 3];
    expect(rankOwners(problem).calibration.known).toBe(30);
  });
});

it("keeps a memory's own owners out of all of its scores", () => {
  const random = seededRandom(7);
  const { problem } = syntheticStore({ size: 30 });
  problem.candidates = candidatesOf(5);
  for (const item of problem.items) {
    item.links = [`note${random.below(35)}`, `note${random.below(35)}`];
    item.headings = [random.pick(['one', 'two', 'agent1'])];
  }
  const scoresOfFirst = (owners: number[]) => {
    const items = problem.items.with(0, { ...(problem.items[0] as RankingItem), owners });
    return evidenceOf({ ...problem, items }).flatMap(({ scores }) => [...(scores[0] ?? [])]);
  };
  const hidden = scoresOfFirst([]).map((score) => expect.closeTo(score, 4));
  for (const owners of [[0], [4], [1, 2]]) expect(scoresOfFirst(owners)).toEqual(hidden);
});

describe('each kind of evidence ranks owners on its own, and says why', () => {
  const known = (fields: Partial<RankingItem>) => [
    itemOf('a.md', { owners: [0], body: 'invoice ledger' }),
    itemOf('b.md', { owners: [1], body: 'rollback canary', ...fields }),
  ];
  it.each<[Partial<RankingItem>, Partial<RankingItem>, string]>([
    [{}, { body: 'the canary failed' }, 'words from their memories: canary'],
    [{ body: '部署之前先备份' }, { body: '记得备份数据' }, 'words from their memories: 备份'],
    [{ body: 'Откат релиза' }, { body: 'нужен откат' }, 'words from their memories: откат'],
    [{}, { links: ['b.md'] }, 'it links to their [[b.md]]'],
    [{ links: ['new.md'] }, {}, 'it is linked from their [[b.md]]'],
    [{ links: ['gone'] }, { links: ['gone'] }, 'it is linked with [[gone]], as their memories are'],
    [{ headings: ['Releases'] }, { headings: ['Releases'] }, 'it is under "Releases" with their memories'],
    [{}, { headings: ['Notes of Agent1'] }, 'its heading "Notes of Agent1" names them'],
    [{}, { present: [1] }, 'only agent1 was in a session when it was written'],
  ])('%j and %j', (theirs, unknown, reason) => {
    const items = [...known(theirs), itemOf('new.md', unknown)];
    const verdict = rankOwners({ candidates: candidatesOf(2), items }).verdicts.get(2);
    expect(verdict?.ranking.map(({ owner }) => owner)).toEqual([1, 0]);
    expect(verdict?.isConfident).toBe(false);
    expect(verdict?.reason.split('; ')[0]).toBe(reason);
  });

  it('instructions, against the only agent with a known memory', () => {
    const candidates = [...candidatesOf(2), { name: 'ops', instructions: 'Watch each canary.' }];
    const items = [
      itemOf('a.md', { owners: [0], body: 'the ledger' }),
      itemOf('b.md', { body: 'the canary' }),
    ];
    const verdict = rankOwners({ candidates, items }).verdicts.get(1);
    expect(verdict?.ranking.map(({ owner }) => owner)).toEqual([2, 0, 1]);
    expect(verdict?.reason).toBe('words from their instructions: canary');
  });

  it('no evidence', () => {
    expect(rankOwners({ candidates: candidatesOf(1), items: [itemOf('a.md')] }).verdicts.size).toBe(0);
  });
});

describe('after two memories of a small store are given to one agent', () => {
  const verdictOn = (summary: string) =>
    rankOwners({
      candidates: ['Reconcile invoices.', 'Watch each canary.', 'Answer tickets.'].map(
        (instructions, at) => ({
          name: `agent${at}`,
          instructions,
        }),
      ),
      items: [
        itemOf('a.md', { owners: [0], summary: '- Invoices and refunds, und der Rest: monthly!' }),
        itemOf('b.md', { owners: [0], summary: '- Invoices and taxes are in the ledger' }),
        itemOf('c.md', { owners: [1], summary: 'Roll back quickly' }),
        itemOf('d.md', { summary }),
      ],
    }).verdicts.get(3);

  it.each(['- Logos and colours are in the wiki', 'Farben und der Text', '- Fonts, sizes: big!', 'Fonts'])(
    'suggests nobody for %j',
    (summary) => expect(verdictOn(summary)).toBeUndefined(),
  );

  it('still follows a word of the instructions', () => {
    expect(verdictOn('- Tickets and chats are in the inbox')?.ranking[0]?.owner).toBe(2);
  });

  it('is unsure on one shared word', () => {
    const verdict = verdictOn('- Newsletters and surveys go out monthly');
    expect(verdict?.reason).toBe('words from their memories: monthly');
    expect(verdict?.ranking[0]?.confidence).toBeLessThan(0.5);
  });
});

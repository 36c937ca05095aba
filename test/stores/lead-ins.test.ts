// An entry such as "make deploy" has its meaning from the heading or the lead-in over it, wherever a command puts it.
import { mergeStore, plainContents } from '@memfleet/history/merge';
import { mergeLines } from '@memfleet/history/plan';
import { planForget, planMove, planPin, planTidy } from '@memfleet/memory';
import { numbered, project, TWO_AGENTS } from '@memfleet/memory/testing';
import { planRestore } from '@memfleet/sync';
import { syncedProject } from '@memfleet/sync/testing';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

const INDEX = '$MEMORY/MEMORY.md';
const LOG = `\n## Log\n${numbered(170, (number) => `- Fact ${number}`)}`;

/** Each bullet, after the nearest line above it that is no bullet. */
function bulletsIn(text: string): string[] {
  let above = '';
  return text.split(/\r?\n/).flatMap((line) => {
    if (line.startsWith('- ')) return `${above} ${line.replace(' (pinned)', '')}`;
    if (line.trim()) above = line;
    return [];
  });
}

describe.each([
  ['Safe to run:', 'Risky to run:'],
  ['**Staging**', '**Production**'],
  ['**Staging** ([runbook](https://a.dev/s))', '**Production** ([runbook](https://a.dev/p))'],
  ['__Staging:__', '__Production:__'],
  ['测试环境：', '生产环境：'],
  ['## Staging', '## Production'],
])('under %s and %s', (first, second) => {
  const both = (one: string[], other: string[]) =>
    [first, ...one.map((text) => `- ${text}`), '', second, ...other.map((text) => `- ${text}`), ''].join(
      '\n',
    );
  const START = both(['make test', 'needs the VPN'], ['make deploy', 'needs the VPN']);
  const own = (text: string) => bulletsIn(text).filter((line) => !/Fact|older entr|sections/.test(line));
  const EXPECTED = bulletsIn(START).sort();

  it.each(['\n', '\r\n'])(
    'an entry is folded, pinned and brought back with its lead-in (%j)',
    async (ending) => {
      const repo = project({ [INDEX]: `# Memory\n\n## Ops\n${START}${LOG}`.replaceAll('\n', ending) });
      const everywhere = () => repo.filesOf('repo').flatMap((file) => own(repo.read('repo', file)));
      await repo.apply(planTidy);
      expect([own(repo.read('repo')), everywhere().sort()]).toEqual([[], EXPECTED]);
      for (const glob of ['make deploy', 'make test', '*VPN']) {
        await repo.apply((fleet) => planPin(fleet, glob));
        expect(everywhere().sort()).toEqual(EXPECTED);
      }
      expect(own(repo.read('repo')).sort()).toEqual(EXPECTED);
    },
  );

  it.each(['make deploy', 'make test', 'make *'])('%s is restored there', async (glob) => {
    const index = both(['make test'], ['make deploy', 'needs the VPN']);
    const repo = project({ [INDEX]: index });
    await repo.apply((fleet) => planForget(fleet, glob));
    const plan = await planRestore(repo.fleet(), glob);
    await repo.apply(() => plan);
    expect(bulletsIn(repo.read('repo')).sort()).toEqual(bulletsIn(index).sort());
  });

  it.each([
    [0, 'needs the VPN'],
    [1, 'needs the VPN'],
  ])('words that stand under both are restored, after entry %i was deleted', async (which, glob) => {
    const one = syncedProject().machine('one');
    one.save('ann', { 'MEMORY.md': START });
    await one.sync();
    const left = (at: number) => (at === which ? [] : [glob]);
    one.save('ann', { 'MEMORY.md': both(['make test', ...left(0)], ['make deploy', ...left(1)]) });
    for (const _ of ['before a sync', 'after it']) {
      const [change] = (await planRestore(one.fleet(), glob)).changes;
      expect(bulletsIn(Buffer.from(change?.after?.bytes ?? []).toString()).sort()).toEqual(EXPECTED);
      await one.sync();
    }
  });

  it('words that were forgotten under both are restored under both', async () => {
    const repo = project({ [INDEX]: START });
    await repo.apply((fleet) => planForget(fleet, '*VPN'));
    const plan = await planRestore(repo.fleet(), '*VPN');
    await repo.apply(() => plan);
    expect(bulletsIn(repo.read('repo')).sort()).toEqual(EXPECTED);
  });

  it('a moved entry takes its lead-in along, and gets no other', async () => {
    const repo = project({
      ...TWO_AGENTS,
      '~/m/ann/MEMORY.md': `- Tea at four\n\n${second}\n- make deploy\n`,
      '~/m/bob/MEMORY.md': `${first}\n- make test\n`,
    });
    for (const glob of ['Tea*', 'make deploy'])
      await repo.apply((fleet) => planMove(fleet, glob, { to: 'bob', stores: ['ann'] }));
    expect(bulletsIn(repo.read('bob'))).toEqual([
      ' - Tea at four',
      `${first} - make test`,
      `${second} - make deploy`,
    ]);
  });

  it('a merge follows an entry from one to the other', () => {
    const base = both(['make test', 'make migrate'], ['make deploy']);
    const [moved, longer] = [both(['make test'], ['make deploy', 'make migrate']), `${base}- make wipe\n`];
    const expected = [...bulletsIn(moved), `${second} - make wipe`].sort();
    expect(bulletsIn(merged(base, moved, longer)).sort()).toEqual(expected);
    expect(bulletsIn(merged(base, longer, moved)).sort()).toEqual(expected);
  });
});

function merged(...texts: [base: string, ours: string, theirs: string]): string {
  const contents = plainContents();
  const treeOf = (text: string) => new Map([['MEMORY.md', contents.add(text)]]);
  const trees = { base: treeOf(texts[0]), ours: treeOf(texts[1]), theirs: treeOf(texts[2]) };
  return contents.text(mergeStore(trees, contents).tree.get('MEMORY.md'));
}

it('merges any two sets of additions and new orders, and leaves each entry under its own words', () => {
  const FORMS = [
    (name: string) => `${name}:`,
    (name: string) => `**${name}**`,
    (name: string) => `## ${name}`,
  ];
  // Which of the lists are in a side, in which order, and how many entries that side adds to each.
  const side = fc.tuple(
    fc.shuffledSubarray([0, 1, 2, 3, 4]),
    fc.array(fc.nat(2), { minLength: 5, maxLength: 5 }),
  );
  const forms = fc.array(fc.nat(2), { minLength: 5, maxLength: 5 });
  const property = fc.property(forms, side, side, (formOf, ours, theirs) => {
    const textOf = (name: string, [order, added]: [number[], number[]]) =>
      [...new Set([...order, 0, 1, 2])]
        .map((list) => {
          const lines = numbered(added[list] ?? 0, (number) => `- ${name}${list}${number}`);
          return `${FORMS[formOf[list] ?? 0]?.(`List ${list}`)}\n- first${list}\n${lines}`;
        })
        .join('\n');
    const sides = [textOf('ours', ours), textOf('theirs', theirs)] as const;
    expect(new Set(bulletsIn(merged(textOf('', [[], []]), ...sides)))).toEqual(
      new Set(sides.flatMap(bulletsIn)),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

it.each([
  [
    'a rewording of an entry',
    'Not safe to run:\n- make a\n- make b\n',
    'Safe to run:\n- make a\n- make b now\n',
    'Not safe to run:\n- make a\n- make b now\n',
  ],
  [
    'a new step',
    'To run:\n- make a\n- make b\n',
    'Safe to run:\n- make a\n- make c\n- make b\n',
    'To run:\n- make a\n- make c\n- make b\n',
  ],
])('keeps a list whole where a reworded lead-in meets %s', (_, one, other, expected) => {
  const base = 'Safe to run:\n- make a\n- make b\n';
  expect([merged(base, one, other), merged(base, other, one)]).toEqual([expected, expected]);
});

it('puts a reworded entry under a lead-in that the other side has added', () => {
  const [base, reworded] = ['- make a\n- make b\n', '- make a now\n- make b\n'];
  const results = [
    merged(base, `Never run:\n${base}`, reworded),
    merged(base, reworded, `Never run:\n${base}`),
  ];
  expect(results).toEqual([`Never run:\n${reworded}`, `Never run:\n${reworded}`]);
});

it('marks two wordings of a lead-in as a conflict, and keeps its list once', () => {
  const [base, one, other] = ['Safe to run:', 'Not safe to run:', 'Safe to run twice:'].map(
    (lead) => `${lead}\n- make a\n`,
  ) as [string, string, string];
  expect(merged(base, one, other).match(/conflict|make a/g)).toEqual(['conflict', 'conflict', 'make a']);
});

it('keeps the same words that two sides have added under different lead-ins', () => {
  const listsWith = (one: string, other: string) => `Staging:\n- a\n${one}\nProduction:\n- b\n${other}`;
  const line = '- needs the VPN\n';
  expect(merged(listsWith('', ''), listsWith(line, ''), listsWith('', line))).toBe(listsWith(line, line));
});

describe.each([
  'We deploy on Tuesdays. Steps:',
  '**Never push to main**',
  '**Current sprint is 14**',
  '**Never force-push**',
  '**永远不要强制推送到主分支**',
  '**Release freeze until 15 March**',
  'Prod runs on Postgres 16 at port 5433, with these extensions:',
])('%s', (line) => {
  const TREE = { ...TWO_AGENTS, '~/m/ann/MEMORY.md': `${line}\n- make deploy\n` };

  it('is a memory of its own, which stays when its list is moved', async () => {
    const repo = project(TREE);
    await repo.apply((fleet) => planMove(fleet, 'make deploy', { to: 'bob' }));
    expect([repo.read('ann'), repo.read('bob')]).toEqual([
      `${line}\n`,
      `${line.endsWith(':') ? `${line}\n` : ''}- make deploy\n`,
    ]);
  });

  it('is forgotten alone', async () => {
    const repo = project(TREE);
    await repo.apply((fleet) => planForget(fleet, `${line.replaceAll('*', '').slice(0, 8)}*`));
    expect(repo.read('ann')).toBe('- make deploy\n');
  });
});

it.each(['\n', '\nThe office closes at six.\n\n'])(
  'takes a link that was added after a list for no part of it: %j',
  async (gap) => {
    const repo = project({
      ...TWO_AGENTS,
      '~/m/ann/MEMORY.md': `**Layoffs**\n- ask Jo first\n${gap}- [Db](db.md)\n`,
      '~/m/ann/db.md': 'Db.\n',
    });
    await repo.apply((fleet) => planMove(fleet, 'db.md', { to: 'bob' }));
    expect(repo.read('bob')).toBe('- [Db](db.md)\n');
  },
);

it('copies a long ban along with an entry below it, and leaves the ban too', async () => {
  const ban = 'The old process was dropped in May. Do not follow these:\n';
  const repo = project({ ...TWO_AGENTS, '~/m/ann/MEMORY.md': `${ban}- deploy by ftp\n- deploy by hand\n` });
  await repo.apply((fleet) => planMove(fleet, '*ftp', { to: 'bob' }));
  expect([repo.read('ann'), repo.read('bob')]).toEqual([
    `${ban}\n- deploy by hand\n`,
    `${ban}- deploy by ftp\n`,
  ]);
});

const BAN = 'Never run any of these against the production cluster, whatever happens:\n';

it.each([
  [`${BAN}- make wipe\n`, '- make smoke'],
  [`${BAN}- make wipe\n`, '- [Smoke](smoke.md)'],
  ['## Obsolete, ignore\n- [Old](old.md)\n', '- [Smoke](smoke.md)'],
])('puts an entry above %j, and not into it: %s', async (index, entry) => {
  const repo = project({
    ...TWO_AGENTS,
    '~/m/ann/MEMORY.md': `${entry}\n`,
    '~/m/ann/smoke.md': 'Smoke.\n',
    '~/m/bob/MEMORY.md': index,
  });
  await repo.apply((fleet) =>
    planMove(fleet, entry.includes('(') ? 'smoke.md' : 'make smoke', { to: 'bob' }),
  );
  expect(repo.read('bob')).toBe(`${entry}\n\n${index}`);
});

it('copies a ban once, and not with a link that was added below its list', async () => {
  const repo = project({
    ...TWO_AGENTS,
    '~/m/ann/MEMORY.md': `${BAN}- make a\n- make b\n- [Db](db.md)\n`,
    '~/m/ann/db.md': 'Db.\n',
  });
  for (const glob of ['db.md', 'make a', 'make b'])
    await repo.apply((fleet) => planMove(fleet, glob, { to: 'bob' }));
  expect(bulletsIn(repo.read('bob'))).toEqual([
    ' - [Db](db.md)',
    `${BAN.trim()} - make a`,
    `${BAN.trim()} - make b`,
  ]);
  expect(repo.read('bob').split(BAN)).toHaveLength(2);
});

it('copies an announcement with no colon once', async () => {
  const index = 'The following hosts belong to the staging cluster.\n- host a\n- host b\n';
  const repo = project({ ...TWO_AGENTS, '~/m/ann/MEMORY.md': index });
  for (const glob of ['host a', 'host b']) await repo.apply((fleet) => planMove(fleet, glob, { to: 'bob' }));
  expect(repo.read('bob')).toBe(index);
});

it.each([
  ['```sh\n# reset\nmake reset\n```\n', '### Legacy\nOld.\n'],
  ['Never touch these, whatever\nthe ticket says:\n- vendor\n', '### Legacy\nOld.\n'],
  ['Use vans.\n', '```\nsrc\n# tests\ntest\n```\n'],
])('cuts neither %j nor %j in two when an undo puts them together', (added, restored) => {
  const texts = { original: `Tree.\n${restored}`, applied: 'Pointer.\n', current: `Pointer.\n${added}` };
  expect([added, restored].map((text) => mergeLines(texts)?.includes(text))).toEqual([true, true]);
});

it('keeps once, under its lead-in, an entry that two sides have added with and without that', () => {
  const [bare, led] = ['- a\n- host one\n', '- a\n\n**Hosts**\n- host one\n'];
  expect([merged('- a\n', bare, led), merged('- a\n', led, bare)]).toEqual([led, led]);
});

it('keeps steps in order where one side removes their lead-in, and the other rewords one', () => {
  const [steps, reworded] = [
    '1. build it\n2. stop the db\n3. push it\n',
    '1. build it\n2. stop the db now\n3. push it\n',
  ];
  const [base, other] = [`Steps:\n${steps}`, `Steps:\n${reworded}`];
  expect([merged(base, steps, other), merged(base, other, steps)]).toEqual([reworded, reworded]);
});

it('forgets the entries of one label, and not the same words under another', async () => {
  const [staging, production] = ['Staging', 'Production'].map((name) => `**${name}**\n- needs the VPN\n`);
  const repo = project({ [INDEX]: `${staging}\n${production}` });
  await repo.apply((fleet) => planForget(fleet, 'Staging'));
  expect(repo.read('repo')).toBe(production);
});

it('moves an entry whose words and lead-in the target has under another heading', async () => {
  const [staging = '', production = ''] = ['Staging', 'Production'].map(
    (name) => `## ${name}\nFirst:\n- take a snapshot\n`,
  );
  const repo = project({ ...TWO_AGENTS, '~/m/ann/MEMORY.md': production, '~/m/bob/MEMORY.md': staging });
  await repo.apply((fleet) => planMove(fleet, 'take*', { to: 'bob', stores: ['ann'] }));
  expect(repo.read('bob')).toBe(`${staging}\n${production}`);
});

it('takes words that lead into different fences for no repeat', () => {
  const steps = (name: string) => `- Then run:\n\`\`\`\nmake ${name}\n\`\`\`\n`;
  expect(planTidy(project({ [INDEX]: steps('seed') + steps('warm') }).fleet()).changes).toEqual([]);
});

it.each([
  ['Never run:\n- make wipe\n- make deploy\n\nAlways run:\n- make test\n', 'Never run:\n'],
  ['# Memory\n\nNever use:\n- [A](a.md)\n\nAlways use:\n- [B](b.md)\n', 'Never use:\n'],
])('restores a lead-in of %j alone, if the glob names it', async (index, lead) => {
  const one = syncedProject().machine('one');
  one.save('ann', { 'MEMORY.md': index, 'a.md': 'A.\n', 'b.md': 'B.\n' });
  await one.sync();
  one.save('ann', { 'MEMORY.md': index.replace(lead, '') });
  expect((await planRestore(one.fleet(), '*')).changes).toEqual([]);
  const [change] = (await planRestore(one.fleet(), 'Never*')).changes;
  expect(bulletsIn(Buffer.from(change?.after?.bytes ?? []).toString()).sort()).toEqual(
    bulletsIn(index).sort(),
  );
});

it.each(['**Never force-push**\n', '- `Never` guess\n'])(
  'restores %j by the glob that forgot it',
  async (index) => {
    const repo = project({ [INDEX]: index });
    const glob = index.includes('guess') ? 'Never guess' : 'Never force*';
    await repo.apply((fleet) => planForget(fleet, glob));
    const plan = await planRestore(repo.fleet(), glob);
    await repo.apply(() => plan);
    expect(repo.read('repo')).toBe(index);
  },
);

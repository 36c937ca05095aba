// What a sync makes of two versions of a store, whichever machine syncs first.
import { mergeStore, plainContents, withCorrectionsMoved } from '@memfleet/history/merge';
import { describe, expect, it } from 'vitest';

type Files = Record<string, string>;

function mergedFiles(...versions: [base: Files, ours: Files, theirs: Files]): Files {
  const contents = plainContents();
  const treeOf = (files: Files) =>
    new Map(Object.entries(files).map(([name, text]) => [name, contents.add(text)]));
  const trees = { base: treeOf(versions[0]), ours: treeOf(versions[1]), theirs: treeOf(versions[2]) };
  const moved = withCorrectionsMoved(new Map([['ann', trees]]), contents).get('ann') as typeof trees;
  const { tree } = mergeStore(moved, contents);
  return Object.fromEntries(
    [...tree].map(([name, id]) => [name, contents.text(id).replace(/\(conflict \w{4}: [^)]*\)/g, '!')]),
  );
}

/** The merged file, with each side as ours. */
const bothWays = (name: string, base: string, one: string, other: string) => [
  mergedFiles({ [name]: base }, { [name]: one }, { [name]: other })[name],
  mergedFiles({ [name]: base }, { [name]: other }, { [name]: one })[name],
];

describe('an index with CRLF and a BOM', () => {
  const converted = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

  it.each([
    [
      'an edit of the frontmatter',
      '---\nteam: a\n---\n- One.\n',
      '---\nteam: a\n---\n- One.\n- Two.\n',
      '---\nteam: b\n---\n- One.\n',
      '---\nteam: b\n---\n- One.\n- Two.\n',
    ],
    [
      'a correction of a moved entry of two lines',
      '## A\n- Stays.\n- Deploy\n  on Mondays.\n\n## B\n- Other.\n',
      '## A\n- Stays.\n\n## B\n- Other.\n- Deploy\n  on Mondays.\n',
      '## A\n- New.\n- Stays.\n- Deploy\n  on Fridays.\n\n## B\n- Other.\n',
      '## A\n- New.\n- Stays.\n\n## B\n- Other.\n- Deploy\n  on Fridays.\n',
    ],
  ])('takes %s', (_, base, one, other, expected) => {
    expect(bothWays('MEMORY.md', base, converted(one), other)).toEqual([converted(expected), expected]);
  });
});

describe.each([
  ['headings', '## Staging\n', '## Prod\n'],
  ['lead-ins', 'Staging:\n', 'Prod:\n'],
  ['subheadings of one name', '## Staging\n### Notes\n', '## Prod\n### Notes\n'],
  ['lead-ins of one name', '**Staging**\n\nNotes:\n', '**Prod**\n\nNotes:\n'],
])('the same words under two %s', (_, staging, prod) => {
  const [PORT, FIXED] = ['- The port is 80.\n', '- The port is 443.\n'];
  const index = ([one, other]: string[]) => `${staging}- First.\n${one}\n${prod}- Second.\n${other}`;

  it.each([
    ['both are added', ['', ''], [PORT, ''], ['', PORT], [PORT, PORT]],
    ['both are deleted', [PORT, PORT], ['', PORT], [PORT, ''], ['', '']],
    ['one is added and one deleted', ['', PORT], [PORT, PORT], ['', ''], [PORT, '']],
    ['one is added and one corrected', ['', PORT], [PORT, PORT], ['', FIXED], [PORT, FIXED]],
    ['one is deleted and one corrected', [PORT, PORT], ['', PORT], [PORT, FIXED], ['', FIXED]],
  ])('are two entries, where %s', (_, base, one, other, expected) => {
    expect(bothWays('MEMORY.md', index(base), index(one), index(other))).toEqual([
      index(expected),
      index(expected),
    ]);
  });
});

it('leaves no second link to a deleted file', () => {
  const index = (one: string, other: string) => `## A\n- First.\n${one}\n## B\n- Second.\n${other}`;
  const [link, file] = ['- [C](c.md)\n', { 'c.md': 'C.\n' }];
  const [base, copied] = [
    { ...file, 'MEMORY.md': index(link, '') },
    { ...file, 'MEMORY.md': index(link, link) },
  ];
  const deleted = { 'MEMORY.md': index('', '') };
  expect([mergedFiles(base, copied, deleted), mergedFiles(base, deleted, copied)]).toEqual([
    deleted,
    deleted,
  ]);
});

it('keeps apart two new lead-ins of the same words, under different labels', () => {
  const index = (one: string, other: string) =>
    `**Staging**\n- First.\n${one}\n**Prod**\n- Second.\n${other}`;
  const [wipe, test] = ['\nSafe:\n- make wipe\n', '\nSafe:\n- make test\n'];
  const expected = index(wipe, test);
  expect(bothWays('MEMORY.md', index('', ''), index(wipe, ''), index('', test))).toEqual([
    expected,
    expected,
  ]);
});

it.each([
  [
    'a new order of steps, beside a new step',
    '- Deploy.\n- Migrate.\n- Announce.\n',
    '- Migrate.\n- Deploy.\n- Announce.\n',
    '- Deploy.\n- Migrate.\n- Announce.\n- Rest.\n',
    '- Migrate.\n- Deploy.\n- Announce.\n- Rest.\n',
  ],
  [
    'an entry that was moved to the end out of a new list there',
    '- make test\n- make lint\n',
    '- make lint\n- make test\n',
    '- make test\n- make lint\n\nNever run:\n- make wipe\n',
    '- make lint\n- make test\n\nNever run:\n- make wipe\n',
  ],
  [
    'a move out of a list whose lead-in was reworded',
    'Never run:\n- make wipe\n\nSafe to run:\n- make drop\n- make test\n',
    'Never run:\n- make wipe\n- make drop\n\nSafe to run:\n- make test\n',
    'Never run:\n- make wipe\n\nAlways safe to run:\n- make drop\n- make test\n',
    'Never run:\n- make wipe\n- make drop\n\nAlways safe to run:\n- make test\n',
  ],
  [
    'a reworded lead-in that the other side has deleted',
    'Run:\n- make wipe\n',
    'Never run:\n- make wipe\n',
    '- make wipe\n',
    'Never run:\n- make wipe\n',
  ],
])('keeps %s', (_, base, one, other, expected) => {
  expect(bothWays('MEMORY.md', base, one, other)).toEqual([expected, expected]);
});

describe('a topic file', () => {
  it('has the lines that both sides added once', () => {
    const [shorter, longer] = ['One.\nTwo.\n', 'One.\nTwo.\nThree.\n'];
    expect(bothWays('a.md', 'One.\n', shorter, longer)).toEqual([longer, longer]);
    expect(bothWays('a.md', 'One.\n', 'One.\n\n## New\n- a\n', 'One.\n\n## New\n- b\n')).toEqual([
      'One.\n\n## New\n- b\n- a\n',
      'One.\n\n## New\n- a\n- b\n',
    ]);
  });

  it.each([
    ['fences', '```\na\n```\n', '```\nb\n```\n'],
    ['objects', '{\n"a": 1\n},\n', '{\n"b": 2\n},\n'],
    ['paragraphs', '\nA.\n', '\nB.\n'],
  ])('keeps two new %s apart', (_, one, other) => {
    expect(bothWays('a.md', 'One.\n', `One.\n${one}`, `One.\n${other}`)).toEqual([
      `One.\n${other}${one}`,
      `One.\n${one}${other}`,
    ]);
  });

  it('has a conflict where one side replaces the section that the other adds to', () => {
    const [base, one, other] = [
      '## Never\n- make wipe\n',
      '## Safe\n- make test\n',
      '## Never\n- make wipe\n- make drop\n',
    ];
    expect(bothWays('a.md', base, one, other)).toEqual([
      `!\n${one}!\n${other}!\n`,
      `!\n${other}!\n${one}!\n`,
    ]);
  });

  it('has a conflict where both sides add one field to the frontmatter', () => {
    const note = (field: string, body = '') => `---\nname: a\n${field}---\n${body}One.\n`;
    const [one, other] = ['type: user\n', 'type: project\n'];
    expect(bothWays('a.md', note(''), note(one), note(other))).toEqual([
      note(one, `!\n${one}!\n${other}!\n`),
      note(other, `!\n${other}!\n${one}!\n`),
    ]);
  });

  it.each(['', '- '])('gets the correction of an index line that was moved into it, after %j', (bullet) => {
    const [old, fix, link] = ['Deploy on Mondays.\n', 'Deploy on Fridays.\n', '- [Deploys](d.md)\n'];
    const base = { 'MEMORY.md': `- ${old}- Plain.\n` };
    const moved = { 'MEMORY.md': `- Plain.\n${link}`, 'd.md': `Notes.\n\n${bullet}${old}` };
    const corrected = { 'MEMORY.md': `- ${fix}- Plain.\n` };
    const expected = { 'MEMORY.md': `- ${fix}- Plain.\n${link}`, 'd.md': `Notes.\n\n${bullet}${fix}` };
    expect([mergedFiles(base, moved, corrected), mergedFiles(base, corrected, moved)]).toEqual([
      expected,
      expected,
    ]);
  });
});

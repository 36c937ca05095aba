import { appendFileSync, utimesSync } from 'node:fs';
import { projectKey } from '@memfleet/model/claude-code';
import { addSession } from '@memfleet/model/testing';
import { describe, expect, it } from 'vitest';
import { parsePlanFile, planFileText, type SplitOptions } from '../index.ts';
import { splitFleet, topic } from '../testing.ts';

type TestFleet = ReturnType<typeof splitFleet>;

const ownersIn = (fleet: TestFleet, options?: SplitOptions) =>
  Object.fromEntries(
    fleet
      .plan(options)
      .memories.map(({ id, title, owners, evidence }) => [
        id.startsWith('MEMORY') ? title : id,
        `${owners} (${evidence})`,
      ]),
  );

let calls = 0;
/** A call and its result, as two lines of a transcript. */
function call(fleet: TestFleet, file: string, input: object, result: object = {}, details?: object) {
  const id = `call-${++calls}`;
  const use = {
    type: 'tool_use',
    id,
    name: 'content' in input ? 'Write' : 'Edit',
    input: { file_path: fleet.path(`$MEMORY/${file}`), ...input },
  };
  return [
    { type: 'assistant', timestamp: new Date(calls * 1000).toISOString(), message: { content: [use] } },
    {
      type: 'user',
      message: { content: [{ type: 'tool_result', tool_use_id: id, content: 'ok', ...result }] },
      toolUseResult: details,
    },
  ];
}
const WRITE = { content: 'x' };
const EDIT = { old_string: 'x', new_string: 'y' };

describe('transcripts', () => {
  it('beat originSessionId, count subagents, and give a file to each agent that wrote it', () => {
    const fleet = splitFleet({
      '$MEMORY/over.md': topic('b'),
      '$MEMORY/both.md': '',
      '$MEMORY/sub/data.csv': '',
      '$MEMORY/edited.md': topic('b'),
    });
    addSession(fleet, 'agents/a', 'a', [
      ...call(fleet, 'over.md', WRITE),
      ...call(fleet, 'both.md', WRITE),
      ...call(fleet, 'edited.md', EDIT),
    ]);
    const lines = [...call(fleet, 'both.md', EDIT), ...call(fleet, 'sub/data.csv', WRITE)].map((line) =>
      JSON.stringify(line),
    );
    fleet.write({
      [`$SESSIONS/${projectKey(fleet.path('agents/b'))}/b/subagents/agent-1.jsonl`]: lines.join('\n'),
    });
    expect(ownersIn(fleet)).toEqual({
      'over.md': 'a (transcript)',
      'both.md': 'a,b (transcript)',
      'sub/data.csv': 'b (transcript)',
      'edited.md': 'b,a (transcript)',
    });
  });

  it('count no failed call, no repeat of a call on another kind of line, and no copy in a fork', () => {
    const fleet = splitFleet({ '$MEMORY/failed.md': '', '$MEMORY/repeated.md': '', '$MEMORY/forked.md': '' });
    const original = call(fleet, 'forked.md', WRITE);
    addSession(fleet, 'agents/b', 'b', original);
    utimesSync(fleet.path(`$SESSIONS/${projectKey(fleet.path('agents/b'))}/b.jsonl`), 1, 1);
    addSession(fleet, 'agents/a', 'a', [
      ...original,
      ...call(fleet, 'failed.md', WRITE, { is_error: true }),
      { ...call(fleet, 'repeated.md', WRITE)[0], type: 'api-request-blob' },
    ]);
    appendFileSync(fleet.path(`$SESSIONS/${projectKey(fleet.path('agents/a'))}/a.jsonl`), '{"type":"assis');
    expect(ownersIn(fleet)).toEqual({
      'failed.md': ' (none)',
      'repeated.md': ' (none)',
      'forked.md': 'b (transcript)',
    });
    expect(fleet.plan().notes.map(({ message }) => message)).toContain(
      'Skipped 1 torn or unknown line in 3 transcripts.',
    );
  });

  it('attribute single lines of the index, but not those that a rewrite or a move only repeats', () => {
    const fleet = splitFleet({ '$MEMORY/MEMORY.md': '- old\n- by b\n- by a\n- by root\n' });
    const updated = { content: `The file ${fleet.path('$MEMORY/MEMORY.md')} has been updated successfully.` };
    const byA = call(fleet, 'MEMORY.md', { old_string: '- old', new_string: '- old\n- by a' });
    addSession(fleet, 'agents/b', 'b', [
      ...call(fleet, 'MEMORY.md', { content: '- old\n- by a\n- by b' }, updated, {
        originalFile: '- old\n- by a',
      }),
      ...call(fleet, 'MEMORY.md', { old_string: '- by a\n', new_string: '' }),
      ...call(fleet, 'MEMORY.md', { old_string: '- by b', new_string: '- by b\n- by a' }),
    ]);
    addSession(fleet, 'agents/a', 'a', byA);
    addSession(
      fleet,
      '.',
      'repo',
      call(fleet, 'MEMORY.md', { content: '- old\n- by b\n- by a\n- by root' }, updated),
    );
    expect(ownersIn(fleet)).toEqual({
      old: ' (none)',
      'by a': 'a (transcript)',
      'by b': 'b (transcript)',
      'by root': 'repo (transcript)',
    });
  });

  it('attribute no line to a rewrite of an index whose earlier text is unknown', () => {
    const fleet = splitFleet({ '$MEMORY/MEMORY.md': '- one\n' });
    addSession(
      fleet,
      'agents/a',
      'a',
      call(
        fleet,
        'MEMORY.md',
        { content: '- one' },
        { content: `The file ${fleet.path('$MEMORY/MEMORY.md')} has been updated.` },
      ),
    );
    expect(ownersIn(fleet)).toEqual({ one: ' (none)' });
  });
});

describe("the user's word", () => {
  const STORE = {
    '$MEMORY/MEMORY.md': '- [X](x.md)\n- [Y](sub/y.md)\n- Deploys go to eu/west.\n',
    '$MEMORY/x.md': topic('a'),
    '$MEMORY/sub/y.md': topic(undefined),
  };

  it('beats the records, with flags over the config', () => {
    const fleet = splitFleet({ ...STORE, '.memfleetrc.json': { split: { assign: { '*.md': ['a', 'b'] } } } });
    expect(ownersIn(fleet, { assign: { 'x*': 'b', '*Deploys*': 'all' } })).toEqual({
      'x.md': 'b (assigned)',
      'sub/y.md': 'a,b (assigned)',
      'Deploys go to eu/west.': 'repo,a,b (assigned)',
    });
  });

  it('comes back from an edited plan file', () => {
    const fleet = splitFleet(STORE);
    const written = planFileText([], fleet.plan().memories);
    const owners = parsePlanFile(
      'plan.json',
      `\uFEFF${written.replace('"owner": "a"', '"owner": null').replace('"owner": null', '"owner": ["b"]')}`,
    );
    expect(ownersIn(fleet, { owners })).toMatchObject({ 'x.md': ' (none)', 'sub/y.md': 'b (assigned)' });
  });

  it.each<[SplitOptions, string]>([
    [{ assign: { '*': 'c' } }, 'names "c", which is no agent'],
    [{ unassigned: 'c' }, 'names "c", which is no agent'],
    [{ owners: { memories: [{ store: '/etc', id: 'passwd', owner: 'a' }] } }, 'which this run does not read'],
    [{ from: '~' }, 'not a memory store'],
  ])('is refused for %j', (options, cause) => {
    expect(() => splitFleet(STORE).plan(options)).toThrow(cause);
  });

  it('places the rest with one agent, or nowhere', async () => {
    const fleet = splitFleet(STORE);
    expect(ownersIn(fleet, { unassigned: 'b' })).toMatchObject({
      'x.md': 'a (origin)',
      'sub/y.md': 'b (default)',
    });
    const { notes } = await fleet.split({ unassigned: 'keep' });
    expect(notes).toContainEqual({
      level: 'warning',
      message: 'b will stop seeing 2 memories with no known owner.',
    });
    expect([fleet.read('a'), fleet.read('b')]).toEqual(['- [X](x.md)\n', undefined]);
    await fleet.split({ unassigned: 'copy' });
    expect(fleet.read('b', 'unsorted/sub/y.md')).toBe(topic(undefined));
  });

  it('on a later run removes the copies that nobody has edited', async () => {
    const fleet = splitFleet(STORE);
    await fleet.split();
    appendFileSync(`${fleet.storeOf('b')}/unsorted/sub/y.md`, 'Mine now.');
    await fleet.split({ unassigned: 'a' });
    expect(fleet.read('a')).toBe('- [X](x.md)\n- [Y](sub/y.md)\n- Deploys go to eu/west.\n');
    expect([fleet.read('a', 'unsorted/MEMORY.md'), fleet.read('a', 'unsorted/sub/y.md')]).toEqual([
      undefined,
      undefined,
    ]);
    expect(fleet.read('b', 'unsorted/MEMORY.md')).toBe('- [Y](sub/y.md)\n');
    expect(fleet.read('b', 'unsorted/sub/y.md')).toContain('Mine now.');
  });
});

describe('suggestions', () => {
  const SUBJECTS = { a: 'invoice ledger payroll tax', b: 'kernel driver compiler linker' };
  const storeOf = (known: number) => ({
    ...Object.fromEntries(
      Array.from({ length: known }, (_, index) => [
        `$MEMORY/n${index}.md`,
        topic(index % 2 ? 'a' : 'b', `${SUBJECTS[index % 2 ? 'a' : 'b']} case${index}`),
      ]),
    ),
    '$MEMORY/new.md': topic(undefined, `${SUBJECTS.b} again`),
  });

  it('apply only when accepted, and still can after the known memories have left', async () => {
    const fleet = splitFleet(storeOf(60));
    const { memories, stores } = await fleet.split({ suggest: true });
    expect(memories.find(({ id }) => id === 'new.md')).toMatchObject({
      owners: [],
      suggestion: { owner: 'b', isConfident: true },
    });
    expect(stores).toMatchObject([{ calibration: { known: 60, precision: 1 } }]);
    await fleet.split({ acceptSuggestions: true });
    expect([fleet.read('b', 'new.md'), fleet.read('a', 'unsorted/new.md')]).toEqual([
      expect.stringContaining('again'),
      undefined,
    ]);
  });

  it('are ranked but not accepted on a small store', () => {
    const { memories, notes } = splitFleet(storeOf(6)).plan({ acceptSuggestions: true });
    expect(memories.find(({ id }) => id === 'new.md')).toMatchObject({
      owners: [],
      suggestion: { owner: 'b', isConfident: false },
    });
    expect(notes.map(({ message }) => message)).toContainEqual(
      expect.stringContaining('No suggestion is accepted'),
    );
  });
});

describe('a correction', () => {
  const correcting = (fleet: TestFleet) =>
    call(fleet, 'MEMORY.md', { old_string: '- Use tabs.', new_string: '- Use spaces.' });

  it('leaves a line with its first writer too', () => {
    const fleet = splitFleet({ '$MEMORY/MEMORY.md': '- Use spaces.\n' });
    addSession(
      fleet,
      'agents/a',
      'a',
      call(fleet, 'MEMORY.md', { old_string: '', new_string: '- Use tabs.' }),
    );
    addSession(fleet, 'agents/b', 'b', correcting(fleet));
    expect(Object.values(ownersIn(fleet))).toEqual(['a,b (transcript)']);
  });

  it('takes nothing from the other agents if the first writer is unknown', async () => {
    const fleet = splitFleet({
      '$MEMORY/MEMORY.md': '- Use spaces.\n- [Old](old.md)\n',
      '$MEMORY/old.md': 'y',
    });
    addSession(fleet, 'agents/b', 'b', [...correcting(fleet), ...call(fleet, 'old.md', EDIT)]);
    const { changes } = fleet.plan();
    const copies = changes.filter(({ path }) => path.endsWith('old.md'));
    expect(
      copies.map(({ path, after }) => after && /\/([ab])-\w+(\/.*)/.exec(path)?.slice(1).join('')),
    ).toEqual(['a/unsorted/old.md', 'b/old.md']);
    expect(changes.filter(({ after }) => String(after?.bytes).includes('Use spaces'))).toHaveLength(2);
    await fleet.split();
    expect(fleet.plan().changes).toEqual([]);
  });
});

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { readText } from '@memfleet/base/files';
import { bodyStart, readInstructions } from '@memfleet/base/markdown';
import { type Agent, type Block, contextOf, type Fleet, mainBlocks, subagentBlocks } from '@memfleet/model';
import { readStore } from '@memfleet/model/store';
import fc from 'fast-check';
import { afterEveryCommand, fleetWith, sandboxFor } from './fleet.ts';

const MARKS = [
  ...[
    '\n',
    '\n',
    '\n\n',
    '\r\n',
    ' ',
    ' ',
    '\t',
    '\n- ',
    '\n* ',
    '\n1. ',
    '\n  - ',
    '\n> ',
    '\n# ',
    '\n    ',
    '\n| ',
    ' |',
    '\n|-|-|\n',
  ],
  ...[
    '\n---\n',
    '\n===\n',
    '\n```\n',
    '~~~',
    '`',
    '*',
    '**',
    '_',
    '[',
    ']',
    '(',
    ')',
    '<',
    '>',
    '\\',
    '<!--',
    '-->',
    '<b>',
    '&amp;',
    '.',
    ':',
  ],
];

function textOf(words: string[]): fc.Arbitrary<string> {
  const piece = fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom(...MARKS) },
    { weight: 4, arbitrary: fc.constantFrom(...words) },
    { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 3 }) },
  );
  const start = fc.constantFrom('', '', '\uFEFF', '---\na: b\n---\n', '---\n');
  return fc
    .tuple(start, fc.array(piece, { maxLength: 40, size: 'max' }))
    .map(([first, rest]) => first + rest.join(''));
}

function personaIn(fleet: Fleet) {
  const context = contextOf(fleet, fleet.agents.find(({ name }) => name === 'a') as Agent);
  const hasIt = (blocks: Block[]) => blocks.some(({ loaded }) => loaded?.includes('You are A.'));
  return { inMainThread: hasIt(mainBlocks(context)), inSubagent: hasIt(subagentBlocks(context)) };
}

/** Each import is where the reader says, and a persona that was imported then reaches the main thread alone. */
export const imports = fc.asyncProperty(
  textOf([
    '@SOUL.md',
    ' @SOUL.md',
    ' @./SOUL.md#top',
    ' @my\\ notes.md',
    ' @gone.md',
    ' @CLAUDE.md',
    '@',
    'a@b.c',
    'word',
  ]),
  async (text) => {
    let position = 0;
    for (const { start, end } of readInstructions(text).imports) {
      assert.ok(text[start] === '@' && position <= start && start < end && end <= text.length);
      position = start + 1;
    }
    const fleet = fleetWith(sandboxFor('imports'), { 'agents/a/CLAUDE.md': text });
    const after = await afterEveryCommand(fleet, {});
    if (!after) return;
    const [was, is] = [personaIn(fleet), personaIn(after)];
    assert.equal(is.inSubagent, false, 'subagents still inherit the persona');
    assert.equal(is.inMainThread, was.inMainThread, 'the main thread has lost or gained the persona');
  },
);

/** The passages cover all of an index, and each entry reaches its owner as it was written. */
export const index = fc.asyncProperty(
  textOf([
    '[One](one.md)',
    '[[two]]',
    'sub/two.md',
    '[x](../out.md)',
    '[y](%zz.md)',
    '\n[r]: one.md\n',
    '[r]',
    'fact',
    '事実',
  ]),
  async (text) => {
    const sandbox = sandboxFor('index');
    const fleet = fleetWith(sandbox, { '$MEMORY/MEMORY.md': text });
    const { passages, memories } = readStore(fleet.files, sandbox.path('$MEMORY'));
    let position = bodyStart(text);
    for (const { start, end } of [...passages, { start: text.length, end: text.length }]) {
      assert.ok(position <= start && start <= end, 'passages overlap');
      assert.equal(text.slice(position, start).trim(), '');
      position = end;
    }

    const after = await afterEveryCommand(fleet, { unassigned: 'a' });
    if (!after) return;
    const owner = after.agents.find(({ name }) => name === 'a') as Agent;
    const moved = readText(after.files, join(contextOf(after, owner).memory.dir, 'MEMORY.md')) ?? '';
    for (const entry of memories.flatMap(({ entries }) => entries))
      assert.ok(moved.includes(entry.text), `lost: ${entry.text}`);
  },
);

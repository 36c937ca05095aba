import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { textAt } from './look.ts';
import { play } from './play.ts';
import { stepsOf } from './written.ts';

const RETIRED = 'agent-rename who=ann to=dan; agent-retire who=dan to=root; discard';
const MOVED_ON_B =
  'split; push; clone; sync; sync at=B/shop; memory-move at=B/shop who=bob memory=m1; sync at=B/shop; sync';
const TEMPLATE = 'save who=root; memory-share memory=m1; push; template';
const UNDONE_AND_PUT_BACK = 'back-up; undo; put-back; sync';

// Histories that once lost or leaked a memory in an undo, a sync or an agent command. The second text is the one refusal
// on the way, if there is one. The steps after it follow its advice.
it.each<[string, string, string?]>([
  [
    'a share is undone after a correction, an agent comes back from retirement, and the writer is retired',
    'save who=bob form=1; split; agent-retire who=ann to=ann; memory-share memory=m1; correct memory=m1; undo; undo; agent-retire who=bob to=root; split',
  ],
  [
    'a share is undone after a correction, an agent comes back from retirement, and the writer is removed',
    'save who=bob form=1; split; agent-retire who=ann to=ann; memory-share memory=m1; correct memory=m1; undo; undo; remove who=bob; split',
  ],
  [
    'git discards a split, a rename and a retirement, and the retirement is undone',
    `save who=ann; split; ${RETIRED}; undo`,
    'ann may be dan under an earlier name',
  ],
  [
    'git discards a rename and a retirement, and the agent gets its new name again before the undo',
    `save who=ann; split; push; ${RETIRED}; undo; rename who=ann to=dan; undo; split`,
    'the two would share it',
  ],
  [
    'a backup from before the undo of a split is put back',
    `save who=bob form=1; save who=root; sync; split; ${UNDONE_AND_PUT_BACK}; split`,
    'were moved for settings',
  ],
  [
    'a backup from before the undo of a split has a corrected file',
    `save who=bob; save who=root; sync; split; correct memory=m1 form=1; ${UNDONE_AND_PUT_BACK}; split`,
    'were moved for settings',
  ],
  [
    'a backup from before the undo of a share is put back',
    `save who=bob; save who=bob; split; sync; memory-share memory=m1; ${UNDONE_AND_PUT_BACK}; split`,
    'were moved for settings',
  ],
  [
    'an agent deletes a memory that the undo of a split has put back',
    'save who=bob; save who=root; sync; split; save who=bob; undo; forget memory=m1; sync; split',
  ],
  [
    'one machine moves a memory of the root, and the other undoes its split',
    `save who=root; ${MOVED_ON_B}; undo; split; sync; sync at=B/shop`,
  ],
  [
    'one machine moves a line of the root, and the other undoes its split and syncs',
    `save who=root form=1; ${MOVED_ON_B}; undo; sync; split; sync; sync at=B/shop`,
  ],
  [
    'one machine moves a memory of the root, and the other undoes its split with --merge-back',
    `save who=root; ${MOVED_ON_B}; undo form=1; split; sync; sync at=B/shop`,
  ],
  [
    'one machine moves a memory that was saved after the split, and the other undoes that split',
    'split; save who=ann; push; clone; sync; sync at=B/shop; memory-move at=B/shop who=bob memory=m2; sync at=B/shop; sync; undo; split',
  ],
  [
    'an agent is retired in a worktree while its copy in the main checkout names its store',
    'save who=ann; split; memory-share memory=m1; second-checkout form=1; copy who=ann to=cat; undo at=A/again4; agent-retire at=A/again4 who=ann to=ann; split; agent-retire at=A/again4 who=ann to=ann',
    'ann and cat in',
  ],
  [
    'an agent gets an heir in a copy of the repo while a copy of that agent has saved in its store',
    'save who=ann; split; second-checkout; copy who=ann to=cat; save who=cat; agent-retire at=A/again3 who=ann to=bob; split; agent-retire at=A/again3 who=ann to=bob; split',
    'ann and cat in',
  ],
  [
    'an agent is added after a project from this template has saved in the shared store',
    `${TEMPLATE}; save-shared at=A/blog4 who=root; agent-add to=dan; split at=A/blog4; agent-add to=dan; split`,
    'dan would come to read what the other project',
  ],
  ['an agent is added while a project from this template has saved nothing', `${TEMPLATE}; agent-add to=dan`],
  [
    'a pull renames two agents after their split was undone',
    'save who=bob; split; push; clone; undo; agent-rename at=B/shop who=bob to=cat; rename at=B/shop who=ann to=bob; push at=B/shop; pull; split',
  ],
  [
    'a memory is moved to an agent between a pulled double rename and the split',
    'save who=root; split; push; clone; undo; agent-rename at=B/shop who=bob to=cat; rename at=B/shop who=ann to=bob; push at=B/shop; pull; memory-move who=cat memory=m1; split',
  ],
  [
    'a sync moves a memory to an agent, the repo moves, and the split is undone',
    `save who=root; ${MOVED_ON_B}; move-repo; undo`,
  ],
  [
    'a backup from before the undo of a split has a corrected line',
    `save who=bob form=1; save who=root; sync; split; correct memory=m1; ${UNDONE_AND_PUT_BACK}; split`,
    'were moved for settings',
  ],
])('loses and leaks nothing when %s', async (_, text, refusal) => {
  const steps = stepsOf(text);
  const played = await play(() => steps);
  const story = played.story.join('\n');
  expect({ fault: played.fault?.message, steps: played.steps }, story).toEqual({ fault: undefined, steps });
  expect(played.refusals.filter(Boolean), story).toEqual(refusal ? [expect.stringContaining(refusal)] : []);
});

it('syncs a shared memory after git has discarded the undo of a split, a share and a second split', async () => {
  const { fault, story } = await play(() =>
    stepsOf(
      'save who=ann form=1; split; push; sync; undo; discard; sync; memory-share memory=m1; split; discard; sync; split',
    ),
  );
  expect(fault, story.join('\n')).toBeUndefined();
});

it.each([
  ['a file', 0],
  ['a line', 1],
])(
  'keeps only the correction of %s that a sync has moved, through an undo and a second split',
  async (_, form) => {
    const { dir } = createSandbox({}, { git: false });
    const steps = stepsOf(`save who=root form=${form}; ${MOVED_ON_B}; correct memory=m1; undo; split`);
    const played = await play(() => steps, { keepIn: dir });
    expect({ fault: played.fault?.message, steps: played.steps }, played.story.join('\n')).toEqual({
      fault: undefined,
      steps,
    });
    const indexes = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter((path) =>
      /\/A\/\.claude\/.*MEMORY\.md$/.test(path),
    );
    expect(indexes.flatMap((path) => textAt(join(dir, path)).match(/\{m1\.\w+\}/g) ?? [])).toEqual([
      '{m1.10}',
    ]);
  },
);

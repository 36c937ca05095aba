import { execFileSync } from 'node:child_process';
import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { play } from './play.ts';
import { stepsOf } from './written.ts';

// The histories behind "Known faults" in docs/safety.md. One that is mended moves to mended.test.ts.
it.each([
  [
    'a copy of an agent saves, and the original is removed before a sync',
    'split; push; copy who=ann to=dan; clone; save who=dan form=140; push; remove who=ann; sync; sync at=B/shop; pull at=B/shop; split at=B/shop',
  ],
  [
    'an agent of a project from a template is copied and removed',
    'split; push; template form=40; save at=A/blog3 who=bob form=385; copy at=A/blog3 who=bob to=cat; remove at=A/blog3 who=bob; split at=A/blog3',
  ],
  [
    'an agent is retired while an ejected worktree still has it',
    'save who=root form=314; split; memory-share memory=m1; second-checkout form=211; eject at=A/again4; sync; agent-retire who=ann to=bob; sync at=A/again4',
  ],
  [
    'a memory is moved to the copy of a removed agent that a worktree still has',
    'save who=bob form=397; split; second-checkout form=25; copy who=ann to=cat; remove who=ann; memory-move who=cat memory=m1 form=311; split at=A/again3',
  ],
  [
    'one machine undoes its split after a correction, and the other retires the agent',
    'save who=ann to=dan memory=m0 form=55; split who=ann to=dan memory=m0; push who=ann to=dan memory=m0 form=7; sync who=cat to=cat memory=m1 form=278; correct who=cat to=dan memory=m1 form=360; undo who=dan to=ann memory=m0 form=359; clone who=dan to=bob memory=m0 form=345; sync at=B/shop who=cat to=cat memory=m1 form=238; agent-retire at=B/shop who=ann to=root memory=m0 form=136; sync at=B/shop who=dan to=cat memory=m0 form=391; sync who=root to=ann memory=m0 form=155; split who=ann to=ann memory=m0',
  ],
  [
    'one machine moves a memory, and the other shares it and undoes that',
    'save who=root to=ann memory=m0 form=211; sync who=dan to=ann memory=m0 form=367; clone who=dan to=bob memory=m0 form=266; split at=B/shop who=cat to=cat memory=m1; sync at=B/shop who=cat to=dan memory=m1 form=145; memory-move at=B/shop who=ann to=cat memory=m1 form=268; memory-share who=bob to=bob memory=m1 form=262; undo who=cat to=cat memory=m0; split who=bob to=ann memory=m1',
  ],
  [
    'a copy of the repo splits again after an undo, and the original has ejected',
    'save who=bob to=bob form=41; save who=root to=bob memory=m1 form=97; save who=ann to=cat memory=m1 form=358; split who=cat to=bob memory=m2 form=112; push who=bob to=cat memory=m1; undo who=cat to=ann memory=m2 form=310; clone who=dan to=bob memory=m3 form=334; save who=root to=ann memory=m1 form=111; second-checkout who=dan to=bob memory=m8 form=318; split at=B/shop who=ann to=dan memory=m2 form=172; split at=A/again9 who=root to=ann memory=m8 form=269; branch at=B/shop who=ann to=bob memory=m8 form=246; sync who=root to=cat memory=m8 form=295; sync at=B/shop who=cat to=dan memory=m2 form=391; sync who=root to=bob memory=m8 form=111; undo at=A/again9 who=root to=ann memory=m2 form=212; agent-add at=B/shop who=ann to=dan memory=m8 form=50; save at=B/shop who=ann to=dan memory=m8 form=355; correct who=cat to=dan memory=m8 form=163; split at=B/shop who=bob to=ann memory=m3 form=67; agent-rename who=ann to=cat memory=m18 form=417; save at=B/shop who=dan to=bob memory=m3 form=254; sync at=B/shop who=cat to=bob memory=m8 form=51; split who=root to=cat memory=m2 form=320; split at=B/shop who=ann to=bob memory=m8 form=366; memory-tidy at=A/again9 who=ann to=ann memory=m22 form=369; split who=root to=dan memory=m2 form=45; split who=bob to=ann memory=m2 form=325; eject who=ann to=bob memory=m3 form=50; agent-retire at=B/shop who=dan to=ann memory=m1 form=142; split who=dan to=cat memory=m3 form=120; split at=B/shop who=cat to=cat memory=m2 form=318; split at=A/again9 who=dan to=cat memory=m2 form=24',
  ],
  [
    'one machine retires an agent and does not sync, and the other moves its memory and undoes that',
    'save who=bob to=bob form=353; back-up who=ann to=bob memory=m0 form=312; sync who=bob to=bob memory=m0 form=111; clone who=ann to=dan memory=m0 form=45; sync at=B/shop who=cat to=dan memory=m1 form=99; split at=B/shop who=ann to=cat memory=m1; split who=bob to=cat memory=m0; put-back who=ann to=ann memory=m0 form=210; agent-retire at=B/shop who=bob to=root memory=m0 form=341; memory-move who=bob to=cat memory=m1 form=10; undo who=dan to=dan memory=m0; split who=ann to=dan memory=m0',
  ],
  [
    'a pull brings back the new name of an agent whose rename was undone, and a memory is moved there',
    'agent-rename who=ann to=cat memory=m0 form=322; save who=root to=ann memory=m0 form=108; memory-share who=ann to=cat memory=m2 form=49; clone who=dan to=bob memory=m0 form=159; undo who=ann to=ann memory=m0; push who=bob to=dan memory=m0 form=375; pull at=B/shop who=ann to=ann memory=m0 form=263; split at=B/shop who=bob to=cat memory=m2 form=98; push at=B/shop who=ann to=dan memory=m0 form=265; undo who=root to=dan memory=m0; pull who=root to=dan memory=m0 form=212; memory-move who=cat to=bob memory=m2 form=276',
  ],
])('has a known fault, and destroys nothing, when %s', async (_, text) => {
  const { dir } = createSandbox({}, { git: false });
  const { fault, story } = await play(() => stepsOf(text), { keepIn: dir });
  expect(fault?.kind, story.join('\n')).toMatch(/^(?:loss|leak)/);
  // A first wording may have given way to its correction. The leak of a whole store names no memory.
  const [, id = 'm[0-9]+', part = 'line'] = /\{(m.*?)\.(\w+)\}/.exec(fault?.detail ?? '') ?? [];
  const pattern = `[{]${id}[.](${part}${Number(part) ? '' : '|[0-9]+'})[}]`;
  const holders = execFileSync('grep', ['-rlE', '--include=*.md', pattern, dir], { encoding: 'utf8' });
  expect(holders).toMatch(/\/[AB]\/\.claude\//);
});

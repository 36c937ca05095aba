import { expect, it } from 'vitest';
import { play } from './play.ts';
import { stepsOf } from './written.ts';

const MAIN_ONLY = 'split form=4';

// Histories that once lost or leaked a memory. The second text is the refusal that the history ends in, if it does.
it.each<[string, string, string?]>([
  [
    'a clone of a template retires an agent',
    'save who=ann; split; push; template; agent-retire at=A/blog4 who=ann',
    'this store belongs to the project',
  ],
  [
    'a clone of a template adds an agent to the shared store',
    'save who=ann; memory-share memory=m1; push; template; agent-add at=A/blog4 to=cat',
    'would come to read the memories of the project',
  ],
  [
    'a clone of a template syncs',
    'save who=ann; split; push; template form=1; sync at=B/blog4',
    'may belong to a project with another origin',
  ],
  ['a clone of a main-only template splits', `save who=root; ${MAIN_ONLY}; push; template; split at=A/blog4`],
  [
    'a clone of a template leaves its shared store',
    'save who=root; memory-share memory=m1; push; template; save-shared at=A/blog4 who=ann; split at=A/blog4',
  ],
  [
    'a clone of a template splits before the original is on that machine',
    'split; push; template form=3; split at=B/blog3; clone; save at=B/shop who=ann; agent-rename at=B/shop who=ann to=cat; split at=B/shop',
  ],
  [
    'a clone of a template renames an agent, then splits',
    'split; push; template; save at=A/blog3 who=bob; rename at=A/blog3 who=bob to=dan; split at=A/blog3',
  ],
  [
    "a split would return a store that a template's clone names",
    'split; push; undo; template; split',
    'would share this store with',
  ],
  ['a split runs beside a worktree', 'save who=ann; second-checkout form=1; split; split at=A/again2; split'],
  [
    'a memory is shared beside a copy',
    'save who=bob; split; second-checkout; memory-share memory=m1',
    'would lose 1 memory',
  ],
  ['git takes away the hooks of the shared store', 'save who=ann; memory-share memory=m1; discard; split'],
  [
    'git takes away a split before a sync',
    'save who=bob form=1; sync; split; discard; save who=ann form=1; sync',
  ],
  [
    'git brings back a split that was undone',
    'save who=ann; split; push; sync; undo; sync; discard; save who=ann; sync',
  ],
  [
    'a sync comes before the pull',
    'save who=ann; sync; clone; sync at=B/shop; split; sync; sync at=B/shop',
    'to a store that no agent here has',
  ],
  [
    'two machines each split',
    'save who=ann; clone; split at=B/shop; split; discard; push at=B/shop; pull; split',
  ],
  [
    'a split follows an eject',
    'split; push; save who=root; sync; clone; sync at=B/shop; eject at=B/shop; split at=B/shop',
  ],
  [
    'a split follows the eject of a shared memory',
    'save who=ann form=1; memory-share memory=m1; eject; correct memory=m1; split',
  ],
  [
    'a split follows the undo of a share',
    'save who=bob; memory-share memory=m1; save-shared who=ann; undo form=1; split',
  ],
  [
    'a backup of the stores is put back',
    'save who=ann form=1; split; sync; back-up; correct memory=m1; save who=ann; sync; put-back; sync',
  ],
  [
    'two machines use one file name, and one moves its file',
    'save who=bob; sync; clone; save at=B/shop who=ann; split; sync at=B/shop; sync',
  ],
  [
    'a sync brings a file whose name was used here',
    'save who=ann; clone; split at=B/shop; save at=B/shop who=root; push at=B/shop; pull; sync; sync at=B/shop; sync; split',
  ],
  ['an added agent is undone with --merge-back', 'split; agent-add to=dan; save who=dan; undo form=1'],
  [
    'a split that moved nothing is undone after a move',
    'save who=ann; sync; clone; sync at=B/shop; split at=B/shop; move-repo at=B/shop; undo at=B/shop',
  ],
  [
    'a split follows the undo of a move that was corrected',
    'save who=ann form=1; split; memory-move memory=m1 who=root; correct memory=m1; undo; undo; split',
  ],
  [
    'a retirement is undone after its name was used again',
    'save who=bob; split; agent-retire who=bob to=bob; copy who=ann to=bob; undo',
    'belongs to another agent now',
  ],
  [
    'an undo of eject follows a backup, and a name is used again',
    'save who=bob form=5; back-up; split; eject; put-back; undo; save who=bob form=5; split',
  ],
  [
    'git discards a share in which another memory was saved',
    'save who=ann; memory-share memory=m1; save-shared who=root form=3; discard; undo; split',
  ],
  [
    "a renamed agent's old name comes back with a pull",
    'save who=root form=1; split form=1; sync; clone; sync at=B/shop; agent-rename at=B/shop who=bob to=cat; push; pull at=B/shop; split at=B/shop',
  ],
  [
    'a new agent gets the name of one that read what a sync brought',
    'save who=root form=3; split; sync; undo; second-checkout; sync at=A/again5; agent-retire at=A/again5 who=ann; agent-add at=A/again5 to=ann; split at=A/again5',
  ],
  [
    'a share is undone after a main-only repo has moved',
    'save who=root; save who=root; split form=4; move-repo; memory-share memory=m1; add to=dan; undo',
  ],
  [
    'a sync follows an eject and a share',
    'save who=bob form=5; save who=ann; sync; eject; memory-share memory=m2; sync; correct memory=m2; split',
  ],
  [
    'an agent is renamed on a branch while it has no store',
    'split; push; branch; undo; agent-rename who=bob to=cat; push; split; branch; save who=bob form=2; pull; split',
  ],
  [
    'a migration is undone where only a stray file is left of an agent',
    'split form=1; remove who=bob; agent-add to=bob; undo; undo',
  ],
  [
    "a main-only template's clone has left a copy in the root's store",
    'split form=4; push; template form=1; second-checkout at=B/blog3; save at=B/again4 who=root form=1; clone; split at=B/again4; split at=B/shop',
    'may have saved memories in this store',
  ],
  [
    "a template's clone has saved in a store, and removed that agent",
    'split; push; template; remove who=ann; undo; save at=A/blog3 who=bob; remove at=A/blog3 who=bob; split',
    'has saved memories in this store',
  ],
  [
    'a retirement is undone after a backup has brought the agent back',
    'save who=bob; split; back-up form=2; agent-retire who=bob to=bob; put-back; rename who=bob to=cat; undo',
    'the two would share it',
  ],
  [
    'a pull leaves an agent alone on the default store, after its split was undone',
    'save who=bob form=5; split; rename who=bob to=cat; clone; split at=B/shop form=4; push at=B/shop; correct memory=m1; undo; pull; split',
  ],
  [
    'an agent that reads the default store retires to one that does not',
    'save who=ann; split; push; undo; discard; add to=dan; agent-retire who=dan to=ann',
    'still mixed',
  ],
  [
    'two machines give one agent different names',
    'save who=bob form=5; split; push; rename who=ann to=dan; sync; clone; agent-rename who=bob to=ann; agent-rename at=B/shop who=bob to=cat; sync at=B/shop; push; pull at=B/shop; split at=B/shop',
    'cannot all keep this store',
  ],
  [
    'an eject follows an undone split and a sync',
    'save who=bob form=5; split; push; sync; undo; branch; branch; back-up; save who=root; sync; put-back; sync; eject; split',
  ],
  [
    "git makes an agent's directory anew, and a copy of the repo splits first",
    'add to=cat; second-checkout; push; save at=A/again2 who=cat form=200; discard at=A/again2; pull at=A/again2; split; split at=A/again2',
  ],
  [
    "a pull brings a copy that names the original's store, after an undo",
    'clone; split; copy who=ann to=dan; save at=B/shop who=ann form=2; undo; push; pull at=B/shop; split at=B/shop',
  ],
  [
    'a repo moves after one agent was added, and before any split',
    'clone; save at=B/shop who=ann; sync at=B/shop; agent-add who=bob to=dan form=1; sync; move-repo; split',
  ],
  [
    "a copy of an agent saves in the original's store before a sync",
    'split; copy who=bob to=dan; save who=dan form=6; sync; push; clone; sync at=B/shop; split at=B/shop',
  ],
  [
    'two undos merge a shared memory back from every agent',
    'save who=root form=3; split; memory-share memory=m1; split form=3; undo; save-shared who=bob; undo form=1; undo form=1; split',
  ],
  [
    'a new agent has the name of one that read what a sync brought',
    'save who=bob; clone; sync; sync at=B/shop; split at=B/shop; agent-rename at=B/shop who=bob to=dan; agent-add at=B/shop to=bob; eject at=B/shop; split at=B/shop',
  ],
  [
    "a split follows an eject, with a kept store at the repo's earlier path",
    'save who=ann; save who=ann form=1; save who=ann form=3; split form=4; commit; move-repo; correct memory=m1 form=2; undo form=1; add to=dan; commit; split form=1; correct memory=m2 form=4; memory-move who=dan memory=m2; eject; save who=root form=4; split form=4',
  ],
  [
    'a new agent has the name of one that only a worktree still has',
    'save who=ann; split; second-checkout form=1; agent-retire who=ann to=ann; add to=ann; split',
  ],
  [
    'a memory is moved while an undo has left a copy in the default store',
    'save who=root; save who=bob; save who=root form=1; split form=4; push; branch; discard; save who=bob form=2; split form=2; forget memory=m3; add to=dan; correct memory=m2 form=4; undo; correct memory=m2; discard; memory-move who=ann memory=m2; split form=1',
  ],
  [
    "a copy takes its original's place before the first sync on that machine",
    'save who=bob; split; push; sync; clone; copy at=B/shop who=bob to=cat; remove at=B/shop who=bob; sync at=B/shop',
  ],
  [
    "an agent takes another's former name before a split",
    'split; push; undo; save who=ann; discard; rename who=bob to=dan; agent-rename who=ann to=bob; split',
  ],
  [
    'two machines rename one agent in a clone of a template',
    'split; push; template form=1; agent-rename at=B/blog3 who=bob to=dan; clone at=B/blog3; rename at=A/blog3 who=bob to=cat; push at=B/blog3; pull at=A/blog3; save at=A/blog3 who=cat; split at=A/blog3',
    'may be one agent under two names',
  ],
  [
    "a backup of the repo is put back after an undo, and the agent's store was empty",
    'split; undo; save who=bob; back-up form=2; put-back; split',
  ],
  [
    'a rename is undone after git has brought the old directory back',
    'save who=ann; split; agent-rename who=ann to=cat; discard; save who=ann form=1; undo form=1',
  ],
  [
    "a migration is undone where a pull has brought back only a removed agent's settings",
    'split; push; template form=2; split form=1; push; clone; split at=B/shop form=4; push at=B/shop; remove who=bob; remove who=ann; pull; undo',
  ],
  [
    'one machine corrects a memory whose file name the other has given to its own',
    'save who=bob; sync; clone; save at=B/shop who=root; sync at=B/shop; correct memory=m1 form=1; correct memory=m1; sync; sync at=B/shop',
  ],
  [
    'a clone of a template saves in a store and removes that agent, before the original is on that machine',
    'split; push; template form=1; save at=B/blog3 who=ann; remove at=B/blog3 who=ann; clone; split at=B/shop',
    'has saved memories in this store',
  ],
  [
    'a memory is shared after an undo has left another in the shared store',
    'save who=bob; save who=root; memory-share memory=m2; correct memory=m2 form=1; undo; agent-add to=cat; memory-share memory=m1',
    'an undo has left',
  ],
  [
    'the root corrects a memory that a sync has brought',
    'save who=bob; sync; split; memory-move who=root memory=m1; clone; sync at=B/shop; correct at=B/shop memory=m1; undo; split at=B/shop',
  ],
  [
    'an undo takes back the unsorted copies of an adopted store',
    'save who=bob form=1; move-repo; agent-rename who=bob to=cat; split; sync; undo; sync',
  ],
  [
    'a correction stays behind in a store that is no longer shared',
    'save who=root form=1; memory-share memory=m1; correct memory=m1; undo; split',
  ],
  [
    'the root corrects a line that it was given',
    'save who=bob form=1; split; memory-move who=root memory=m1; correct memory=m1; split',
  ],
  [
    'a new agent takes the name that an undone rename has left',
    'agent-rename who=bob to=dan; save who=dan; undo; copy who=ann to=dan; split',
  ],
  [
    'an undo brings along a memory that has got a second line',
    'save who=bob; split; sync; undo; second-checkout form=1; correct at=A/again5 memory=m1; split at=A/again5; sync at=A/again5; undo at=A/again5 form=1',
  ],
  [
    'an agent is added after the repo has moved and another has gone',
    'copy who=bob to=dan; save who=dan; move-repo; discard; add to=cat; split',
    'may be cat now',
  ],
  [
    "a new agent with a renamed one's name reads what a sync brings",
    'save who=root; split; clone; rename who=ann to=dan; push; pull at=B/shop; sync; add at=B/shop to=ann; sync at=B/shop; split at=B/shop',
  ],
  [
    "an undo returns a memory to a gone agent's store that a template's clone names",
    'save who=ann; split; push; memory-share memory=m1; template form=2; remove who=ann; undo',
    'would gain 1 memory',
  ],
  [
    'a sync is undone in one of two checkouts on a machine',
    'save who=ann; split; back-up form=1; correct memory=m1; sync; second-checkout; put-back; sync at=A/again6; sync; undo at=A/again6; sync',
  ],
  [
    'two worktrees each make an agent of one name',
    'second-checkout form=1; agent-add to=cat; copy at=A/again1 who=bob to=cat; split at=A/again1',
  ],
  [
    'a correction of a memory that was handed back comes along to the common store',
    'split; save who=root; memory-move who=bob memory=m2; correct memory=m2; undo; undo form=1; split',
  ],
  [
    "a worktree makes an agent whose namesake's record is renewed",
    'second-checkout form=1; agent-add to=cat; add at=A/again1 to=cat; eject; split; split at=A/again1',
  ],
  [
    'a command has removed an index whose lines a sync is to restore',
    'save who=ann form=1; save who=ann form=2; split; push; eject; correct memory=m2 form=1; sync; branch; undo; undo; branch; memory-move who=bob memory=m2; sync',
  ],
  [
    'a store that an undo had unshared is shared again',
    'save who=bob; memory-share memory=m1; save-shared who=root; push; undo; split; discard; save-shared who=ann; split',
  ],
  [
    'a worktree has an agent of the same name that saves to the common store',
    'second-checkout form=81; agent-add to=dan form=76; add at=A/again1 to=dan form=369; save at=A/again1 who=dan form=347; split',
  ],
  [
    'a worktree retires an agent and makes another of its name',
    'split; second-checkout form=407; agent-retire at=A/again2 who=ann to=ann; add at=A/again2 to=ann form=135; split at=A/again2',
  ],
  [
    'a copy of the repo would keep a correction in a store that an undo unshares',
    'save who=ann form=36; memory-share memory=m1; correct memory=m1 form=3; second-checkout; undo',
    'would keep the shared store',
  ],
  [
    'a copy of an agent would keep a correction in a store that an undo unshares',
    'save who=ann form=239; split; memory-share memory=m1; copy who=bob to=cat; correct memory=m1 form=305; undo',
    'cat would keep the shared store',
  ],
  [
    'a retirement is undone over settings that a clone of the repo has too',
    'clone; agent-retire who=ann to=ann; split at=B/shop; push at=B/shop; pull; template at=B/shop form=58; undo',
    'would share this store with ann in the other project',
  ],
  [
    'an undo would hand a memory back to a store that git has taken from its agent',
    'save who=ann form=368; save who=ann form=141; memory-share memory=m2; push; split; memory-share memory=m1; discard form=400; undo',
    'no agent loads this store now',
  ],
  [
    'a memory is moved in a copy of the repo, and corrected in the original',
    'save who=bob form=51; sync form=145; correct memory=m1 form=94; second-checkout form=22; sync at=A/again4 form=352; split at=A/again4; memory-move at=A/again4 who=ann memory=m1 form=49; split',
  ],
  [
    'git brings back a retired agent that had a copy of a shared memory',
    'split; push form=397; save who=ann form=125; memory-share memory=m3; save-shared who=bob form=314; undo form=395; agent-retire who=ann to=dan; discard form=201; split',
  ],
  [
    'an earlier store is adopted again after an undo and an eject',
    'save who=root form=294; move-repo form=32; save-many who=root form=171; split form=154; undo; sync; eject; split',
  ],
  [
    'a line is shared on one machine, where a similar line takes its place',
    'save who=root form=134; clone; sync; save who=ann form=97; sync at=B/shop; memory-share who=bob to=bob memory=m1 form=151; sync; sync at=B/shop',
    'another machine has moved',
  ],
  [
    'a memory with an open conflict is moved',
    'save who=root form=287; split; back-up form=409; correct who=cat to=ann memory=m1 form=97; sync; put-back form=127; sync; agent-add who=dan to=dan memory=m0 form=307; memory-move who=dan to=bob memory=m1 form=60',
  ],
  [
    'two machines correct one line, of which one has made unsorted copies',
    'save who=root form=223; sync; clone; sync at=B/shop; split at=B/shop; correct at=B/shop who=root to=bob memory=m1 form=73; correct who=cat to=cat memory=m1 form=319; sync at=B/shop; sync',
  ],
  [
    "an undo would leave a copy of an agent alone with the original's store",
    'split; copy who=bob to=dan memory=m0 form=416; undo; split; save who=bob form=343; undo',
    'dan would get the store of bob',
  ],
  ...Object.entries({ line: 141, file: 368 }).map(([what, form]): [string, string] => [
    `one machine corrects a ${what}, and the other deletes it after making unsorted copies`,
    `save who=root form=${form}; save who=root form=223; sync; clone; sync at=B/shop; split at=B/shop; forget at=B/shop memory=m1; correct memory=m1 form=97; sync at=B/shop; sync`,
  ]),
  [
    'one of two memories that had the same file name is moved',
    'save who=bob form=378; clone; sync; agent-add at=B/shop who=ann to=dan memory=m0 form=114; save at=B/shop who=root form=203; sync at=B/shop; memory-move at=B/shop who=dan to=bob memory=m1 form=398',
  ],
  [
    'both sides of a merge have moved one line, and have a similar one in its place',
    'save who=bob form=309; sync; save who=root form=50; split; back-up form=22; sync; put-back form=271; sync',
  ],
  [
    'an agent is added where one on another branch has saved to the common store',
    'branch form=64; add who=root to=cat memory=m0 form=391; push; save who=cat form=408; branch form=51; clone; split at=B/shop; agent-add who=root to=cat memory=m0 form=217; split',
  ],
  [
    'git brings a retired agent back in place of one that has saved to the common store',
    'split; push; agent-retire who=bob to=cat memory=m0 form=219; add who=cat to=bob memory=m0 form=245; save who=bob form=216; discard form=3; split',
  ],
  [
    'a visit to an older branch lets an agent read what a sync has brought',
    'branch form=108; split; clone; save at=B/shop who=bob form=194; sync at=B/shop; sync; branch form=149; branch form=338; split',
  ],
  [
    'a split is discarded after a sync, and the pull brings another',
    'save who=ann form=192; clone; sync; split at=B/shop; sync at=B/shop; discard at=B/shop form=336; split; push; pull at=B/shop; split at=B/shop',
  ],
  [
    'a pull brings an agent with the name that another had when a sync brought a memory',
    'save who=bob form=127; clone; sync; sync at=B/shop; split at=B/shop; split form=413; remove who=ann to=cat memory=m0 form=48; push; agent-rename at=B/shop who=bob to=cat memory=m0 form=191; pull at=B/shop; split at=B/shop',
  ],
  [
    'a backup of the state dir has an undone split standing, and a copy of an agent names its store',
    'split; copy who=bob to=dan memory=m0 form=52; back-up form=46; undo; put-back form=43; undo',
    'only a copy of bob',
  ],
  [
    'a copy of the repo has taken the store of a renamed agent',
    'save who=bob form=170; split; rename who=bob to=dan memory=m1 form=269; undo; second-checkout who=cat to=cat memory=m0 form=178; move-repo form=405; split at=A/again5; rename at=A/again5 who=dan to=bob memory=m0 form=23; split',
    'would share this store',
  ],
  [
    "a copy of the repo saves in the original's default store",
    'split form=259; push; undo; second-checkout who=root to=ann memory=m0 form=252; branch form=284; discard at=A/again4 form=132; branch form=38; save at=A/again4 who=root form=40; split',
  ],
  [
    'a shared file has its line corrected before the share is undone',
    'save who=ann form=70; sync; clone; sync at=B/shop; memory-share at=B/shop who=ann to=ann memory=m1 form=57; correct at=B/shop who=ann to=cat memory=m1 form=308; undo at=B/shop; agent-add at=B/shop who=bob to=dan memory=m0 form=151; split at=B/shop',
  ],
  [
    'a shared line is corrected before the share is undone',
    'save who=ann form=1; save who=ann; memory-share memory=m2; memory-share memory=m1; correct memory=m1; undo',
    'would stay shared',
  ],
  [
    'a copy of the repo connects the shared store again, and undoes that',
    'save who=ann; memory-share memory=m1; discard; second-checkout; split at=A/again4; undo form=1 at=A/again4; split',
  ],
  [
    'a branch was visited before a sync, and an eject rewrites the settings after it',
    'split form=243; push; clone; sync at=B/shop; second-checkout at=B/shop who=dan to=bob memory=m0 form=235; save at=B/again5 who=root form=191; branch form=78; undo; sync at=B/again5; branch form=26; sync; eject; split form=377',
  ],
  [
    'copies of shared memories are split on a branch that lacks one of their readers',
    'save who=root form=259; add who=root to=cat memory=m1 form=16; memory-share who=dan to=bob memory=m1 form=6; save-shared who=ann to=bob memory=m0 form=298; branch form=196; undo form=391; branch form=156; split; branch form=83; split',
  ],
  [
    'an agent is renamed to the name that another has in a worktree',
    'second-checkout who=cat to=ann memory=m0 form=203; agent-add at=A/again1 who=ann to=dan memory=m0 form=191; agent-rename who=bob to=dan memory=m0 form=8; save at=A/again1 who=bob form=111; split at=A/again1',
  ],
  [
    'a pull brings a copy of an agent that was retired here',
    'save who=bob form=170; split; push; clone; agent-retire who=bob to=bob memory=m0 form=140; copy at=B/shop who=bob to=dan memory=m0 form=260; push at=B/shop; pull; split',
  ],
  [
    'a worktree pulls main-only settings after a sync has brought the root a memory',
    'save who=root form=282; sync; split form=349; clone; push; sync at=B/shop; second-checkout at=B/shop who=root to=cat memory=m1 form=415; pull at=B/again7; split at=B/again7',
  ],
  [
    'a renamed agent is the last one on the default store of a repo that has moved',
    'clone; save at=B/shop who=ann form=64; split form=314; move-repo at=B/shop form=331; agent-rename at=B/shop who=ann to=dan memory=m0 form=411; push; pull at=B/shop; split at=B/shop',
  ],
  [
    "a copy's root has read the original's store through main-only settings",
    'split form=9; push; branch form=184; undo; second-checkout who=dan to=bob memory=m0 form=168; push; save who=root form=325; branch at=A/again5 form=237; pull at=A/again5; split at=A/again5',
  ],
  [
    'a worktree has a new agent at the former path of a renamed one',
    'split; push; clone; rename at=B/shop who=ann to=dan memory=m0 form=378; second-checkout at=B/shop who=dan to=bob memory=m0 form=271; add at=B/again5 who=dan to=ann memory=m0 form=124; save at=B/again5 who=ann form=189; split at=B/shop',
    'an agent that is not here',
  ],
  [
    'an undo puts an agent on the common store after a sync, and it is renamed after a pull',
    'clone; save at=B/shop who=bob form=305; sync at=B/shop; split; sync; split at=B/shop; push at=B/shop; undo; pull; agent-rename who=bob to=dan memory=m2 form=255; split',
  ],
  [
    'a fresh clone syncs where only a copy of an agent names its store',
    'save who=bob form=127; split; sync; copy who=bob to=cat memory=m0 form=41; undo; push; clone; sync at=B/shop',
    'only a copy of that agent',
  ],
  [
    'git has removed the settings of an agent whose rename is undone',
    'split; agent-rename who=bob to=dan memory=m0 form=274; agent-rename who=dan to=bob memory=m0 form=398; discard form=109; save who=bob form=392; undo',
  ],
  [
    'a sync has brought again what an undo of a split then leaves only there',
    'save who=ann form=296; sync; split; move-repo form=222; sync; undo; undo',
    'was undone after that sync',
  ],
  [
    'a pull brings back, with its store, an agent that was renamed here',
    'save who=bob form=104; split form=203; branch form=369; second-checkout who=root to=bob memory=m0 form=118; branch form=74; push at=A/again4; agent-rename who=bob to=cat memory=m0 form=96; pull; split',
    'may be one agent',
  ],
  [
    'a pull renames one agent, and gives its name to another',
    'save who=bob form=396; sync; split; rename who=bob to=dan memory=m0 form=141; agent-rename who=ann to=bob memory=m1 form=32; clone; push; sync at=B/shop; pull at=B/shop; split at=B/shop',
  ],
  [
    'the repo is restored from a backup after an undo and a move',
    'split; undo; save who=ann form=234; move-repo form=254; add who=cat to=dan memory=m0 form=39; back-up form=143; put-back form=247; split',
  ],
  [
    'an undo brings a retired agent back beside its renamed self',
    'save who=bob form=263; split; push; rename who=bob to=cat memory=m0 form=215; correct who=ann to=cat memory=m1 form=274; undo; branch form=399; branch form=407; agent-retire who=bob to=dan memory=m1 form=204; branch form=37; undo; split',
    'whether cat is that agent',
  ],
  [
    'a pull into a worktree brings back an agent that was renamed there',
    'save who=bob form=179; split; second-checkout who=ann to=ann memory=m0 form=275; rename at=A/again3 who=bob to=cat memory=m0 form=251; split form=316; push; pull at=A/again3; split at=A/again3',
    'cannot all keep',
  ],
  [
    'a moved memory is corrected, and merged back after the repo has moved',
    'save who=root form=290; split; memory-move who=ann to=cat memory=m1 form=29; move-repo form=245; correct who=ann to=ann memory=m1 form=416; undo form=91; split; sync; undo; sync',
  ],
  [
    'git discards a split that adopted a synced memory',
    'save who=bob form=188; split form=49; push; undo; sync; clone; sync at=B/shop; push; pull at=B/shop; split at=B/shop; discard at=B/shop form=409; split at=B/shop',
  ],
  [
    'git takes the shared store away, where the line of a file was corrected',
    'save who=bob form=290; branch form=51; sync; memory-share who=bob to=ann memory=m1 form=121; correct who=bob to=ann memory=m1 form=376; branch form=318; sync; split',
  ],
  [
    'an agent is added after the undo of a share has left a correction behind',
    'save who=root form=161; memory-share who=ann to=dan memory=m1 form=126; correct who=bob to=cat memory=m1 form=311; undo; move-repo form=344; agent-add who=ann to=dan memory=m1 form=124; split',
  ],
  [
    "a template's root is named beside its agents as an owner of a shared copy",
    'split form=19; push; undo; save-many who=root form=199; memory-share who=root to=bob memory=m4-0 form=261; eject; clone; split; template at=B/shop who=cat to=bob memory=m0 form=102; split at=A/blog9',
  ],
  [
    'git takes main-only settings out of a copy of the repo',
    'save who=root form=32; split form=9; second-checkout who=bob to=dan memory=m0 form=156; discard at=A/again3 form=393; split at=A/again3',
  ],
  [
    'git takes a split out of a copy of the repo, and the original undoes it',
    'save who=bob form=142; split; second-checkout who=bob to=dan memory=m0 form=144; discard at=A/again3 form=237; undo; split at=A/again3',
  ],
  [
    "another machine has shared a memory, and given its file's name to a new one",
    'save who=bob form=84; sync; back-up form=31; split; memory-share who=root to=dan memory=m1 form=214; save who=root form=287; sync; put-back form=15; eject; sync',
    'another machine has moved',
  ],
  [
    'a shared line is corrected, and merged back to the common store',
    'save who=bob form=279; memory-share who=root to=cat memory=m1 form=6; correct who=ann to=bob memory=m1 form=332; undo form=307; split',
  ],
  [
    'an agent is added to a main-only repo that has moved and synced',
    'save who=bob form=412; sync; move-repo form=237; split form=179; move-repo form=112; sync; add who=ann to=dan memory=m0 form=256; split',
  ],
  [
    'a backup removes an agent that saved beside those of a template',
    'split; push; template who=bob to=ann memory=m0 form=393; back-up at=B/blog3 form=173; add at=B/blog3 who=dan to=cat memory=m0 form=357; save at=B/blog3 who=cat form=378; put-back at=B/blog3 form=280; split at=B/blog3',
  ],
  [
    'a copy of the repo gives a memory to its root, and the original undoes its split',
    'save who=ann form=347; split; second-checkout who=dan to=cat memory=m0 form=206; memory-move at=A/again3 who=root to=ann memory=m1 form=363; undo; split',
  ],
  [
    'a moved line is corrected, and both the move and the split are undone',
    'save who=ann form=274; split; memory-move who=bob to=bob memory=m1 form=417; correct who=ann to=cat memory=m1 form=185; undo; undo form=127; split',
  ],
  [
    "a retired agent's line is corrected, and both the retirement and the split are undone",
    'save who=ann form=148; split; agent-retire who=ann to=bob memory=m1 form=352; correct who=bob to=cat memory=m1 form=64; undo; undo form=17; split',
  ],
  [
    'a main-only copy of the repo shares from the default store of the original',
    'split form=34; push; undo; second-checkout who=ann to=ann memory=m0 form=150; discard at=A/again4 form=248; split at=A/again4; save who=root form=205; memory-share at=A/again4 who=bob to=dan memory=m7 form=61',
    'would lose 1 memory',
  ],
  [
    "a template's worktree splits first, and the main checkout saves before it pulls",
    'split; push; template who=cat to=ann memory=m0 form=76; second-checkout at=A/blog3 who=cat to=ann memory=m0 form=57; split at=A/again4; save at=A/blog3 who=ann form=167; push at=A/again4; pull at=A/blog3; split at=A/blog3',
  ],
  [
    "git removes the only agent on a default store, beside a root that leaves a template's",
    'split form=244; push; template who=bob to=cat memory=m0 form=51; save at=B/blog3 who=ann form=99; split at=B/blog3; add at=B/blog3 who=dan to=cat memory=m0 form=255; memory-move at=B/blog3 who=cat to=ann memory=m4 form=343; discard at=B/blog3 form=356; split at=B/blog3',
  ],
  [
    'a backup is from between an undo and the split that followed it',
    'save who=ann form=377; split; sync; undo; back-up form=411; split; sync; put-back form=271; save-many who=ann form=209; sync',
  ],
  [
    'an agent corrects its copy of a shared memory while git has it on the common store',
    'save who=ann form=3; memory-share who=root to=dan memory=m1 form=98; save-shared who=ann to=bob memory=m1 form=409; eject; branch form=122; split; branch form=273; correct who=cat to=bob memory=m3 form=53; split',
  ],
  [
    'copies of a shared memory are merged back, and git brings the split again',
    'save who=bob form=180; split; push; memory-share who=root to=ann memory=m1 form=92; save-shared who=root to=cat memory=m0 form=74; undo form=59; undo form=37; branch form=121; branch form=230; split',
  ],
  [
    "a later agent's split is undone after a main-only repo has moved",
    'split form=29; add who=root to=dan memory=m0 form=148; save who=dan form=31; split; move-repo form=359; undo',
  ],
  [
    'a teammate renames an agent, and later splits',
    'save who=ann form=355; clone; agent-rename at=B/shop who=ann to=dan memory=m0 form=136; push at=B/shop; pull; split at=B/shop; push at=B/shop; pull; split',
  ],
  [
    'a pull brings a renamed agent with a store, after git has discarded the split here',
    'save who=ann form=224; clone; agent-rename at=B/shop who=ann to=dan memory=m1 form=362; split at=B/shop; split; discard form=265; push at=B/shop; pull; split',
  ],
  [
    'another machine gives a memory to the root, before this one has split',
    'save who=bob form=257; clone; sync; sync at=B/shop; split at=B/shop; memory-move at=B/shop who=root to=ann memory=m1 form=377; sync at=B/shop; sync; split',
  ],
  [
    'a memory is given to the root and synced, and a backup of the state dir is put back',
    'save who=bob form=359; split; back-up form=148; memory-move who=root to=cat memory=m1 form=397; sync; put-back form=161; undo; sync; split',
  ],
  [
    'a backup from before a store had an index is put back after a share',
    'save who=ann form=219; split; push; clone; sync; split at=B/shop; back-up at=B/shop form=153; sync at=B/shop; memory-share at=B/shop who=bob to=cat memory=m1 form=317; put-back at=B/shop form=281; sync at=B/shop',
  ],
  [
    'a split copies from the store of an earlier path, which a backup empties before the undo',
    'save who=ann form=127; split; back-up form=402; undo; move-repo form=244; split; put-back form=252; undo; split',
  ],
  [
    'a copy of the repo undoes its split after the original has moved the same memory',
    'save who=ann form=398; split; undo; second-checkout who=bob to=dan memory=m0 form=330; split at=A/again4; split; undo at=A/again4; split at=A/again4',
  ],
  [
    'a pull brings a renamed agent, with the store that an undo took here',
    'split form=406; push; clone; undo; agent-rename at=B/shop who=ann to=cat memory=m0 form=370; push; pull at=B/shop; save who=ann form=144; push at=B/shop; pull; split',
  ],
  [
    'a pull brings back the old directory of a renamed agent, with the store that an undo took',
    'save who=ann form=206; split; push; correct who=cat to=dan memory=m1 form=232; rename who=ann to=cat memory=m0 form=145; clone; undo; split at=B/shop form=238; split at=B/shop form=229; push at=B/shop; pull; split',
    'an undo took this store from cat',
  ],
  [
    'a pull puts the store of a renamed agent in a new agent of its old name',
    'split; save who=bob form=63; rename who=bob to=cat memory=m0 form=295; undo; push; second-checkout who=bob to=cat memory=m0 form=328; agent-rename who=cat to=bob memory=m0 form=58; split at=A/again6; add who=cat to=cat memory=m2 form=279; push at=A/again6; pull; split',
    'bob would share this store with cat',
  ],
  [
    'a copy of an agent takes the old name of another, and a second checkout splits',
    'split; agent-rename who=bob to=cat memory=m0 form=6; copy who=ann to=bob memory=m0 form=359; second-checkout who=cat to=dan memory=m0 form=298; save who=bob form=311; split at=A/again4',
  ],
  [
    'an agent of a project that was made from this one saves, and another takes its directory',
    'split; push; undo; template who=root to=cat memory=m0 form=322; save at=A/blog4 who=bob form=73; remove at=A/blog4 who=bob to=cat memory=m0 form=100; agent-rename who=ann to=cat memory=m0 form=406; agent-add at=A/blog4 who=ann to=dan memory=m0 form=184; agent-rename at=A/blog4 who=dan to=bob memory=m0 form=156; split',
    'another project, in',
  ],
  [
    'the root of a project that was made from a template saves before it pulls the split',
    'split form=414; push; clone; template at=B/shop who=root to=ann memory=m0 form=73; split at=B/blog4; clone at=B/blog4; save at=A/blog4 who=root form=16; push at=B/blog4; pull at=A/blog4; split at=A/blog4',
  ],
  [
    'a share is undone after a move of the repo',
    'save who=bob form=4; split; move-repo form=75; save who=bob form=176; memory-share who=dan to=cat memory=m4 form=334; undo',
  ],
  [
    'the root corrects a line that a sync has brought, and a split is undone',
    'save who=ann form=339; split; push; clone; undo; save at=B/shop who=root form=118; discard form=197; split; sync at=B/shop; sync; undo; correct who=dan to=dan memory=m6 form=104; split',
  ],
  [
    'an agent is retired and made anew in the main checkout, and a worktree splits',
    'split; clone; second-checkout at=B/shop who=bob to=dan memory=m0 form=65; agent-retire at=B/shop who=bob to=dan memory=m0 form=52; add at=B/shop who=ann to=bob memory=m0 form=181; split at=B/shop; split at=B/again3',
  ],
  [
    'an agent with a store takes the directory of one whose split was undone',
    'save who=bob form=400; split; push; undo; branch form=198; branch form=406; agent-rename who=ann to=cat memory=m0 form=10; rename who=bob to=ann memory=m0 form=28; split',
  ],
  [
    'a corrected memory is merged back and split again before the next sync',
    'save who=ann form=201; split; sync; correct who=bob to=bob memory=m1 form=168; undo form=159; split; sync; undo; split',
  ],
  [
    'an heir corrects a file, and the retirement and the split are undone',
    'save who=ann form=184; split; agent-retire who=ann to=bob memory=m0 form=78; correct who=ann to=cat memory=m1 form=229; undo; undo form=193; split',
  ],
  [
    "a copy of an agent saves in the original's store, and then pulls a store of its own",
    'split; copy who=ann to=dan memory=m0 form=114; push; clone; split; save at=B/shop who=dan form=362; push; pull at=B/shop; split at=B/shop',
  ],
  [
    "a copy of an agent has left the original's store, and a backup from before is put back",
    'split; copy who=bob to=cat memory=m0 form=300; save who=cat form=76; back-up form=393; split; put-back form=315; split',
  ],
  [
    'an agent of a project that was made from this one saves, and then pulls a store of its own',
    'split; push; template who=root to=bob memory=m0 form=392; split at=A/blog3; clone at=A/blog3; save at=B/blog3 who=ann form=171; push at=A/blog3; pull at=B/blog3; clone; split at=B/shop',
    'another project, in',
  ],
  [
    'a moved line is corrected, and the move and the split are undone with --merge-back',
    'save who=bob form=321; split; memory-move who=root to=cat memory=m1 form=136; correct who=cat to=ann memory=m1 form=131; undo form=37; undo form=289; split',
  ],
  [
    'a project that was made from a main-only one splits twice after that one has moved',
    'split form=129; push; save who=bob form=198; template who=root to=ann memory=m0 form=290; move-repo form=37; save at=A/blog4 who=bob form=65; split at=A/blog4; split at=A/blog4',
  ],
  [
    'an agent of a worktree has another name there, and an undo has put it on the common store',
    'clone; save at=B/shop who=ann form=206; second-checkout at=B/shop who=bob to=cat memory=m0 form=261; agent-add at=B/shop who=ann to=dan memory=m0 form=160; split at=B/again3; rename at=B/again3 who=ann to=dan memory=m0 form=183; undo at=B/again3; split at=B/shop',
  ],
  [
    'the repo moves after a main-only split was undone and a sync has filled the common store',
    'save who=ann form=79; sync; clone; split at=B/shop form=4; undo at=B/shop; sync at=B/shop; move-repo at=B/shop form=125; split at=B/shop',
  ],
  [
    'a sync brings an older wording back to the common store of another checkout',
    'save who=bob form=311; sync; second-checkout who=root to=cat memory=m1 form=366; correct who=cat to=bob memory=m1 form=302; split; split at=A/again3 form=89; sync at=A/again3; split; split at=A/again3',
  ],
  [
    'a new memory takes the file name of a shared one that an eject had copied',
    'save who=root form=44; memory-share who=root to=bob memory=m1 form=152; eject; forget who=dan to=dan memory=m1 form=292; split; save who=root form=191; split',
  ],
  [
    'an agent saves under a name that an undo takes back, and then pulls a split',
    'clone; agent-rename at=B/shop who=bob to=cat memory=m0 form=291; save at=B/shop who=cat form=88; split; undo at=B/shop; push; pull at=B/shop; split at=B/shop',
  ],
  [
    'a gift to the root is undone on one machine, and the other splits before it hears of that',
    'save who=ann form=260; clone; split; memory-move who=root to=ann memory=m1 form=261; sync; sync at=B/shop; undo; split at=B/shop',
  ],
  [
    'a pull puts an added agent in the directory of a retired one',
    'clone; split; agent-retire who=ann to=dan memory=m0 form=13; save at=B/shop who=ann form=110; second-checkout who=root to=cat memory=m4 form=274; agent-add at=A/again5 who=bob to=ann memory=m0 form=412; push at=A/again5; pull at=B/shop; split at=B/shop',
  ],
  [
    'a pull puts an added agent in the directory of one whose split was undone',
    'split; clone; agent-retire at=B/shop who=bob to=bob memory=m0 form=58; agent-add at=B/shop who=cat to=bob memory=m0 form=47; undo; save who=bob form=156; push at=B/shop; pull; split',
  ],
  [
    'an agent deletes a line that was moved to it, saves a similar one, and the move is merged back',
    'split; save who=root form=183; memory-move who=ann to=bob memory=m2 form=146; eject; forget who=dan to=bob memory=m2 form=51; undo; save who=ann form=183; undo form=345',
  ],
  [
    'an agent is made anew in a worktree',
    'second-checkout who=bob to=dan memory=m0 form=129; split; split at=A/again1; remove at=A/again1 who=bob to=dan memory=m0 form=209; add at=A/again1 who=bob to=bob memory=m0 form=263; split at=A/again1',
  ],
  [
    "a backup of the repo strands a split, after another memory has taken a file's name",
    'save who=ann form=198; sync; split; save who=root form=331; undo; back-up form=158; split; put-back form=77; sync',
  ],
  [
    'a backup from before a split is put back after an eject',
    'save who=bob form=354; template who=root to=cat memory=m0 form=228; back-up at=A/blog2 form=384; memory-share who=bob to=bob memory=m1 form=266; split; eject; put-back at=A/blog2 form=321; split',
  ],
  [
    'an ejected agent takes the directory that another has left',
    'split; push; eject; save who=bob form=75; split form=356; rename who=bob to=dan memory=m0 form=231; undo; rename who=ann to=bob memory=m0 form=98; split',
  ],
  [
    'a share is undone after a split',
    'save who=bob form=347; memory-share who=cat to=bob memory=m1 form=384; split; undo-earlier who=bob to=dan memory=m0 form=29',
    'later ones build on it',
  ],
  [
    'a share is undone after a split that a backup has dropped',
    'save who=bob form=299; memory-share who=ann to=cat memory=m1 form=217; back-up form=313; split; put-back form=234; undo',
    'has left this store since',
  ],
  [
    'a retirement is undone in a worktree, and a new agent has the name in the main checkout',
    'split; agent-retire who=bob to=dan memory=m0 form=99; move-repo form=148; second-checkout who=cat to=ann memory=m0 form=147; add who=ann to=bob memory=m0 form=291; undo at=A/again4; save who=bob form=144; split at=A/again4',
  ],
  [
    'another machine moves and shares a memory, and sends neither',
    'save who=root form=33; split; push; sync; clone; sync at=B/shop; memory-move at=B/shop who=ann to=bob memory=m1 form=243; undo; memory-share at=B/shop who=root to=cat memory=m1 form=265; split',
  ],
  [
    'git discards a share after a migration',
    'save who=ann; split form=63; push; sync; memory-share who=dan to=bob memory=m1 form=375; split form=41; discard form=133; undo; sync',
  ],
  [
    'a merge renames an agent, and leaves its store to a copy',
    'save who=bob form=70; clone; agent-rename at=B/shop who=bob to=dan memory=m0 form=173; split; push at=B/shop; copy who=bob to=cat memory=m0 form=65; merge who=bob to=dan memory=m0 form=36; split',
  ],
  [
    'a copy of an agent saves between two moves of the repo',
    'clone; split at=B/shop; copy at=B/shop who=ann to=dan memory=m0 form=329; move-repo at=B/shop form=215; save at=B/shop who=dan form=111; move-repo at=B/shop form=300; split at=B/shop',
  ],
  [
    'a shared memory is corrected after an eject, which is undone after a move of the repo',
    'save who=bob form=5; memory-share who=bob to=cat memory=m1 form=197; eject; correct who=bob to=bob memory=m1 form=248; move-repo form=7; undo; split',
  ],
  [
    'a move is undone after a backup from before it is put back',
    'clone; save at=B/shop who=root form=418; back-up at=B/shop form=135; split at=B/shop; save at=B/shop who=root form=294; memory-move at=B/shop who=ann to=bob memory=m5 form=227; put-back at=B/shop form=395; undo at=B/shop',
    'the store that got these memories is gone',
  ],
  [
    "a new agent with a retired one's files has saved, and the retirement is undone",
    'split; agent-retire who=ann to=dan memory=m0 form=7; add who=bob to=ann memory=m0 form=184; eject; undo; save who=ann form=105; undo',
    'belongs to another agent now',
  ],
  [
    'a visit to a branch without a split lies between two splits of different machines',
    'clone; branch form=184; save at=B/shop who=ann form=197; split; sync at=B/shop; split at=B/shop; sync; push at=B/shop; branch form=152; pull; split',
  ],
  [
    'a merge with a rename leaves the manifest of a main-only agent behind',
    'save who=root form=386; split; push; memory-move who=bob to=dan memory=m1 form=188; branch form=271; rename who=bob to=dan memory=m0 form=1; branch form=356; split form=29; merge who=bob to=cat memory=m0 form=404; split',
  ],
  [
    'a sync is undone after a split has copied what it brought',
    'save who=ann; sync; clone; sync at=B/shop; split at=B/shop; undo-earlier at=B/shop',
    'later ones build on it',
  ],
  [
    'a corrected share is undone out of order, and a merge brings its hooks back',
    'save who=ann form=259; save who=ann form=368; memory-share who=ann to=cat memory=m1 form=117; correct who=cat to=bob memory=m1 form=205; back-up form=95; memory-share who=cat to=bob memory=m2 form=151; split; push; undo; undo; split; put-back form=56; undo-earlier who=dan to=ann memory=m0 form=82; merge who=dan to=dan memory=m0 form=45; split',
  ],
  [
    'the first of two shares is undone',
    'save who=bob form=409; save who=bob form=333; save who=root form=138; memory-share who=bob to=dan memory=m3 form=274; memory-share who=root to=ann memory=m2 form=260; agent-add who=root to=dan memory=m0 form=150; undo; undo-earlier who=root to=dan memory=m1 form=24',
    'later ones build on it',
  ],
  [
    'a switch of branch strands a split and a share',
    'save who=ann form=342; sync; split; memory-share who=dan to=dan memory=m1 form=254; branch form=168; branch form=94; sync',
  ],
  [
    "a project from a template would merge its memories back into the template's store",
    'split; push; template form=3; split at=B/blog3; save at=B/blog3 who=ann; undo at=B/blog3 form=1',
    "returns to another agent's store",
  ],
  [
    "a memory is moved to a copy of an agent, which a copy of the repo has on the original's store",
    'save who=ann form=327; split; copy who=ann to=dan memory=m0 form=244; second-checkout who=dan to=cat memory=m0 form=226; split; memory-move who=dan to=dan memory=m1 form=318',
    'would lose 1 memory',
  ],
  [
    'a file is corrected after a move of the repo, and another machine uses its name',
    'save who=root form=182; clone; sync; move-repo form=344; split; correct who=cat to=ann memory=m1 form=85; save at=B/shop who=ann form=413; sync at=B/shop; sync',
  ],
  [
    'a merge renames an agent that was split here, and a new agent takes its directory',
    'save who=ann form=59; clone; agent-rename at=B/shop who=ann to=dan memory=m0 form=95; split; push at=B/shop; merge who=ann to=ann memory=m0 form=378; agent-add who=cat to=ann memory=m0 form=92; split',
  ],
  [
    'a merge renames an agent that was split here, and it is renamed again',
    'save who=ann form=268; split; clone; agent-rename at=B/shop who=ann to=cat memory=m1 form=112; push at=B/shop; merge who=bob to=bob memory=m0 form=86; agent-rename who=cat to=dan memory=m0 form=336; split',
  ],
  [
    'a repo with no origin and its copy each split after an undo',
    'template form=51; split at=B/blog1; undo at=B/blog1; second-checkout at=B/blog1 form=48; save-many at=B/again4 who=ann; split at=B/blog1; split at=B/again4; split at=B/blog1',
  ],
  [
    'a repo with no origin and its copy each split after git has discarded a split',
    'template form=7; split at=B/blog1; save at=B/blog1 who=ann form=296; discard at=B/blog1; second-checkout at=B/blog1 form=90; split at=B/again5; split at=B/blog1',
  ],
  [
    'a retired agent comes back by a backup after the repo has moved',
    'save who=bob form=295; move-repo; back-up form=143; agent-retire who=bob to=dan; split; put-back; split',
  ],
  [
    'an agent is retired while its memories are at the former path of the repo',
    'save who=bob form=333; split; undo; move-repo form=12; agent-retire who=bob to=dan form=173',
    'may have memories of bob',
  ],
  [
    'two projects with no origin come from one template, and each splits',
    'split; push; template form=3; template form=79; agent-rename at=B/blog3 who=bob to=dan form=381; second-checkout at=B/blog3 form=194; branch at=B/blog4; split at=B/blog4; save at=B/again6 who=ann form=258; split at=B/again6; branch at=B/blog4; split at=B/blog4',
  ],
  [
    'an agent is renamed before a split, and a worktree adds one of its new name',
    'clone who=bob to=ann memory=m0 form=172; second-checkout at=B/shop who=cat to=ann memory=m0 form=29; agent-rename at=B/shop who=bob to=dan memory=m0 form=244; agent-add at=B/again2 who=bob to=dan memory=m0 form=43; split at=B/shop who=dan to=bob memory=m0',
  ],
  [
    "an agent is renamed to a removed one's name, and a worktree adds one of that name",
    'split who=root to=dan memory=m0; remove who=bob to=ann memory=m0 form=75; second-checkout who=ann to=ann memory=m0 form=361; add who=bob to=cat memory=m0 form=304; agent-rename who=cat to=bob memory=m0 form=384; agent-add at=A/again3 who=dan to=bob memory=m0 form=167; split who=bob to=dan memory=m0',
  ],
  [
    'a copy of a repo with no origin is split twice',
    'template who=dan to=ann memory=m0 form=31; agent-rename at=B/blog1 who=ann to=cat memory=m0 form=80; save at=B/blog1 who=cat to=cat memory=m0 form=127; split at=B/blog1 who=bob to=cat memory=m0; second-checkout at=B/blog1 who=ann to=cat memory=m0; split at=B/again5 who=dan to=cat memory=m0 form=144; split at=B/again5 who=ann to=dan memory=m0',
  ],
  [
    'a project from a template has no origin, and its copy saves and splits first',
    'split; push; template form=3; agent-rename at=B/blog3 who=bob to=dan form=381; second-checkout at=B/blog3 form=194; save at=B/again5 who=ann form=258; split at=B/again5; split at=B/blog3',
  ],
  [
    'a pull puts a new agent in the directory of one that was renamed before a split',
    'save who=ann form=188; clone; split at=B/shop; rename at=B/shop who=bob to=cat; undo at=B/shop; agent-rename at=B/shop who=ann to=bob; add at=B/shop to=ann; push at=B/shop; pull; split',
  ],
  [
    'a merge puts a new agent in the directory of one that was renamed before a split',
    'save who=ann form=251; clone; split at=B/shop; rename at=B/shop who=ann to=cat; add at=B/shop to=ann; undo at=B/shop; push at=B/shop; merge form=218; split',
  ],
  [
    'the rename of an agent is undone after it was split and removed',
    'split; clone; agent-rename at=B/shop who=bob to=dan; agent-rename at=B/shop who=ann to=bob; split at=B/shop; remove at=B/shop who=bob; save at=B/shop who=root; undo-earlier at=B/shop who=bob to=ann memory=m0 form=153',
    'none of the agent rename',
  ],
  [
    'a merge renames an agent into the directory of a copied one',
    'save who=ann form=197; copy who=bob to=cat; clone; split; agent-rename at=B/shop who=ann to=cat form=144; push at=B/shop; merge form=44; split',
  ],
  [
    'the rename of a new agent is undone after git has discarded it',
    'save who=root to=ann memory=m0 form=306; split who=root to=bob memory=m0; split who=bob to=cat memory=m0 form=194; memory-pin who=root to=bob memory=m1 form=248; add who=root to=cat memory=m0 form=149; agent-rename who=cat to=dan memory=m0 form=271; split who=dan to=ann memory=m0; discard who=cat to=bob memory=m1 form=403; split who=dan to=bob memory=m0; undo-earlier who=cat to=cat memory=m0 form=172',
    'none of the agent rename',
  ],
  [
    "a branch has a new agent in a retired one's directory, and a backup has dropped the retirement",
    'split; push; back-up form=331; branch; agent-retire who=bob to=ann; put-back; add to=bob; save who=bob form=181; branch; split',
    'settings were put back',
  ],
  [
    'git discards a rename, and the new agent that had taken the old name',
    'split; push; agent-rename who=bob to=dan; add to=bob; save who=bob form=233; discard; split',
    'settings were put back',
  ],
  [
    "git discards a new agent that was made in a removed one's directory",
    'split; push; remove who=ann; add to=ann; save who=ann form=53; discard; split',
    'settings were put back',
  ],
  [
    'a memory is moved in one copy of the repo, and the split is undone in another',
    'split; push; undo; save who=bob form=230; discard; second-checkout form=52; split; memory-move at=A/again6 who=root memory=m4; undo; split',
  ],
  [
    'a merge stops an agent from loading its store, and a share is undone',
    'split who=cat to=bob memory=m0 form=373; push who=ann to=dan memory=m0 form=114; save-many who=ann to=dan memory=m0 form=198; sync who=root to=ann memory=m0 form=124; clone who=bob to=cat memory=m0 form=216; sync at=B/shop who=root to=cat memory=m3-0 form=299; split who=cat to=cat memory=m0 form=149; memory-share at=B/shop who=ann to=bob memory=m3-0 form=257; push who=root to=dan memory=m0 form=392; merge at=B/shop who=dan to=bob memory=m0 form=287; undo at=B/shop who=bob to=ann memory=m0',
    'no agent loads this store now',
  ],
  [
    'the rename of an agent is undone with --merge-back after its split',
    'split who=cat to=ann memory=m0; undo who=cat to=ann memory=m0; agent-retire who=ann to=cat memory=m0 form=245; agent-rename who=bob to=ann memory=m0 form=235; split who=dan to=ann memory=m0; save who=ann to=cat memory=m0 form=44; undo-earlier who=bob to=dan memory=m0 form=69',
  ],
  [
    'a pull moves an agent, and leaves a copy of it in its directory',
    'save who=ann to=dan memory=m0 form=127; split who=cat to=dan memory=m0; push who=ann to=dan memory=m0 form=238; clone who=dan to=dan memory=m0 form=336; second-checkout at=B/shop who=dan to=cat memory=m1 form=323; rename at=B/again5 who=ann to=dan memory=m0 form=383; copy at=B/again5 who=dan to=ann memory=m0 form=3; push at=B/again5 who=bob to=bob memory=m0 form=340; pull who=cat to=dan memory=m0 form=214; split who=ann to=ann memory=m0',
  ],
  [
    'a merge replaces the settings of a split, after a sync has restored a memory',
    'save who=root to=dan form=87; back-up who=ann to=cat memory=m0 form=237; clone who=ann to=dan memory=m1 form=135; split at=B/shop who=cat to=cat memory=m1; split who=dan to=dan memory=m0; save who=root to=ann memory=m1 form=95; push at=B/shop who=root to=ann memory=m1 form=238; sync who=root to=dan memory=m0 form=262; put-back who=ann to=bob memory=m6 form=374; sync who=bob to=bob memory=m0 form=174; merge who=cat to=cat memory=m0 form=174; split who=bob to=cat memory=m1',
  ],
  [
    'a backup of the repo brings back a renamed agent that git does not track',
    'save who=ann to=dan form=50; split who=root to=bob memory=m1; save who=bob to=bob memory=m0 form=93; rename who=ann to=cat memory=m0 form=271; undo who=ann to=bob memory=m1; back-up who=cat to=dan memory=m0 form=302; split who=bob to=ann memory=m1; memory-share who=dan to=dan memory=m3 form=272; undo who=dan to=cat memory=m1; correct who=dan to=bob memory=m1 form=124; put-back who=bob to=dan memory=m0 form=103; undo who=cat to=cat memory=m0; split who=bob to=ann memory=m0',
  ],
  [
    'git discards a new agent that had taken an old name in a fresh clone',
    'split who=root to=dan memory=m0; push who=dan to=ann memory=m0 form=224; clone who=dan to=ann memory=m0 form=135; rename at=B/shop who=bob to=cat memory=m0 form=407; add at=B/shop who=root to=bob memory=m0 form=129; save at=B/shop who=bob to=cat memory=m0 form=361; discard at=B/shop who=dan to=ann memory=m0 form=222; split at=B/shop who=ann to=bob memory=m0',
    'settings were put back',
  ],
  [
    'a retirement is undone after an eject',
    'save who=root to=cat form=100; split who=dan to=ann memory=m1; eject who=root to=ann memory=m0 form=174; memory-share who=root to=cat memory=m1 form=96; split who=root to=dan memory=m1 form=378; agent-retire who=ann to=dan memory=m0 form=333; eject who=root to=bob memory=m0 form=220; undo-earlier who=dan to=dan memory=m0 form=50',
    'hooks whose script is gone',
  ],
  [
    'an eject is undone after a backup is put back',
    'save who=bob to=ann form=133; back-up who=cat to=cat memory=m0 form=87; save who=root to=ann memory=m0 form=86; sync who=root to=bob memory=m1 form=205; eject who=ann to=cat memory=m0 form=31; put-back who=root to=dan memory=m1 form=53; undo who=root to=cat memory=m0; sync who=dan to=dan memory=m0 form=133',
  ],
  [
    'a backup with an older wording is put back after an eject',
    'save who=bob to=dan memory=m0 form=18; back-up who=dan to=cat memory=m0 form=237; correct who=root to=bob memory=m1 form=156; sync who=bob to=ann memory=m0 form=395; eject who=root to=dan memory=m1 form=6; put-back who=root to=cat memory=m0 form=254; sync who=ann to=bob memory=m0 form=83',
  ],
  [
    'a backup is put back before an eject',
    'save who=root to=bob memory=m0 form=233; sync who=cat to=dan memory=m0 form=338; back-up who=root to=cat memory=m0 form=201; correct who=cat to=cat memory=m1 form=88; sync who=root to=ann memory=m1 form=139; put-back who=bob to=dan memory=m0 form=126; eject who=ann to=dan memory=m0 form=48; sync who=bob to=cat memory=m0 form=215',
  ],
  [
    'a worktree renames an agent and undoes its split, and the main checkout splits',
    'save who=bob to=dan memory=m0 form=324; split who=cat to=bob memory=m0 form=163; remove who=ann to=cat memory=m0 form=248; second-checkout who=bob to=ann memory=m0-0 form=353; rename at=A/again4 who=bob to=cat memory=m1 form=355; correct at=A/again4 who=ann to=cat memory=m1 form=142; undo at=A/again4 who=cat to=bob memory=m0-0; split who=bob to=ann memory=m0; split at=A/again4 who=ann to=cat memory=m0',
    'would share this store',
  ],
  [
    'an eject is undone after a pull has retired an agent',
    'split who=bob to=ann memory=m0; push who=cat to=ann memory=m0 form=168; eject who=root to=dan memory=m0 form=212; clone who=ann to=cat memory=m0 form=366; undo who=cat to=bob memory=m0-0; split who=cat to=ann memory=m0 form=71; undo-earlier who=bob to=cat memory=m0 form=264; agent-retire at=B/shop who=bob to=root memory=m0 form=63; eject who=root to=dan memory=m0 form=12; push at=B/shop who=dan to=ann memory=m0 form=104; pull who=ann to=dan memory=m0 form=166; undo who=cat to=dan memory=m0',
  ],
  [
    'the copy of an agent saves in a worktree, and the main checkout splits first',
    'split who=root to=dan memory=m0; copy who=ann to=cat memory=m0 form=289; second-checkout who=ann to=cat memory=m0 form=227; split who=dan to=bob memory=m0; save at=A/again3 who=cat to=ann memory=m0 form=163; split who=bob to=cat memory=m0; split at=A/again3 who=dan to=dan memory=m0',
  ],
  [
    "a project from a template retires an agent whose switched-off setting names the template's store",
    'split who=root to=ann memory=m0; push who=cat to=ann memory=m0 form=342; template who=dan to=cat memory=m0 form=37; save who=ann to=cat memory=m0 form=63; template at=B/blog3 who=root to=cat memory=m0 form=240; split at=A/blog5 who=root to=ann memory=m4; split at=A/blog5 who=dan to=bob memory=m0 form=279; undo-earlier at=A/blog5 who=ann to=ann memory=m0 form=61; agent-retire at=A/blog5 who=ann to=cat memory=m0 form=259',
    'this store belongs to the project in',
  ],
  [
    'a merge renames an agent into the directory of an added one',
    'save who=ann form=237; clone; agent-rename at=B/shop who=ann to=cat; push at=B/shop; agent-add who=ann to=cat memory=m0 form=398; merge form=398; split',
  ],
  [
    'a merge gives an agent whose split was undone the store of an added one',
    'split; agent-rename who=ann to=dan; push; undo; clone; undo; agent-add at=B/shop who=bob to=ann memory=m0 form=340; push at=B/shop; save who=ann form=45; merge form=259; split',
  ],
  [
    'a merge gives an added agent the settings of its retired namesake',
    'save who=bob form=71; split; clone; push; agent-retire who=bob to=bob form=337; pull at=B/shop; agent-add to=bob form=406; split at=B/shop form=269; push at=B/shop; merge form=38; split',
  ],
  [
    'a merge leaves a renamed agent under both its names',
    'agent-add who=bob to=cat memory=m0 form=55; save who=cat form=264; second-checkout form=72; agent-rename at=A/again3 who=cat to=dan form=356; push at=A/again3; merge form=48; split',
    'one agent under two names',
  ],
  [
    'two pulls rename an agent and rename it back before a split',
    'clone; agent-rename at=B/shop who=bob to=cat; second-checkout form=86; push at=B/shop; undo at=B/shop; split at=B/shop; pull at=A/again3; push at=B/shop; save at=A/again3 who=cat form=259; pull at=A/again3; split; split at=A/again3',
  ],
  [
    'git discards a new agent that has saved, and the repo moves',
    'split form=239; push; clone; add at=B/shop to=dan form=58; save at=B/shop who=dan form=375; discard at=B/shop; move-repo at=B/shop form=349; split at=B/shop',
  ],
  [
    'a sync restores a memory after a backup from before its split is put back',
    'save who=bob form=209; sync; back-up form=225; correct memory=m1 form=272; sync; split; put-back; sync; split',
  ],
  [
    'an agent is added between two moves of the repo',
    'save who=root form=254; split form=414; move-repo; save who=root form=344; add to=dan; move-repo; split',
  ],
  [
    'git discards a split after a sync, and the repo moves',
    'clone; save at=B/shop who=ann form=62; sync at=B/shop; split; sync; discard; move-repo form=261; split',
  ],
  [
    'a merge keeps auto-memory off, and drops the hook that prints the index',
    'save who=ann to=bob memory=m0 form=140; split who=dan to=cat memory=m0 form=203; push who=root to=bob memory=m0 form=71; clone who=dan to=ann memory=m0 form=330; split at=B/shop who=cat to=bob memory=m0 form=194; push at=B/shop who=bob to=bob memory=m0 form=280; save who=ann to=bob memory=m0 form=405; memory-share who=root to=dan memory=m7 form=226; merge who=ann to=ann memory=m0 form=65; split who=bob to=bob memory=m1',
  ],
  [
    'an agent is added after two moves of the repo, and its split is undone',
    'save who=root to=ann memory=m0 form=390; split who=cat to=dan memory=m0; sync who=root to=bob memory=m0 form=1; move-repo who=root to=bob memory=m0 form=199; sync who=ann to=ann memory=m1 form=91; move-repo who=ann to=ann memory=m0 form=394; add who=dan to=cat memory=m0 form=189; split who=bob to=dan memory=m0; undo who=bob to=ann memory=m0; split who=cat to=cat memory=m0',
  ],
  [
    'git discards the undo of a split, and a rename after it',
    'split who=bob to=cat memory=m0; push who=dan to=bob memory=m0 form=347; undo who=bob to=ann memory=m0; agent-rename who=ann to=dan memory=m0 form=193; save who=dan to=ann memory=m0 form=186; discard who=dan to=cat memory=m0 form=345; split who=dan to=bob memory=m0',
  ],
  [
    'two clones rename one agent, and a merge keeps both names',
    'save who=bob to=dan form=216; split who=cat to=ann memory=m0; push who=dan to=cat memory=m0 form=214; rename who=bob to=dan memory=m1 form=123; undo who=cat to=bob memory=m1; clone who=cat to=bob memory=m0 form=252; push who=cat to=cat memory=m0 form=223; agent-rename at=B/shop who=bob to=cat memory=m1 form=9; pull at=B/shop who=ann to=cat memory=m1 form=182; split at=B/shop who=dan to=ann memory=m1; push at=B/shop who=root to=ann memory=m0 form=91; merge who=ann to=dan memory=m1 form=173; split who=root to=cat memory=m1',
    'cannot all keep',
  ],
  [
    'a merge keeps auto-memory off in a clone that has shared a memory',
    'save who=root to=ann form=39; save who=ann to=dan memory=m1 form=291; split who=ann to=cat memory=m2 form=356; push who=cat to=bob memory=m2 form=9; sync who=dan to=dan memory=m1 form=359; split who=cat to=ann memory=m1 form=119; clone who=root to=cat memory=m1 form=179; sync at=B/shop who=dan to=cat memory=m0 form=207; push who=cat to=dan memory=m0 form=392; memory-share at=B/shop who=dan to=cat memory=m1 form=335; merge at=B/shop who=ann to=ann memory=m0 form=55; split at=B/shop who=bob to=ann memory=m2',
  ],
  [
    'a new agent takes the name of an undone rename, and is renamed before a split',
    'clone who=cat to=dan memory=m0 form=190; agent-rename at=B/shop who=bob to=dan memory=m0 form=334; save at=B/shop who=dan to=ann memory=m0 form=310; undo at=B/shop who=bob to=cat memory=m0; agent-add at=B/shop who=cat to=dan memory=m0 form=240; agent-rename at=B/shop who=dan to=cat memory=m0 form=44; split at=B/shop who=ann to=dan memory=m0',
  ],
  [
    'a copy of an agent saves on a branch, and the original is retired on another',
    'split; push; branch; copy who=bob to=cat; push; save who=cat form=91; branch; agent-retire who=bob to=dan form=249; pull; split',
  ],
  [
    'a memory is corrected in one copy of the repo and shared in another',
    'save who=bob form=144; split; sync; undo; second-checkout form=306; split at=A/again5; correct memory=m1 form=6; memory-share at=A/again5 memory=m1; sync at=A/again5; split',
  ],
  [
    'a memory is shared while its correction waits in another store',
    'save who=bob to=bob memory=m0 form=18; split who=cat to=cat memory=m0; correct who=dan to=ann memory=m1 form=355; undo who=ann to=ann memory=m0; memory-share who=dan to=ann memory=m1 form=273; split who=dan to=ann memory=m0; undo who=ann to=ann memory=m0 form=93; split who=bob to=ann memory=m0',
  ],
  [
    'a backup from before a split is put back, and the repo moves',
    'template who=bob to=ann memory=m0 form=54; back-up at=A/blog1 who=bob to=cat memory=m0 form=308; split at=A/blog1 who=bob to=bob memory=m0; save at=A/blog1 who=bob to=cat memory=m0 form=37; put-back at=A/blog1 who=ann to=cat memory=m0 form=148; move-repo at=A/blog1 who=dan to=cat memory=m0 form=139; split at=A/blog1 who=cat to=cat memory=m0',
  ],
  [
    'another machine corrects a line before this one has split',
    'save who=bob to=ann memory=m0 form=223; sync who=dan to=ann memory=m1 form=147; clone who=bob to=bob memory=m0 form=99; split at=B/shop who=dan to=ann memory=m0; push at=B/shop who=cat to=cat memory=m1 form=234; merge who=bob to=bob memory=m0 form=187; sync at=B/shop who=ann to=bob memory=m1 form=328; undo-earlier at=B/shop who=bob to=dan memory=m0 form=96; correct at=B/shop who=bob to=dan memory=m1 form=208; sync at=B/shop who=dan to=cat memory=m0 form=351; sync who=root to=ann memory=m1 form=181; split who=dan to=dan memory=m0',
  ],
  [
    'git discards a renamed agent that has no store, and the rename is undone',
    'add to=dan; agent-rename who=dan to=cat; discard; undo',
    'none of the agent rename',
  ],
  [
    'a project from a template renames an agent, and copies it to its old name',
    'split; push; template form=154; save at=A/blog3 who=ann form=162; agent-rename at=A/blog3 who=ann to=dan; copy at=A/blog3 who=dan to=ann; save at=A/blog3 who=ann; split at=A/blog3',
  ],
  [
    'git discards the undo of a split, after a move of the repo and a merged-back correction',
    'save who=root to=bob form=391; split who=bob to=ann memory=m0 form=44; memory-move who=bob to=ann memory=m1 form=292; move-repo who=dan to=bob memory=m0 form=370; correct who=bob to=bob memory=m1 form=168; push who=root to=cat memory=m1 form=341; undo who=dan to=dan memory=m0; undo who=cat to=cat memory=m1 form=247; discard who=root to=dan memory=m1 form=366; split who=dan to=cat memory=m0',
  ],
  [
    'a moved line is corrected, a sync restores another, and the move is undone',
    'save who=bob to=bob form=127; save who=root to=bob memory=m1 form=419; split who=bob to=cat memory=m2; push who=ann to=ann memory=m0 form=115; sync who=bob to=cat memory=m2 form=414; undo who=bob to=dan memory=m2; discard who=root to=dan memory=m0 form=100; memory-move who=bob to=bob memory=m2 form=278; correct who=dan to=cat memory=m2 form=325; sync who=ann to=dan memory=m1 form=265; undo who=bob to=dan memory=m0 form=341',
  ],
  [
    "a copy of an agent saves under the original's former name, and is renamed",
    'split; clone; agent-rename who=bob to=dan; rename who=ann to=cat; copy who=cat to=ann; split at=B/shop; save who=ann form=414; rename who=ann to=bob; split',
  ],
  [
    'a sync restores a merged-back memory after git has discarded the second split',
    'split who=ann to=ann memory=m0; save who=bob to=dan memory=m0 form=405; undo who=bob to=ann memory=m0 form=143; sync who=dan to=ann memory=m0 form=289; split who=dan to=ann memory=m2; discard who=cat to=ann memory=m0 form=122; sync who=bob to=cat memory=m0 form=165; undo who=ann to=dan memory=m0; split who=bob to=bob memory=m0',
  ],
  [
    'a renamed agent saves in the shared store, the share is undone, and git discards the rename',
    'save who=root to=cat form=362; split who=bob to=ann memory=m0; push who=bob to=ann memory=m0 form=351; clone who=bob to=dan memory=m0 form=201; sync who=dan to=bob memory=m0 form=80; sync at=B/shop who=cat to=bob memory=m0 form=115; memory-share at=B/shop who=bob to=bob memory=m1 form=266; rename at=B/shop who=ann to=cat memory=m1 form=171; save-shared at=B/shop who=cat to=ann memory=m0 form=241; undo at=B/shop who=bob to=cat memory=m9; discard at=B/shop who=bob to=ann memory=m0 form=127; split at=B/shop who=ann to=cat memory=m0',
  ],
])('loses and leaks nothing when %s', async (_, text, refusal) => {
  const steps = stepsOf(text);
  const played = await play(() => steps);
  const story = played.story.join('\n');
  expect({ fault: played.fault?.message, steps: played.steps }, story).toEqual({ fault: undefined, steps });
  expect(played.refusals.at(-1), story).toEqual(refusal && expect.stringContaining(refusal));
});

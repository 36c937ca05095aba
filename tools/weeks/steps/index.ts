import * as byHand from './by-hand.ts';
import * as commands from './commands.ts';
import * as git from './git.ts';
import * as sessions from './sessions.ts';
import type { Act, Choices } from './step.ts';
import { undo, undoEarlier } from './undo.ts';

export const STEPS = {
  save: [30, sessions.save],
  'save-shared': [4, sessions.saveShared],
  'save-many': [1, sessions.saveMany],
  correct: [16, sessions.correct],
  forget: [4, sessions.forget],

  add: [3, byHand.add],
  copy: [3, byHand.copy],
  rename: [5, byHand.rename],
  remove: [2, byHand.remove],
  'move-repo': [1, byHand.moveRepo],
  'small-indexes': [2, byHand.smallIndexes],
  'back-up': [3, byHand.backUp],
  'put-back': [6, byHand.putBack],

  clone: [10, git.clone],
  template: [2, git.template],
  'second-checkout': [1, git.secondCheckout],
  commit: [2, git.commit],
  push: [8, git.push],
  pull: [20, git.pull],
  branch: [4, git.branch],
  merge: [10, git.merge],
  discard: [2, git.discard],

  split: [10, commands.split],
  sync: [14, commands.sync],
  undo: [8, undo],
  'undo-earlier': [5, undoEarlier],
  fix: [1, commands.fix],
  eject: [3, commands.eject],
  'memory-move': [7, commands.move],
  'memory-share': [3, commands.share],
  'memory-pin': [2, commands.pin],
  'memory-tidy': [3, commands.tidy],
  'agent-add': [4, commands.addAgent],
  'agent-rename': [6, commands.renameAgent],
  'agent-retire': [3, commands.retireAgent],
} satisfies Record<string, [weight: number, Act]>;

export type Kind = keyof typeof STEPS;

export interface Step extends Choices {
  kind: Kind;
  /** The checkout that it is taken in. */
  at: string;
}

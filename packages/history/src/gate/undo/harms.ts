import { basename, dirname, join } from 'node:path';
import { decode, isInside, unique } from '@memfleet/base/files';
import { isMarkdown } from '@memfleet/base/markdown';
import { contextOf, isInOurFolder, storeOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { BRIEF_LIST, BRIEF_SCRIPT, findBrief } from '@memfleet/model/hook-script';
import { type Change, DIR_EMPTIED, type FileState, type ReversalPlan } from '../../plan/index.ts';
import { type Effect, inWords } from '../effect.ts';
import { gainsFromOthers, harmElsewhere } from '../elsewhere.ts';
import type { Harm } from './harm.ts';
import {
  leftByOtherUndo,
  leftInTeamStore,
  leftInUserStore,
  leftToCopies,
  leftWithNoStore,
  unsharedBy,
} from './left-behind.ts';
import { returnedTwice, returnedWithoutScript } from './returned-agents.ts';
import { harmsOfReturn } from './returned-memories.ts';
import { stillShared } from './still-shared.ts';

/** The reasons to stop an undo: each is a way in which it would not restore who read what before the change. */
export function harmsOfUndo(effect: Effect, plan: ReversalPlan): Harm[] {
  return [
    ...harmElsewhere(seenFromElsewhere(effect, plan), plan, new Set()),
    ...gainsFromOthers(effect),
    ...leftWithNoStore(effect),
    ...leftByOtherUndo(effect, plan),
    ...unsharedBy(effect, plan),
    ...leftInUserStore(effect, plan),
    ...returnedTwice(effect, plan),
    ...returnedWithoutScript(effect, plan),
    ...harmsOfReturn(effect, plan.journal),
    ...leftWithFrozenBrief(effect),
    ...leftWithNoPointer(plan),
    ...leftWithNoText(plan),
    ...leftToCopies(effect),
    ...leftInTeamStore(effect, plan),
    ...stillShared(effect, plan.journal),
    ...takenOver(effect),
  ];
}

/** Adds what matters only to other checkouts. */
function seenFromElsewhere(effect: Effect, { changes, journal }: ReversalPlan): Effect {
  // An undo also writes to the store of an agent that is gone here. Another checkout may still have that agent.
  const written = changes
    .flatMap(({ path }) => (basename(path) === INDEX_NAME ? dirname(path) : []))
    .filter((dir) => !basename(dirname(dir)).startsWith('agent-memory'));
  // A retired agent comes back as a new reader, even if a pull has put settings in its directory since.
  const retired = journal.command === 'agent retire' ? journal.operations : [];
  const returning = effect.readers.filter(({ now }) =>
    retired?.some(({ kind, path }) => kind === DIR_EMPTIED && path === now.agent.dir),
  );
  return {
    ...effect,
    readers: effect.readers.map((pair) => (returning.includes(pair) ? { ...pair, was: undefined } : pair)),
    stores: unique([
      ...effect.stores,
      ...written,
      ...returning.map(({ now }) => storeOf(effect.after, now.agent)),
    ]),
  };
}

/** Subagents that keep a brief, since it was copied or edited, where the undo takes away the hook that completes it. */
function leftWithFrozenBrief({ before, after }: Effect): Harm[] {
  const list = join(before.root, BRIEF_LIST);
  if (
    !before.files.stat(list) ||
    (after.files.stat(list) && after.files.stat(join(after.root, BRIEF_SCRIPT)))
  )
    return [];
  return after.agents
    .flatMap((agent) => contextOf(after, agent).definitions)
    .filter(({ prompt, omitClaudeMd }) => omitClaudeMd && findBrief(prompt))
    .map(({ name, path }) => ({
      store: path,
      words: `${name} would keep its brief, and get no later change of the instructions`,
      cure: 'Take all briefs out with `memfleet eject`',
    }));
}

const names = (state: FileState | undefined, path: string) =>
  state && decode(state.bytes).includes(basename(path));

/** Instructions that the change moved to a new file, and that were edited there, where the undo takes away what leads to that file. */
function leftWithNoPointer({ editedSince, changes, root }: ReversalPlan): Harm[] {
  return editedSince
    .filter(
      ({ path, outcome, backup }) =>
        outcome === 'kept' && !backup && isMarkdown(path) && isInside(root, path),
    )
    .filter(({ path }) => changes.some(({ before, after }) => names(before, path) && !names(after, path)))
    .map(({ path }) => ({
      store: path,
      words: 'this file has been edited, and after the undo no agent would be led to it',
      cure: 'Take memfleet out with `memfleet eject`, which keeps the edits',
    }));
}

const wordedLinesOf = (state: FileState | undefined) =>
  (state ? decode(state.bytes).split('\n') : [])
    .map((line) => line.trim())
    .filter((line) => /\p{L}/u.test(line));

/** Instructions that the change moved to a new file, where the undo removes that file and cannot put them back. */
function leftWithNoText({ editedSince, changes, journal, root }: ReversalPlan): Harm[] {
  const kept = new Set(editedSince.flatMap(({ path, backup }) => (backup && isMarkdown(path) ? path : [])));
  const sources = journal.changes.filter(({ path }) => kept.has(path));
  const movedOut = new Set(
    sources.flatMap(({ before, after }) => {
      const left = new Set(wordedLinesOf(after));
      return wordedLinesOf(before).filter((line) => !left.has(line));
    }),
  );
  // Its links may have been rewritten, or what leads to it may be in another file. So either sign counts.
  const hasMovedText = ({ path, before: text }: Change) =>
    sources.some(({ before, after }) => names(after, path) && !names(before, path)) ||
    wordedLinesOf(text).some((line) => movedOut.has(line));
  return changes
    .filter(({ path, after }) => sources.length > 0 && !after && isMarkdown(path) && isInside(root, path))
    .filter(hasMovedText)
    .map(({ path }) => ({
      store: path,
      words:
        'the undo would remove this file, and the file that its text came from has changed too much to take it back',
      cure: 'Take memfleet out with `memfleet eject`, which puts the text back',
    }));
}

/** Agents that the undo puts on another agent's store while it takes that agent off it. A copy of an agent once named it. */
const takenOver = ({ before, after, readers, gainedBy }: Effect): Harm[] =>
  readers.flatMap(({ now }) => {
    const store = storeOf(after, now.agent);
    const gained = now.subagent ? [] : gainedBy(now).filter((one) => one.store === store);
    const leaver =
      gained.length > 0 &&
      isInOurFolder(after.files, now.agent, store) &&
      readers.find(
        ({ was, now: { agent } }) =>
          was && storeOf(before, was.agent) === store && storeOf(after, agent) !== store,
      );
    return leaver
      ? {
          store,
          words: `${now.name} would get the store of ${leaver.now.agent.name}, with ${inWords(gained)}`,
        }
      : [];
  });

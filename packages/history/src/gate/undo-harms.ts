import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { excerpt, unique } from '@memfleet/base/files';
import {
  contextOf,
  type Fleet,
  isInOurFolder,
  keyOfStore,
  storeOf,
  storesOf,
  teamStoreOf,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { BRIEF_LIST, BRIEF_SCRIPT, BRIEF_START, parseCommand } from '@memfleet/model/hook-script';
import { PATH_RENAMED, readLedger } from '@memfleet/model/store';
import { DIR_EMPTIED, type JournalEntry, listJournals, Overlay, type ReversalPlan } from '../plan/index.ts';
import { checkoutsUsing } from './checkouts.ts';
import { type Effect, inWords, orphansOf } from './effect.ts';
import { gainsFromOthers, harmElsewhere } from './elsewhere.ts';
import { holdingsOf } from './holdings.ts';
import { isDelivered } from './readers.ts';
import { type Harm, harmsOfReturn } from './returns.ts';
import { stillSharedAfter } from './still-shared.ts';

/** The reasons to stop an undo: each is a way in which it would not restore who read what before the change. */
export function harmsOfUndo(effect: Effect, plan: ReversalPlan): Harm[] {
  return [
    ...harmElsewhere(seenFromElsewhere(effect, plan), plan, new Set()),
    ...gainsFromOthers(effect),
    ...leftWithNoStore(effect),
    ...leftByOtherUndo(effect, plan),
    ...unsharedBy(effect, plan),
    ...leftUnderNewName(effect, plan),
    ...returnedTwice(effect, plan),
    ...returnedWithoutStore(effect, plan),
    ...returnedWithoutScript(effect, plan),
    ...harmsOfReturn(effect, plan.journal),
    ...leftWithFrozenBrief(effect),
    ...leftToCopies(effect),
    ...leftInTeamStore(effect, plan),
    ...stillShared(effect, plan),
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

/**
 * Agents that the undo leaves with no store. git may have brought settings that switch auto-memory off and rely on the
 * store that the undo takes away.
 */
const leftWithNoStore = ({ readers, lostBy }: Effect) =>
  readers.flatMap(({ was, now }) => {
    const [lost] = was?.hasOwnStore && !now.hasOwnStore ? lostBy(now) : [];
    return lost ? { store: lost.store, words: `${now.name} would be left with no memory of its own` } : [];
  });

/** Memories that a sync may only have brought again: an undo since then may have taken their other copies. */
function leftByOtherUndo(effect: Effect, { journal, entry }: ReversalPlan): Harm[] {
  const orphans = journal.command === 'sync' ? orphansOf(effect) : [];
  // An undo renames its journal, which sets the file's ctime.
  const wasUndoneSince = ({ id, status, file }: JournalEntry) =>
    id < entry.id && status === 'undone' && statSync(file).ctimeMs > Date.parse(journal.time);
  const other = orphans[0] && listJournals(dirname(entry.file)).find(wasUndoneSince);
  return orphans[0] && other
    ? [
        {
          store: orphans[0].store,
          words: `change ${other.id} was undone after that sync, and no agent would be left with ${inWords(orphans)}`,
        },
      ]
    : [];
}

/**
 * Agents that lose memories when an eject is undone. An eject only copies memories, so a loss means that the hooks
 * which should come back are on another branch.
 */
const unsharedBy = ({ readers, lostBy }: Effect, { journal }: ReversalPlan) =>
  (journal.command === 'eject' ? readers : []).flatMap(({ now }) => {
    const lost = now.subagent ? [] : lostBy(now);
    return lost[0] ? { store: lost[0].store, words: `${now.name} would lose ${inWords(lost)}` } : [];
  });

/** A rename only copies a `memory: user` store, so what the subagent has saved since would stay under its new name. */
function leftUnderNewName(effect: Effect, { journal }: ReversalPlan): Harm[] {
  const lost = journal.command === 'agent rename' ? orphansOf(effect) : [];
  const words = `no agent would be left with ${inWords(lost)}`;
  return lost[0] ? [{ store: lost[0].store, words, cure: 'Copy them to the store of the old name' }] : [];
}

/**
 * Retired agents that the undo would bring back a second time. git or a backup may have restored the agent already,
 * perhaps under another name.
 */
const returnedTwice = ({ before, after }: Effect, { journal }: ReversalPlan) =>
  (journal.command === 'agent retire' ? after.agents : []).flatMap((agent) => {
    const store = storeOf(after, agent);
    const isBack =
      !before.agents.some(({ name }) => name === agent.name) && isInOurFolder(after.files, agent, store);
    const twin = isBack && before.agents.find((one) => storeOf(before, one) === store);
    return twin
      ? { store, words: `${twin.name} has the store of ${agent.name} now, and the two would share it` }
      : [];
  });

/** A retired agent's hooks run the repo's script, which an eject may have taken since. */
const returnedWithoutScript = ({ before, after }: Effect, { journal }: ReversalPlan): Harm[] =>
  (journal.command === 'agent retire' ? after.agents : []).flatMap((agent) => {
    const hooks = before.agents.some(({ dir }) => dir === agent.dir) ? [] : contextOf(after, agent).hooks;
    return hooks.some(({ command, run }) => parseCommand(command) && run?.missing.length && !run.generated)
      ? {
          store: storeOf(after, agent),
          words: `${agent.name} would come back with hooks whose script is gone`,
          cure: 'First undo the change that removed the script',
        }
      : [];
  });

/** An agent that was split after its rename, and has gone since. The undo has only its settings from before the split. */
function returnedWithoutStore({ before, after, readers }: Effect, { journal }: ReversalPlan): Harm[] {
  const to = journal.operations?.find(({ kind }) => kind === PATH_RENAMED)?.path;
  const agent = readers.find(({ was, now }) => !was && !now.subagent)?.now.agent;
  if (!to || !agent || before.files.stat(to) || !keyOfStore(storeOf(after, agent))) return [];
  return [...readLedger(before.files, before.environment.stateDir).sightings.values()]
    .flatMap((all) => all.at(-1) ?? [])
    .filter(({ project, place, isReleased }) => !isReleased && join(project.checkout, place) === to)
    .map(({ store }) => ({
      store,
      words: `${agent.name} would come back on the root's store, without its own`,
      cure: 'Restore its directory with git',
    }));
}

/**
 * Memories that were saved or corrected in the shared store, where the undo takes that store from the agents that it
 * knows of. A copy of an agent or of the repo would keep it, and pass it on to new agents.
 */
function leftToCopies({ before, after, readers, lostBy }: Effect): Harm[] {
  const sharedIn = (fleet: Fleet) => storesOf(fleet).filter(({ kind }) => kind === 'shared');
  return sharedIn(before).flatMap(({ dir: store }) => {
    const lost = readers.flatMap(({ now }) => lostBy(now)).filter((one) => one.store === store);
    if (lost.length === 0) return [];
    const { held } = holdingsOf(after.files, store, 'hook');
    const left = lost.filter(({ key }) => held.has(key));
    if (left.length === 0) return [];
    const keeper =
      sharedIn(after).find(({ dir }) => dir === store)?.agents[0]?.name ??
      checkoutsUsing(before, [store]).map(({ fleet }) => `the checkout ${fleet.root}`)[0];
    return keeper
      ? { store, words: `${keeper} would keep the shared store, and be left alone with ${inWords(left)}` }
      : [];
  });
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
    .filter(({ prompt, omitClaudeMd }) => omitClaudeMd && BRIEF_START.test(prompt))
    .map(({ name, path }) => ({
      store: path,
      words: `${name} would keep its brief, and get no later change of the instructions`,
      cure: 'Take all briefs out with `memfleet eject`',
    }));
}

/** Memories that others have put in the team store since, where the undo takes away the hooks that deliver it. */
function leftInTeamStore({ before, after }: Effect, { journal }: ReversalPlan): Harm[] {
  const store = teamStoreOf(before);
  const index = journal.changes.find(({ path }) => path === join(store, INDEX_NAME));
  if (!index || !isDelivered(before, store) || isDelivered(after, store)) return [];
  const earlier = holdingsOf(
    new Overlay(after.files, [{ ...index, after: index.before }]),
    store,
    'hook',
  ).reached;
  const left = [...holdingsOf(after.files, store, 'hook').reached].flatMap(([key, title]) =>
    earlier.has(key) ? [] : { key, title, store },
  );
  const words = `nobody in the team would be given ${inWords(left)}`;
  return left[0] ? [{ store, words, cure: 'Take your own memories back with `memfleet memory move`' }] : [];
}

const stillShared = (effect: Effect, { journal }: ReversalPlan): Harm[] =>
  stillSharedAfter(effect, journal).map(({ store, entry }) => ({
    store,
    words: `"${excerpt(entry, 50)}" has been edited here, and would stay shared`,
    cure: 'Take it back with `memfleet memory move`',
  }));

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

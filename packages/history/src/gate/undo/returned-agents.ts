import { contextOf, isInOurFolder, keyOfStore, placeOf, sightingsOf, storeOf } from '@memfleet/model';
import { parseCommand } from '@memfleet/model/hook-script';
import type { ReversalPlan } from '../../plan/index.ts';
import type { Effect } from '../effect.ts';
import type { Harm } from './harm.ts';

/**
 * Retired agents that the undo would bring back a second time. git or a backup may have restored the agent already,
 * perhaps under another name, and from before it had its store.
 */
export const returnedTwice = ({ before, after, readers, lostBy }: Effect, { journal }: ReversalPlan) =>
  (journal.command === 'agent retire' ? after.agents : []).flatMap((agent) => {
    const store = storeOf(after, agent);
    const isBack =
      !before.agents.some(({ name }) => name === agent.name) && isInOurFolder(after.files, agent, store);
    if (!isBack) return [];
    const twin = before.agents.find((one) => storeOf(before, one) === store);
    if (twin)
      return { store, words: `${twin.name} has the store of ${agent.name} now, and the two would share it` };
    const places = sightingsOf(before, store).map(({ place }) => place);
    return readers
      .filter(
        ({ now }) => places.includes(placeOf(after, now.agent)) && keyOfStore(storeOf(after, now.agent)),
      )
      .filter(({ now }) => lostBy(now).length > 0)
      .map(({ now }) => ({
        store,
        words: `${now.name} may be ${agent.name} under an earlier name, and would lose the memories that ${agent.name} gets back`,
        cure: `If so, run \`memfleet split\` and give them to ${now.name} with \`memfleet memory move\``,
      }));
  });

/** A retired agent's hooks run the repo's script, which an eject may have taken since. */
export const returnedWithoutScript = ({ before, after }: Effect, { journal }: ReversalPlan): Harm[] =>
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

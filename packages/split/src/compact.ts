import { excerpt, listOf, plural } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import {
  contextOf,
  type Fleet,
  type FleetStore,
  foldOptionsFor,
  linesCut,
  readIndex,
  withFiles,
} from '@memfleet/model';
import { captionOf, type Folded, foldIndex } from '@memfleet/model/store';
import type { AgentStore } from './agent-stores.ts';

type Named = Pick<FleetStore, 'dir' | 'kind' | 'name'>;

/** Folds an index that is full, and warns if a standing entry has to go. */
export function refold(draft: Draft, fleet: Fleet, store: Named): Folded {
  const folded = foldIndex(draft, store.dir, foldOptionsFor(fleet, store));
  const { standing } = folded;
  if (standing.length > 0)
    draft.warn(
      `The standing entries alone fill the index of ${store.name}, so ${plural(standing.length, 'of them stops', 'of them stop')} loading: ${listOf(standing.map((entry) => `"${excerpt(captionOf(entry), 50)}"`))}. Each stays one link away. Those that you pin go last.`,
    );
  return folded;
}

/** Like `refold`, and also reports the folding in the plan's summary. */
export function compact(draft: Draft, fleet: Fleet, store: Named): Folded {
  const folded = refold(draft, fleet, store);
  const { entries, files } = folded;
  if (files.length > 0)
    draft.say(
      `Fold ${plural(entries.length, 'entry', 'entries')} of ${store.name}'s index into ${listOf(files, 3)}, ${files.length > 1 ? 'each ' : ''}behind one line.`,
    );
  return folded;
}

/** Folds each index that the plan gives to an agent or adds to, if it is then past its cap. */
export function foldOverfilled(draft: Draft, fleet: Fleet, agentStores: AgentStore[]): void {
  const after = withFiles(fleet, draft.files);
  for (const { agent, dir, isNew } of agentStores) {
    const [was, index] = [readIndex(fleet, dir), readIndex(after, dir)];
    const hasGrown = isNew || (index?.countedChars ?? 0) > (was?.countedChars ?? 0);
    if (index && hasGrown && linesCut(index) > 0 && !contextOf(after, agent).memory.offBecause)
      compact(draft, fleet, { dir, kind: 'agent', name: agent.name });
  }
}

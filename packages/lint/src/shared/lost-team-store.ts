import { join } from 'node:path';
import { plural, unique, unlessUnreadable } from '@memfleet/base/files';
import { pastOf } from '@memfleet/base/git';
import { logOf } from '@memfleet/history';
import { readJournal } from '@memfleet/history/plan';
import { type Fleet, storesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { MEMORY_MOVED } from '@memfleet/model/store';
import type { Problem } from '../rule.ts';

/** A team store that went before its first commit, as by `git clean`. Only the journals still have its memories. */
export function lostTeamStore(fleet: Fleet): Problem[] {
  const store = storesOf(fleet).find(({ kind, via }) => kind === 'team' && via);
  if (!store) return [];
  const file = join(store.dir, INDEX_NAME);
  const agents = store.agents.filter((agent) => fleet.selected.includes(agent));
  if (agents.length === 0 || fleet.files.stat(file)) return [];
  const applied = logOf(fleet.root, fleet.environment.stateDir).filter(
    ({ entry }) => entry.status === 'applied',
  );
  const moves = applied.flatMap(({ id, entry }) => {
    const operations = unlessUnreadable(() => readJournal(entry))?.operations ?? [];
    return operations.flatMap(({ kind, details }) =>
      kind === MEMORY_MOVED && details?.to === store.dir ? id : [],
    );
  });
  if (moves.length === 0 || pastOf(fleet, [file]).departureOf(file)) return [];
  const undos = unique(moves.toReversed()).map((id) => `\`memfleet undo ${id}\``);
  return [
    {
      agents,
      severity: 'warning',
      file,
      message: `The team store is gone, with ${plural(moves.length, 'memory', 'memories')}, and was never committed.`,
      fix: `Unless a stash has it, run ${undos.join(', then ')} to put them back where they came from.`,
      size: moves.length,
    },
  ];
}

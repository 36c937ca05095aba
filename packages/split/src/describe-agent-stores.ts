import { dirname, join } from 'node:path';
import { listOf, unique } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { type Fleet, showPath } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { quote } from 'shell-quote';
import type { AgentStore } from './agent-stores.ts';
import { findFormerStores } from './former-stores.ts';
import type { SourceStore } from './sources.ts';

export function describeAgentStores(
  draft: Draft,
  fleet: Fleet,
  agentStores: AgentStore[],
  sources: SourceStore[],
): void {
  const show = (path: string) => showPath(fleet, path);
  for (const { dir, wasSplit } of findFormerStores(fleet))
    if (wasSplit && !sources.some((source) => source.dir === dir))
      draft.warn(
        `The root's memories are in ${show(dir)}, from another path of this repo. To load them here, add --from ${quote([dir])}.`,
      );

  const leaving = agentStores.filter(({ isNew }) => isNew);
  const [first] = leaving;
  if (!first) return;
  const names = listOf(leaving.map(({ agent }) => agent.name));
  draft.say(
    `Give ${names} ${leaving.length > 1 ? 'a memory store each' : 'a memory store of its own'}, in ${show(dirname(first.dir))}.`,
    // A store may have memories already, if its agent is getting it back.
    { gives: leaving.map(({ dir }) => dir) },
  );
  if (leaving.some(({ agent }) => !agent.isRoot))
    draft.note(
      'An agent gets its store and hooks only when it is started in its own directory, not in a subfolder of it.',
    );

  for (const { dir, otherProject } of unique(leaving.map(({ claim }) => claim)))
    if (otherProject)
      draft.note(
        `${show(dir)} is also used by ${otherProject.root ?? otherProject.name}, whose memories stay there.`,
        { leaves: [dir] },
      );
  for (const { agent, claim } of leaving)
    if (
      !claim.keeper &&
      !claim.owner &&
      !claim.otherProject &&
      fleet.files.stat(join(claim.dir, INDEX_NAME))?.size
    )
      draft.note(
        `What ${agent.name} leaves in ${show(claim.dir)} stays there, and no agent here is given it.`,
        { drops: [claim.dir] },
      );
  for (const { agent, predecessors } of leaving)
    for (const store of predecessors)
      if (
        !agentStores.some(({ identity }) => identity === store) &&
        fleet.files.stat(join(store, INDEX_NAME))?.size
      )
        draft.warn(
          `${show(store)} was made for an earlier ${agent.name}, so this one does not get it. If the two are one agent, add --from ${quote([store])}.`,
        );
}

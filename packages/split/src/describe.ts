import { join } from 'node:path';
import { formatNumber, isUtf16, listOf, plural, sumOf, unique } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { type Agent, contextOf, type Fleet, linesCut, readIndex, showPath, withFiles } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { filesLinkedFrom } from '@memfleet/model/store';
import type { AgentStore } from './agent-stores.ts';
import type { Distribution } from './distribute.ts';
import type { StoreSurvey } from './owners/survey.ts';

const memories = (count: number) => plural(count, 'memory', 'memories');

export function describeDistribution(
  draft: Draft,
  fleet: Fleet,
  survey: StoreSurvey,
  { given, copies, commonDir, denied, withdrawn, known }: Distribution,
  agentStores: AgentStore[],
): void {
  const storesOf = (agents: Map<Agent, number>) =>
    agentStores.flatMap(({ agent, dir }) => (agents.has(agent) ? dir : []));
  const { store, source, decisions, transcripts } = survey;
  if (given.size > 0) {
    const shares = [...given].map(([agent, count]) => `${formatNumber(count)} to ${agent.name}`);
    const whom = given.size > 1 ? `their owners: ${listOf(shares)}` : [...given.keys()][0]?.name;
    draft.say(
      `${source.isKept ? 'Copy' : 'Move'} ${memories(sumOf(given.values(), (count) => count))} to ${whom}.`,
      { gives: storesOf(given) },
    );
  }
  const isForAll = agentStores.every(
    ({ agent, dir }) => copies.has(agent) || (agent.isRoot && dir === store.dir),
  );
  const unsorted = isForAll
    ? "each agent's unsorted/"
    : `the unsorted/ of ${listOf([...copies.keys()].map(({ name }) => name))}`;
  if (copies.size > 0)
    draft.say(
      `Leave ${memories(Math.max(...copies.values()))} with no known owner in the old store, with ${commonDir ? `one copy for all agents to look up in ${showPath(fleet, commonDir)}` : `a copy in ${unsorted}`}.`,
      { gives: storesOf(copies) },
    );
  if (Math.max(0, ...copies.values()) > decisions.length / 2)
    draft.note(
      'Most memories have no known owner. Their copies do not load: one index line tells each agent where to look them up. The wizard and --assign give them owners.',
    );
  const waiting = decisions.filter(
    ({ owners }) => owners.length > 0 && !owners.some((owner) => fleet.selected.includes(owner)),
  );
  if (given.size + copies.size > 0 && waiting.length > 0)
    draft.note(
      `The old store keeps ${memories(waiting.length)} of ${listOf(unique(waiting.flatMap(({ owners }) => owners.map(({ name }) => name))))}, which this run leaves alone.`,
    );
  if (denied.size > 0)
    draft.say(`Leave ${memories(Math.max(...denied.values()))} with no known owner in the old store only.`);
  for (const [agent, count] of denied)
    draft.warn(`${agent.name} will stop seeing ${memories(count)} with no known owner.`);
  if (known > 0)
    draft.note(
      `${showPath(fleet, store.dir)} has ${memories(known)} that an earlier split has handed out. Where one side has been corrected, the correction is kept.`,
      {
        drops: [store.dir, ...storesOf(given)],
      },
    );
  if (withdrawn > 0)
    draft.say(
      `Remove ${plural(withdrawn, 'unsorted copy', 'unsorted copies')} of memories that now have an owner.`,
      { drops: agentStores.map(({ dir }) => dir) },
    );
  if (given.size + copies.size + denied.size === 0) return;

  if (source.isKept)
    draft.note(
      `${showPath(fleet, store.dir)} stays as it is, since a container's host or another checkout may still use it. If nothing does, --empty-from moves its memories instead.`,
    );
  const dangling = decisions.flatMap(({ memory }) => memory.entries.flatMap((entry) => entry.dangling));
  const crossing = crossingLinks(survey);
  if (dangling.length > 0)
    draft.note(
      `The index has ${plural(dangling.length, 'dangling link')}, which stay as they are: ${listOf(dangling, 20)}.`,
    );
  if (crossing.length > 0)
    draft.note(
      `${plural(crossing.length, 'link')} will cross owners, and lead to a memory that the reader no longer has: ${listOf(crossing, 8)}.`,
    );
  if (transcripts.skippedLines > 0)
    draft.note(
      `Skipped ${plural(transcripts.skippedLines, 'torn or unknown line')} in ${plural(transcripts.transcripts, 'transcript')}.`,
    );
  const inUtf16 = store.memories.flatMap(({ file }) => {
    const bytes = file?.endsWith('.md') ? fleet.files.read(join(store.dir, file)) : undefined;
    return file && bytes && isUtf16(bytes) ? [file] : [];
  });
  if (inUtf16.length > 0)
    draft.warn(
      `Nothing in ${listOf(inUtf16)} can show an owner: the text is UTF-16. Save it as UTF-8, and plan again.`,
    );
  if (store.unmovable.length > 0)
    draft.warn(
      `These are not regular files, or have names that are not UTF-8, so they and their index lines stay in ${showPath(fleet, store.dir)} only: ${listOf(store.unmovable.map(({ id }) => id))}.`,
    );
}

/** The links whose target will be in another agent's store after the split. */
function crossingLinks({ store, decisions }: StoreSurvey): string[] {
  const ownersOf = new Map(decisions.map(({ memory, owners }) => [memory.id, owners]));
  return decisions.flatMap(({ memory, owners }) =>
    filesLinkedFrom(store, memory).flatMap((file) => {
      const target = ownersOf.get(file) ?? [];
      // What has no owner stays with the root.
      const isCut =
        owners.length === 0
          ? target.length > 0
          : owners.some((owner) => !(target.length > 0 ? target.includes(owner) : owner.isRoot));
      return isCut ? [`${memory.id} → ${file}`] : [];
    }),
  );
}

export function describeSuggestions(draft: Draft, { decisions, calibration }: StoreSurvey): void {
  if (!calibration) return;
  const { known, confident, precision = 0, refusedBecause } = calibration;
  if (refusedBecause) {
    draft.note(`No suggestion is accepted: ${refusedBecause.replace(/\.$/, '')}. Owners are still ranked.`);
    return;
  }
  const measured = `Left out one at a time, ${confident} of this store's ${known} known memories got a confident suggestion, with a precision of ${Math.floor(precision * 100)}%.`;
  const waiting = decisions.filter(
    ({ owners, suggestion }) => owners.length === 0 && suggestion?.isConfident,
  ).length;
  draft.note(waiting > 0 ? `${measured} --accept-suggestions would assign ${memories(waiting)}.` : measured);
}

export function warnOfFullIndexes(draft: Draft, fleet: Fleet, agentStores: AgentStore[]): void {
  const after = withFiles(fleet, draft.files);
  for (const { agent, dir } of agentStores) {
    const index = contextOf(after, agent).memory.offBecause ? undefined : readIndex(after, dir);
    const cut = index ? linesCut(index) : 0;
    if (cut > 0)
      draft.warn(
        `${showPath(fleet, join(dir, INDEX_NAME))} is over its cap, so ${agent.name} misses its last ${plural(cut, 'line')}. --compact folds old and unread entries away.`,
      );
  }
}

import { dirname, join } from 'node:path';
import {
  diskView,
  excerpt,
  type FileView,
  formatNumber,
  groupBy,
  listOf,
  plural,
} from '@memfleet/base/files';
import { applyPlan, RENEWAL } from '@memfleet/history';
import { Draft } from '@memfleet/history/plan';
import {
  contextOf,
  type Environment,
  type Fleet,
  inheritedBudgetOf,
  loadFleet,
  mainRootOf,
  showPath,
  withFiles,
} from '@memfleet/model';
import { INDEX_REMINDER } from '@memfleet/model/claude-code';
import { BRIEF_LIST } from '@memfleet/model/hook-script';
import { captionOf, fullnessOf, readStore, STANDINGS, standingOf } from '@memfleet/model/store';
import { hasBriefs, planRenewal, wouldBrief } from '@memfleet/slim';
import { recordHistory } from '@memfleet/sync';
import type { Save } from './save.ts';

/** This many shortened captions stay well within a hook's cap. */
const MOST_NAMED = 60;

const fleetOf = (environment: Environment) =>
  loadFleet({ dir: environment.variables.CLAUDE_PROJECT_DIR ?? '.', environment });

function filesAfter(files: FileView, { file, after }: Save): FileView {
  const draft = new Draft(files, dirname(file));
  draft.write(file, after);
  return draft.files;
}

/** The client is about to tell the model to drop entries from a nearly full index. This note says which must stay. */
export function standingNote(save: Save): string | undefined {
  if (fullnessOf(save.after, { loadsRaw: false }) < INDEX_REMINDER.from) return undefined;
  const store = readStore(filesAfter(diskView(), save), dirname(save.file));
  const byStanding = groupBy(store.memories, (memory) => standingOf(store, memory));
  const standing = STANDINGS.toReversed()
    .flatMap((rank) => byStanding.get(rank) ?? [])
    .flatMap(({ entries }) => entries.slice(0, 1));
  const advice =
    'there is no need to drop entries. `memfleet memory tidy` makes room and deletes nothing: ask the user to run it, or /memfleet:tidy.';
  if (standing.length === 0) return advice;
  return [
    `${advice} If you shorten the index yourself, keep ${plural(standing.length, 'standing entry', 'standing entries')}:`,
    ...standing.slice(0, MOST_NAMED).map((entry) => `- ${excerpt(captionOf(entry), 80)}`),
    ...(standing.length > MOST_NAMED ? [`- and ${standing.length - MOST_NAMED} more like these`] : []),
  ].join('\n');
}

export function budgetNote(environment: Environment, save: Save): string | undefined {
  const fleet = fleetOf(environment);
  const budget = inheritedBudgetOf(fleet);
  const sizesIn = (one: Fleet) => one.agents.map((agent) => contextOf(one, agent).inheritedChars);
  const before = sizesIn(fleet);
  const after = withFiles(fleet, filesAfter(fleet.files, save));
  const over = sizesIn(after).filter((size, at) => size > Math.max(budget, before[at] ?? 0));
  if (over.length === 0) return undefined;
  const canSlim = wouldBrief(after);
  if (!canSlim && hasBriefs(fleet)) return undefined;
  return `with this edit, a subagent with no brief inherits ${formatNumber(Math.max(...over))} chars of instructions, over the budget of ${formatNumber(budget)}. Tell the user${canSlim ? ' that /memfleet:slim writes briefs' : ''}.`;
}

/** Nobody reviews this change, so settings, scripts and briefs that were edited by hand are left to `slim`. */
export async function renewBriefs(environment: Environment): Promise<string | undefined> {
  const fleet = fleetOf(environment);
  const { briefs, cast, ...plan } = planRenewal(fleet);
  const noneIsEdited = briefs.every(({ state }) => ['current', 'behind'].includes(state.kind));
  if (!noneIsEdited || cast.passedOver.some(({ subagent }) => subagent.isBriefed))
    return "the subagents' briefs need a look. Tell the user to run `memfleet slim`.";
  const behind = briefs.flatMap(({ subagent, state }) => (state.kind === 'behind' ? subagent : []));
  const own = [join(fleet.root, BRIEF_LIST), ...behind.map(({ path }) => path)];
  const changes = plan.changes.filter(({ path }) => own.includes(path));
  if (changes.length === 0) return undefined;
  await applyPlan({ ...plan, changes }, { stateDir: environment.stateDir, environment, command: RENEWAL });
  const names = listOf(changes.map(({ path }) => showPath(fleet, path)));
  const warnings = plan.notes.flatMap(({ level, message }) =>
    level === 'warning' ? ` Tell the user: ${message}` : [],
  );
  return `briefs are copies of these instructions, so ${names} changed too. Commit them with this edit.${warnings.join('')}`;
}

export const recordBeforeRewrite = async (environment: Environment): Promise<void> =>
  recordHistory({ root: mainRootOf(fleetOf(environment)), environment });

import { excerpt, MemfleetError } from '@memfleet/base/files';
import { Draft, type Plan } from '@memfleet/history/plan';
import { firstLoss } from '@memfleet/instructions';
import { type Agent, contextOf, type Fleet, withFiles } from '@memfleet/model';
import { gitConflictIn } from '@memfleet/model/store';
import type { SlimRecord } from '../record.ts';
import { type Cast, type CastOptions, castOf, whyClientIsTooOld } from './cast.ts';
import { describeBriefs } from './describe.ts';
import { hookCannotRunFor } from './hook.ts';
import { localObstacleIn } from './local-state.ts';
import type { Subagent } from './subagents.ts';
import { type Brief, briefsFor, takeBriefAway, writeBriefs } from './write.ts';

interface BriefsPlan extends Plan {
  briefs: Brief[];
  cast: Cast;
}

/** Writes the briefs that are due, renews the existing ones, and removes those of subagents that cannot keep theirs. */
export function planBriefs(fleet: Fleet, record: SlimRecord, options: CastOptions): BriefsPlan {
  const wanted = castOf(fleet, record, options);
  const first = planFor(
    fleet,
    record,
    passOver(wanted, (subagent) => whyClientIsTooOld(fleet, subagent)),
  );
  const after = withFiles(fleet, first.draft.files);
  const losses = new Map(first.briefs.map((brief) => [brief.subagent, lossIn(fleet, after, brief)]));
  const cast = passOver(first.cast, (subagent) => losses.get(subagent));
  const { draft, briefs } = cast.briefed.length < first.briefs.length ? planFor(fleet, record, cast) : first;
  // An existing brief stays despite a loss, since the cause may be on this machine only and the team still needs the
  // brief.
  for (const subagent of cast.briefed)
    if (losses.get(subagent))
      draft.warn(`With its brief, ${subagent.name} falls short here: ${losses.get(subagent)}.`);
  describeBriefs(draft, fleet, briefs, cast);
  return { ...draft.finish(), briefs, cast };
}

/** Passes over each subagent for which `whyNot` has a reason. A subagent that already has a brief keeps it. */
function passOver(cast: Cast, whyNot: (subagent: Subagent) => string | undefined): Cast {
  const out = cast.briefed.flatMap((subagent) => {
    const why = subagent.isBriefed ? undefined : whyNot(subagent);
    return why ? { subagent, why } : [];
  });
  const briefed = cast.briefed.filter((subagent) => !out.some((one) => one.subagent === subagent));
  return { ...cast, briefed, passedOver: [...cast.passedOver, ...out] };
}

export function planFor(fleet: Fleet, record: SlimRecord, cast: Cast) {
  const obstacle = localObstacleIn(fleet);
  if (obstacle) throw obstacle;
  assertNoConflict(cast.briefed);
  const draft = new Draft(fleet.files, fleet.root);
  const losing = cast.passedOver.flatMap(({ subagent }) => (subagent.isBriefed ? subagent : []));
  for (const brief of briefsFor(fleet, losing, record)) takeBriefAway(draft, brief);
  const briefs = briefsFor(fleet, cast.briefed, record);
  writeBriefs(draft, fleet, briefs);
  return { draft, briefs, cast };
}

function assertNoConflict(subagents: Subagent[]): void {
  const files = new Set(subagents.flatMap(({ sources }) => sources.files));
  const file = [...files].find(({ document }) => gitConflictIn(document?.text ?? '') !== undefined);
  if (!file) return;
  throw new MemfleetError('this file is in a merge conflict, which must not be copied into briefs', {
    code: 'unsafe-change',
    file: file.path,
    nextStep:
      'Settle the conflict in this file first. Those in briefs need no work: memfleet writes them anew.',
  });
}

/** Why a brief is unsafe, if it is. The subagent must still get every line that its brief does not list as left out. */
function lossIn(before: Fleet, after: Fleet, { subagent, cells }: Brief): string | undefined {
  const { name, agents, sources } = subagent;
  const leftOut = [...cells].flatMap(([section, { gets }]) => (gets ? [] : section.text));
  const toldToRead = (agent: Agent) =>
    hookCannotRunFor(after, agent, name)
      ? contextOf(before, agent)
          .loadedInstructions.filter(
            ({ realPath }) => !sources.files.some((file) => file.realPath === realPath),
          )
          .map(({ document }) => document?.visible ?? '')
      : [];
  for (const agent of agents) {
    if (!contextOf(after, agent).definitions.find((one) => one.name === name)?.omitClaudeMd)
      return 'Claude Code would not read its definition with a brief in it';
    const line = firstLoss(before, after, {
      agent,
      subagent: name,
      spared: [...leftOut, ...toldToRead(agent)],
    });
    if (line !== undefined) return `it would lose "${excerpt(line)}"`;
  }
  return undefined;
}

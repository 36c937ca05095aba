import { excerpt, groupBy, listOf, plural, sumOf, unique } from '@memfleet/base/files';
import { leftOutOfClones } from '@memfleet/base/git';
import { actionOf, type Draft } from '@memfleet/history/plan';
import { holdsHardRule, type Section } from '@memfleet/instructions';
import {
  autoMemoryBlocks,
  contextOf,
  DEFAULT_SUBAGENT,
  type Fleet,
  showPath,
  withFiles,
} from '@memfleet/model';
import { shortHash } from '@memfleet/model/hook-script';
import { type Cast, NOT_NAMED, UNSPAWNED } from './cast.ts';
import { hookTextFor } from './hook.ts';
import { listedHashes } from './list.ts';
import type { Subagent } from './subagents.ts';
import type { Brief } from './write.ts';

/** Past this, the lines that briefs add are worth a second thought. */
const MANY_LINES = 2_000;

const namesOf = (some: { subagent: Subagent }[]) =>
  listOf(unique(some.map(({ subagent }) => subagent.name)), 4);

export function describeBriefs(draft: Draft, fleet: Fleet, briefs: Brief[], cast: Cast): void {
  const firstBriefs = briefs.filter(({ subagent }) => !subagent.isBriefed);
  if (firstBriefs.length > 0)
    draft.say(
      `Give ${namesOf(firstBriefs)} a brief: the sections that each may need, copied to the end of its definition.`,
    );
  if (firstBriefs.some(({ subagent }) => !subagent.definition))
    draft.say(
      `Define ${DEFAULT_SUBAGENT}. This replaces the built-in one, and its prompt, with a short prompt that you can edit.`,
    );
  if (firstBriefs.length > 0)
    draft.say('Add personal instructions and later edits at each spawn, through a SubagentStart hook.');
  describeRenewals(draft, fleet, briefs, cast);

  for (const [why, own] of groupBy(
    cast.passedOver.filter(({ subagent }) => !subagent.isBriefed),
    (one) => one.why,
  )) {
    const cure = why === UNSPAWNED || why === NOT_NAMED ? ' --all briefs every subagent.' : '';
    draft.note(`No brief for ${namesOf(own)}: ${why}.${cure}`);
  }
  const lines = sumOf(firstBriefs, ({ text }) => text.split('\n').length);
  if (firstBriefs.length > 1 && lines > MANY_LINES)
    draft.note(
      `These briefs add about ${plural(Math.round(lines / 100) * 100, 'line')} to your repo. For fewer, name the subagents that you spawn most with --only.`,
    );
  const untracked = unique(
    [...cast.briefed, ...cast.passedOver.map(({ subagent }) => subagent)].flatMap(
      ({ sources }) => sources.untracked,
    ),
  );
  if (untracked.length > 0)
    draft.note(
      `git does not track ${listOf(untracked.map((path) => showPath(fleet, path)))}, which may be private and so is in no brief. If it is for everyone, \`git add\` it and run slim again.`,
    );
  const losingMemoryIndex = firstBriefs.filter(({ subagent }) =>
    subagent.agents.some((agent) => autoMemoryBlocks(contextOf(fleet, agent))[0]?.loaded),
  );
  if (losingMemoryIndex.length > 0)
    draft.warn(
      `The main thread's memory index no longer reaches ${namesOf(losingMemoryIndex)}. A subagent's own memory still does.`,
    );
  warnOfChoices(draft, fleet, briefs, ({ state }) => state.kind !== 'current');

  const after = withFiles(fleet, draft.files);
  const withoutHook = firstBriefs.filter(({ subagent: { agents, name } }) =>
    agents.some((agent) => !hookTextFor(after, agent, name)),
  );
  if (withoutHook.length > 0)
    draft.warn(
      `The hook does not run here, so the briefs of ${namesOf(withoutHook)} tell them to read personal instructions themselves.`,
    );
  warnIfIgnored(draft, fleet);
}

export function describeRenewals(draft: Draft, fleet: Fleet, briefs: Brief[], cast: Cast): void {
  const renewed = briefs.filter(({ subagent, state }) => subagent.isBriefed && state.kind !== 'current');
  if (renewed.length > 0)
    draft.say(`Renew the ${renewed.length > 1 ? 'briefs' : 'brief'} of ${namesOf(renewed)}.`);
  const inheriting = briefs.filter(
    ({ subagent: { isBriefed, definition } }) => isBriefed && !definition?.omitClaudeMd,
  );
  if (inheriting.length > 0)
    draft.say(`Set omitClaudeMd again for ${namesOf(inheriting)}. To take a brief away, set it to false.`);
  for (const { subagent, state } of renewed.filter((brief) => brief.state.handWritten.length > 0))
    draft.warn(
      `The brief in ${showPath(fleet, subagent.path)} has text that no instruction file has: "${excerpt(state.handWritten.flatMap(({ newLines }) => newLines).join(' '))}". It moves above the brief, where it is yours to edit.`,
    );
  for (const [why, own] of groupBy(
    cast.passedOver.filter(({ subagent }) => subagent.isBriefed),
    (one) => one.why,
  ))
    draft.say(`Let ${namesOf(own)} inherit the instructions again, with no brief: ${why}.`);
  const { changes, summary } = draft.finish();
  if (changes.length > 0 && summary.length === 0)
    draft.say('Bring the hook that completes briefs up to date.');
}

/** Warns of sections that are new, reworded or just taken. The user was warned of the rest when they made the choice. */
export function warnOfChoices(
  draft: Draft,
  fleet: Fleet,
  briefs: Brief[],
  warnsOfAll = (_: Brief) => false,
): void {
  const isNews = (brief: Brief, { text }: Section, gets: boolean) =>
    warnsOfAll(brief) ||
    !listedHashes(fleet).has(shortHash(text)) ||
    (!gets && brief.subagent.text.includes(text));
  const cells = briefs.flatMap((brief) =>
    [...brief.cells].flatMap(([section, cell]) =>
      cell.choice && isNews(brief, section, cell.gets) ? { subagent: brief.subagent, section, ...cell } : [],
    ),
  );
  const chosenOut = cells.filter(({ choice }) => choice?.gets === false);
  const idsOf = (some: typeof cells) => unique(some.map(({ section }) => section.id));
  const rules = idsOf(chosenOut.filter(({ gets, section }) => !gets && holdsHardRule(section)));
  if (rules.length > 0)
    draft.warn(
      `Your choices take ${plural(rules.length, 'section')} that may hold a hard rule from some subagents: ${listOf(rules, 3)}.`,
    );
  for (const [gets, own] of groupBy(
    chosenOut.filter(({ isCited }) => isCited),
    (cell) => cell.gets,
  ))
    draft.warn(
      gets
        ? `${listOf(idsOf(own), 3)} still goes to ${namesOf(own)}, whose definition cites it. To overrule that, use --to "<section>=-<subagent>".`
        : `The definition of ${namesOf(own)} cites ${listOf(idsOf(own), 3)}, which you have taken from it.`,
    );
}

/** If git ignores all of the written files, other clones have no briefs, and need no hook. */
function warnIfIgnored(draft: Draft, fleet: Fleet): void {
  const written = draft
    .finish()
    .changes.flatMap((change) => (actionOf(change) === 'remove' ? [] : change.path));
  const ignored = [...leftOutOfClones(fleet, written)].map((path) => showPath(fleet, path));
  if (ignored.length > 0 && ignored.length < written.length)
    draft.warn(
      `git ignores ${listOf(ignored)}, so other clones would have briefs without their hook. Commit these too, through \`git add --force\`.`,
    );
}

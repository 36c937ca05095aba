import { join } from 'node:path';
import { groupBy, lineEndingOf, portablePath, unique, withLineEnding } from '@memfleet/base/files';
import { pastLinesOf } from '@memfleet/base/git';
import type { Draft } from '@memfleet/history/plan';
import { type Section, withField, withoutField } from '@memfleet/instructions';
import { type Fleet, readFrontmatterFile } from '@memfleet/model';
import { findBrief, hashOfOwn, withBrief, withoutBrief } from '@memfleet/model/hook-script';
import type { SlimRecord } from '../record.ts';
import { type Cell, selectorFor } from '../select/select.ts';
import { GENERAL_PURPOSE } from './general-purpose.ts';
import { installBriefHook } from './hook.ts';
import { listedHashes, listText } from './list.ts';
import { type BriefState, type Known, stateOf } from './state.ts';
import type { Subagent } from './subagents.ts';
import { briefText } from './text.ts';

export interface Brief {
  subagent: Subagent;
  cells: Map<Section, Cell>;
  text: string;
  /** The state of the brief that the definition has today. */
  state: BriefState;
}

/** A brief as it stands in a file, which need not be a definition that any agent loads. */
export interface StoredBrief extends Pick<Brief, 'state'> {
  subagent: Pick<Subagent, 'path' | 'text'>;
}

const OMIT = 'omitClaudeMd';

export const knownIn = (fleet: Fleet): Known => ({
  hashes: listedHashes(fleet),
  pastTextOf: (names: string[]) =>
    pastLinesOf(
      fleet,
      names.map((name) => join(fleet.root, name)),
    ).join('\n'),
});

export function briefsFor(fleet: Fleet, subagents: Subagent[], record: SlimRecord): Brief[] {
  const select = selectorFor(fleet, record);
  const known = knownIn(fleet);
  return subagents.map((subagent) => {
    const cells = select(subagent);
    const text = briefText(
      subagent.sources,
      new Set([...cells.keys()].filter((one) => cells.get(one)?.gets)),
    );
    return { subagent, cells, text, state: stateOf(subagent, text, known) };
  });
}

/** What somebody wrote into a brief may be the only copy of a rule, so it joins the definition's own text. */
function withHandWrittenAbove({ subagent: { text }, state: { handWritten } }: StoredBrief): string {
  const at = findBrief(text)?.start;
  if (at === undefined || handWritten.length === 0) return text;
  return (
    text.slice(0, at) +
    withLineEnding(`${handWritten.map((one) => one.text).join('\n\n')}\n\n`, lineEndingOf(text)) +
    text.slice(at)
  );
}

export function definitionWith(brief: Brief): string {
  const isCurrent = brief.state.kind === 'current';
  const text = isCurrent ? brief.subagent.text : withBrief(withHandWrittenAbove(brief), brief.text);
  return brief.subagent.definition?.omitClaudeMd ? text : withField(text, OMIT, 'true');
}

/** Lets the subagent inherit the instructions again. An `omitClaudeMd: false` was written by the user, so it stays. */
export function takeBriefAway(draft: Draft, brief: StoredBrief): void {
  const { path } = brief.subagent;
  const own = withoutBrief(withHandWrittenAbove(brief));
  const text =
    String(readFrontmatterFile(draft.files, path)?.fields[OMIT]) === 'true' ? withoutField(own, OMIT) : own;
  if (withLineEnding(text, '\n') === GENERAL_PURPOSE) draft.remove(path);
  else draft.write(path, text);
}

/** Makes these the repo's briefs, with the hook that completes them. */
export function writeBriefs(draft: Draft, fleet: Fleet, briefs: Brief[]): void {
  for (const brief of briefs) draft.write(brief.subagent.path, definitionWith(brief));
  const cells = briefs.flatMap(({ subagent, cells: own }) =>
    [...own].map(([section, cell]) => ({ section, name: subagent.name, ...cell })),
  );
  const sections = [...groupBy(cells, ({ section }) => section)].map(([section, own]) => {
    const spared = own.filter(({ gets }) => !gets);
    return {
      section,
      spared: unique(spared.map(({ name }) => name)),
      sparedByChoice: unique(spared.filter(({ choice }) => choice).map(({ name }) => name)),
    };
  });
  const subagents = briefs.map(({ subagent }) => subagent);
  const list = listText(
    briefs.map((brief) => [
      portablePath(fleet.root, brief.subagent.path),
      ...([...brief.cells.values()].some(({ gets, choice }) => !gets && !choice)
        ? [hashOfOwn(definitionWith(brief))]
        : []),
    ]),
    unique(subagents.map(({ name }) => name)),
    sections,
  );
  installBriefHook(draft, fleet, subagents, list);
}

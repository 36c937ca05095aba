import { memoize } from '@memfleet/files';
import { contextOf, type Fleet } from '@memfleet/model';
import { type Kind, kindOf } from './kinds.ts';
import { linkedAnchorsIn } from './linked-anchors.ts';
import { readRecord } from './record.ts';
import type { SlimRecord } from './record-types.ts';
import { scopesIn } from './scope.ts';
import { type Divided, divide, type Grain, type Section } from './sections.ts';
import { type FixedFile, type InstructionSource, sourcesOf } from './sources.ts';

/** A fleet's instructions as sections, before anything is decided. */
export interface Survey {
  fleet: Fleet;
  record: SlimRecord;
  sources: Map<InstructionSource, Divided>;
  sections: Section[];
  fixed: FixedFile[];
  linkedAnchors(): Set<string>;
  /** `glob` is set for the kind `scoped`. */
  classify(section: Section): { kind: Kind; glob?: string };
}

export const linesOf = (text: string): string[] =>
  text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);

export function surveyOf(fleet: Fleet, grain: Grain, isWanted = (_: InstructionSource) => true): Survey {
  const record = readRecord(fleet);
  const found = sourcesOf(fleet, record);
  const inherited = new Set(
    fleet.selected
      .flatMap((agent) => contextOf(fleet, agent).loadedInstructions)
      .flatMap(({ document }) => linesOf(document?.visible ?? '').map(withoutTargets)),
  );
  const isInherited = (text: string) => linesOf(text).every((line) => inherited.has(withoutTargets(line)));
  const sources = new Map(
    found.sources.filter(isWanted).map((source) => [source, divide(source, grain, isInherited)]),
  );
  const scopeOf = scopesIn(fleet);
  return {
    fleet,
    record,
    sources,
    sections: [...sources.values()].flatMap(({ sections }) => sections),
    fixed: found.fixed,
    linkedAnchors: memoize<void, Set<string>>(() => linkedAnchorsIn(fleet, found.sources)),
    classify: memoize((section: Section) => {
      const kind = kindOf(section);
      const isGuidance = kind === 'background' || kind === 'conventions';
      const glob = isGuidance ? scopeOf(section, sources.get(section.source)?.title?.text ?? '') : undefined;
      return glob ? { kind: 'scoped', glob } : { kind };
    }),
  };
}

/** The part of a survey that concerns those who load these files. */
export function narrowed(survey: Survey, loaded: Set<string>): Survey {
  const sources = new Map(
    [...survey.sources].filter(([{ path, home, placed }]) => loaded.has(placed ? home : path)),
  );
  return { ...survey, sources, sections: [...sources.values()].flatMap(({ sections }) => sections) };
}

/** A line less its links' targets, which change when it moves to another directory. */
export const withoutTargets = (line: string): string =>
  line.replace(/\]\([^)]*\)|\]:.*|\b(?:href|src)=\S+/g, ']');

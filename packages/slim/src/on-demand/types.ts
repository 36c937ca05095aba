import type { Section } from '@memfleet/instructions';

export type MovePlace = 'demand' | `paths:${string}`;

export interface MoveOptions {
  /** Undefined without --on-demand: then only the owner's choices are carried out, and no free fix. */
  budget: number | undefined;
  /** The owner's choice for a section. 'stay' also brings back one that has moved. The caller resolves names, and a heading's subsections. */
  chosen(section: Section): MovePlace | 'stay' | undefined;
  /** That choice was made in this run. An earlier one that cannot be carried out gets a warning, and stops nothing. */
  isJustChosen(section: Section): boolean;
  /** Why a section must not move unless the owner says so. */
  whyNeeded(section: Section): string | undefined;
  /** The words after "Read it when", by the pointer's file from the root. */
  wordings?: Map<string, string>;
}

/** Where a section is once the plan has been applied. */
export interface Move {
  section: Section;
  place: MovePlace | 'keep';
  /** From the root. */
  goesTo: string;
  reason: string;
}

/** A section, and those of its subsections that go with it. */
export type Group = [Section, ...Section[]];

/** Sections that can leave together. */
export interface Candidate {
  sections: Group;
  place: MovePlace;
  reason: string;
  isChosen: boolean;
  /** Set if they are a whole document, which stays as it is while this import becomes a pointer. */
  site?: ImportSite;
}

export interface ImportSite {
  home: string;
  start: number;
  end: number;
}

export const globOf = (place: MovePlace): string | undefined => /^paths:(.*)/s.exec(place)?.[1];

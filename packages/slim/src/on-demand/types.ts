import type { Section } from '@memfleet/instructions';
import type { MovePlace } from '../places.ts';

export interface MoveOptions {
  /** Undefined without --on-demand. Then only the user's choices are carried out, and no scope key is renamed. */
  budget: number | undefined;
  /** The user's choice for a section. 'stay' also brings back a section that has moved. */
  chosen(section: Section): MovePlace | 'stay' | undefined;
  /** A choice that cannot be carried out is an error if it was made in this run, and otherwise a warning. */
  isJustChosen(section: Section): boolean;
  /** Why a section must not move unless the user chooses it. */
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
  /** Set if the sections are a whole imported document. Then only this import changes, into a pointer. */
  site?: ImportSite;
}

export interface ImportSite {
  hostFile: string;
  start: number;
  end: number;
}

export const globOf = (place: MovePlace): string | undefined => /^paths:(.*)/s.exec(place)?.[1];

import { join } from 'node:path';
import type { Fleet } from '@memfleet/model';
import { Draft, type Plan } from '@memfleet/plan';
import { deliver } from './deliver.ts';
import { layoutsFor } from './layout.ts';
import { outcomesOf, type PlacedSection } from './outcome.ts';
import { readRecord } from './record.ts';
import { Rewrite } from './rewrite.ts';
import { surveyOf } from './survey.ts';

/** Each section of the selected agents' instructions where it is today, with what slim takes it for. */
export const sectionsOf = (fleet: Fleet): PlacedSection[] => outcomesOf(surveyOf(fleet), new Map());

/** Makes the copies of shared documents again, and lists today's files in the hooks. It moves no section. */
export function planUpkeep(fleet: Fleet): Plan {
  const draft = new Draft(fleet.files, fleet.root);
  const { files, via = 'hook' } = readRecord(fleet);
  if (files.some(({ copied }) => copied)) {
    const survey = surveyOf(fleet, ({ isShared, placed }) => isShared && placed !== undefined);
    new Rewrite(draft, survey, layoutsFor(survey, via)(new Map())).run();
  }
  deliver(draft, fleet, files, []);
  return draft.finish();
}

/** The files that slim's pointers name, each with the file that points to it. */
export const placedFilesOf = (fleet: Fleet): { path: string; home: string }[] =>
  readRecord(fleet).files.map(({ path, home }) => ({
    path: join(fleet.root, path),
    home: join(fleet.root, home),
  }));

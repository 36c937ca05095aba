import { isInside } from '@memfleet/base/files';
import type { Change, Note } from '@memfleet/history/plan';
import type { MigratePlan } from '@memfleet/migrate';
import { type Fleet, showPath } from '@memfleet/model';
import type { Comparison } from '@memfleet/report';
import { comparisonView } from '@memfleet/views/comparison';
import { forgottenView } from '@memfleet/views/forgotten';
import { briefsView, leftOutList, unusedView } from '@memfleet/views/places';
import { diffView, everyFileView, notesView, summaryView } from '@memfleet/views/plan';
import { bold, type Line, sections } from '@memfleet/views/text';
import { leftAloneView } from './roster.ts';

export interface Review {
  changes: number;
  summary: Line[];
  files: Line[];
  diff: Line[];
}

export function reviewOf(fleet: Fleet, plan: MigratePlan, comparison: Comparison[]): Review {
  const show = (path: string) => showPath(fleet, path);
  const isInRepo = ({ path }: Change) => Number(isInside(fleet.root, path));
  const repoFirst = { ...plan, changes: plan.changes.toSorted((a, b) => isInRepo(b) - isInRepo(a)) };
  const hasChanges = plan.changes.length > 0;
  const notesOf = (level: Note['level']) =>
    notesView(
      plan.notes.filter((note) => note.level === level),
      plan.notes.length,
    );
  const overview = hasChanges ? comparisonView(comparison) : [bold('Nothing to change.')];
  const summary = sections([
    leftAloneView(fleet),
    notesOf('warning'),
    // The table of briefs can fill the screen, and would hide that the plan replaces general-purpose.
    ...(hasChanges && plan.briefs.length > 0
      ? [summaryView(plan), briefsView(plan.briefs, false), leftOutList(plan.sections), overview]
      : [overview, summaryView(plan)]),
    hasChanges ? unusedView(plan.unused) : [],
    forgottenView(plan.forgotten, false),
    notesOf('info'),
  ]);
  return {
    changes: plan.changes.length,
    summary,
    files: everyFileView(repoFirst, show),
    diff: hasChanges ? diffView(repoFirst, show) : [],
  };
}

import { basename } from 'node:path';
import type { Fleet } from '@memfleet/model';
import type { Report, Usage } from '@memfleet/report';
import { sectionsOf } from '@memfleet/slim';
import { actionsWith, adviceChapter } from './advice.ts';
import type { PageData } from './data.ts';
import { givenChapter } from './given.ts';
import { moneyChapter } from './money.ts';
import { Names } from './names.ts';
import { receiptChapter } from './receipt.ts';
import { sectionsChapter } from './sections.ts';
import { threadsOf } from './threads.ts';
import { warningsOf } from './warnings.ts';

interface PageOptions {
  /** Puts in all names, and the text itself. */
  withText?: boolean;
  /** What a command needs after it to act on this project, if running it there is not enough. */
  fleetArgs?: string;
}

export function pageDataOf(
  fleet: Fleet,
  report: Report,
  usage: Usage,
  { withText = false, fleetArgs = '' }: PageOptions,
): PageData {
  const names = new Names(fleet, report, usage, withText);
  const threads = threadsOf(fleet, report, names);
  const sections = sectionsOf(fleet);
  const { bill, since } = usage;
  const actionOf = actionsWith(names, fleetArgs);
  return {
    project: basename(fleet.root),
    about: `A memfleet report, for Claude Code ${report.clientVersion}. A figure with ~ is an estimate, and ? is unknown.`,
    holdsText: withText,
    warnings: warningsOf(fleet, report, usage, names),
    chapters: [
      moneyChapter(fleet, bill, since, names),
      adviceChapter({ fleet, report, bill, threads, sections, names, actionOf }),
      receiptChapter(fleet, bill?.receipt ?? null, names, actionOf),
      givenChapter(report, threads, names),
      ...sectionsChapter(fleet, sections, names),
    ],
  };
}

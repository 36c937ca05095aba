// What `slim` would do, for advice. Kept out of upkeep.ts, so that lint's bundle does not hold the whole planner.
import { MemfleetError, memoizeWeakly } from '@memfleet/base/files';
import { bodyOf, holdsHardRule, sectionsAbove } from '@memfleet/instructions';
import type { Fleet } from '@memfleet/model';
import type { BriefOutcome } from './briefs/outcome.ts';
import { committedSectionsOf } from './choices.ts';
import { sectionsNamed } from './names.ts';
import { readRecord } from './record.ts';
import { planSteps } from './slim.ts';
import type { SlimOptions } from './types.ts';
import { wouldBrief } from './upkeep.ts';

/** The briefs that `slim` would write. None if it would refuse: `slim` itself reports why. */
function briefsAfter(fleet: Fleet, options: SlimOptions = {}): BriefOutcome[] {
  try {
    return planSteps(fleet, options).briefs;
  } catch (error) {
    if (error instanceof MemfleetError) return [];
    throw error;
  }
}

/** The first briefs that `slim` would write. */
export const firstBriefsOf = memoizeWeakly((fleet: Fleet): BriefOutcome[] =>
  wouldBrief(fleet) ? briefsAfter(fleet).filter(({ isNew }) => isNew) : [],
);

/**
 * For each heading, its section's id and the briefs that would lose its text if only the main thread got it. Undefined
 * if no brief can hold the section, it has a hard rule, or the user has already chosen its place.
 */
export function sparingsOf(
  fleet: Fleet,
  headings: { path: string; heading: string }[],
): ({ id: string; briefs: BriefOutcome[] } | undefined)[] {
  const committed = headings.length > 0 ? committedSectionsOf(fleet) : [];
  const placed = new Set(Object.keys(readRecord(fleet).to).flatMap((name) => sectionsNamed(committed, name)));
  const found = headings.map(({ path, heading }) => {
    const [top, twin] = committed.filter(
      (one) => one.path === fleet.files.realPath(path) && one.depth <= 2 && one.heading.trim() === heading,
    );
    const all = top && !twin ? sectionsNamed(committed, top.id) : [];
    const namesNoOtherSection = all.every(
      (one) => one === top || (one.depth > 2 && top && sectionsAbove(one).includes(top)),
    );
    return top &&
      all.length > 0 &&
      namesNoOtherSection &&
      !all.some((one) => holdsHardRule(one) || placed.has(one))
      ? { id: top.id, ids: all.filter(bodyOf).map(({ id }) => id) }
      : undefined;
  });
  const to = Object.fromEntries(found.flatMap((one) => (one ? [[one.id, 'main']] : [])));
  const briefs = found.some(Boolean) ? briefsAfter(fleet, { to }) : [];
  return found.map(
    (one) =>
      one && {
        id: one.id,
        briefs: briefs.filter(({ spared }) => one.ids.every((id) => spared.includes(id))),
      },
  );
}

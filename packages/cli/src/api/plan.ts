import { diffLines as rawDiffLines } from '@memfleet/history/plan';
import { masked, toOneLine } from '@memfleet/views/outlet';

export {
  type ApplyOptions,
  applyPlan,
  applyUndo,
  type HistoryEntry,
  planUndo,
  readHistory,
  type UndoPlan,
} from '@memfleet/history';
export { type Change, type Note, Overlay, type Plan } from '@memfleet/history/plan';

/** A unified diff, as lines. Credentials are masked, and a line break in a path is escaped. */
export const diffLines: typeof rawDiffLines = (changes, showPath) => {
  const text = masked(rawDiffLines(changes, (path) => toOneLine(showPath(path))).join('\n'));
  return text ? text.split('\n') : [];
};

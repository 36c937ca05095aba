import { join } from 'node:path';
import { excerpt, formatNumber, groupBy, listOf, plural, readText } from '@memfleet/base/files';
import {
  autoMemoryBlocks,
  type Block,
  definitionBlocks,
  type Fleet,
  type FleetStore,
  fullFrom,
  readIndex,
} from '@memfleet/model';
import { INDEX_CAP, INDEX_NAME, INDEX_REMINDER } from '@memfleet/model/claude-code';
import { type Index, shareOfCap } from '@memfleet/model/store';
import { budgetsOf } from '../budgets.ts';
import type { Problem, Rule } from '../rule.ts';
import { storesInUse, TIDY } from '../shared/stores.ts';

const FOLD = `Fold old and unread entries into linked files with ${TIDY}.`;

const entries = (count: number) =>
  Array.from({ length: count }, (_, index) => `- Fact ${index + 1}\n`).join('');

export const memoryCap: Rule = {
  id: 'memory-cap',
  summary: 'A memory index is past 200 lines or 25,000 chars, or near it.',
  explanation:
    'The client cuts the end of the index, where the newest entries are, and tells only the model. An error past the cap, and a warning from `nearCap`. From 160 lines or 20,000 chars it is info, since the client then tells the model to drop entries. So it is for a shared or main-only index of that size, which hooks print.',

  check(contexts, fleet) {
    const uses = contexts.flatMap((context) =>
      [
        ...autoMemoryBlocks(context),
        ...context.definitions.flatMap((definition) => definitionBlocks(context, definition)),
      ]
        .filter(({ index, loaded }) => index && loaded)
        .map((block) => ({ block, agent: context.agent })),
    );
    const loaded = [...groupBy(uses, ({ block }) => block.path).values()].flatMap((group) => {
      const { path, index, channel } = (group[0] as { block: Block }).block;
      const isCommon = group.length > 1 && channel === 'auto-memory';
      const problem = problemWith(fleet, path, index as Index, isCommon);
      return problem ? [{ ...problem, file: path, agents: group.map(({ agent }) => agent) }] : [];
    });
    return [...loaded, ...storesInUse(contexts).flatMap((store) => printedProblem(fleet, store) ?? [])];
  },

  examples: () => ({
    bad: { '$MEMORY/MEMORY.md': entries(201) },
    good: { '$MEMORY/MEMORY.md': entries(150) },
  }),
};

/** For an index that hooks print. The client's cap does not apply to it, and `hook-cap` reports any cut. */
function printedProblem(fleet: Fleet, { dir, via, agents }: FleetStore): Problem | undefined {
  const index = via === 'hook' ? readIndex(fleet, dir) : undefined;
  if (!index || shareOfCap(index) < fullFrom(fleet)) return undefined;
  const message = `The index has ${sizeOf(index)}, and hooks print it in every session.`;
  return {
    agents,
    severity: 'info',
    file: join(dir, INDEX_NAME),
    message,
    fix: FOLD,
    size: index.countedChars,
  };
}

const sizeOf = ({ lines, countedChars }: Index) =>
  `${plural(lines, 'line')} and ${formatNumber(countedChars)} chars`;

function problemWith(
  fleet: Fleet,
  path: string,
  index: Index,
  isCommon: boolean,
): Omit<Problem, 'agents' | 'file'> | undefined {
  const size = sizeOf(index);
  const cap = `${INDEX_CAP.lines} lines or ${formatNumber(INDEX_CAP.chars)} chars`;
  const lost = index.text
    .slice(index.loaded.length)
    .split('\n')
    .filter((line) => line.trim());
  const fix = isCommon ? 'Several agents fill it. Give each its own with `memfleet split`.' : FOLD;
  if (lost.length === 0) {
    const share = shareOfCap(index);
    if (share < fullFrom(fleet)) return undefined;
    const reminder =
      share >= INDEX_REMINDER.from ? ' After each save, the client now tells the model to drop entries.' : '';
    return {
      severity: share >= budgetsOf(fleet).nearCap ? 'warning' : 'info',
      message: `The index has ${size}. Past ${cap}, its newest entries will stop loading.${reminder}`,
      fix,
      size: index.countedChars,
    };
  }
  const titles = lost.map(
    (line) => `"${excerpt(/\[([^[\]]+)\]\(/.exec(line)?.[1] ?? line.replace(/^\W+ /, ''), 50)}"`,
  );
  return {
    severity: 'error',
    line: lineOfFirstLoss(readText(fleet.files, path) ?? '', index),
    message: `The index has ${size}, and is cut at ${cap}. ${plural(lost.length, 'line does', 'lines do')} not load: ${listOf(titles, 4)}.`,
    fix,
    size: index.countedChars,
  };
}

/** The file also has frontmatter and comments, so its lines are matched up with those that the client counts. */
function lineOfFirstLoss(fileText: string, { text, loaded }: Index): number {
  const counted = text.split('\n');
  let remaining = Math.min(loaded.split('\n').length, counted.length - 1);
  while (counted[remaining]?.trim() === '') remaining++;
  const wanted = counted
    .slice(0, remaining + 1)
    .map((line) => line.trim())
    .filter(Boolean);
  let matched = 0;
  const at = fileText
    .split('\n')
    .findIndex((line) => line.trim() === wanted[matched] && ++matched === wanted.length);
  return (at === -1 ? remaining : at) + 1;
}

import { JOBS } from './jobs.ts';
import { hooks } from './lazy-runtime.ts';
import type { Group, pack } from './runtime/pack.mjs';
import { FORMAT, type Script } from './script.ts';

type Read = (path: string) => string | undefined;

/** What each of a group's hooks prints when this script runs them. By default that is one written today. */
export function outputOf(
  group: Group,
  read: Read,
  { format, jobs }: Pick<Script, 'format' | 'jobs'> = { format: FORMAT, jobs: [...JOBS] },
): ReturnType<typeof pack> {
  if (format < 4) return withEarlierSigns(() => outputOfFormat2(group, read));
  const { outputWith, coreOutput, rulesOutput } = hooks();
  return outputWith(group, read, {
    core: jobs.includes('core') ? coreOutput : undefined,
    rules: jobs.includes('rules') ? rulesOutput : undefined,
  });
}

/** Format 3 prints the same. */
function outputOfFormat2(group: Group, read: Read) {
  const { coreOutput, piecesOf, rulesWithLeadIns } = hooks();
  return coreOutput(group, read, {
    piecesIn: group.subagents ? (label, text) => rulesWithLeadIns(piecesOf(label, text)) : piecesOf,
  });
}

/** An earlier script knows fewer rules, and the model must not claim that the others arrive. */
function withEarlierSigns<Result>(work: () => Result): Result {
  const { ruleSigns } = hooks();
  const { headings, wordings } = ruleSigns;
  Object.assign(ruleSigns, { headings: headings.slice(0, 1), wordings: wordings.slice(0, 2) });
  try {
    return work();
  } finally {
    Object.assign(ruleSigns, { headings, wordings });
  }
}

import { JOBS } from './jobs.ts';
import { coreOutput } from './runtime/core/core-output.mjs';
import { ruleSigns } from './runtime/hard-rules.mjs';
import { outputWith } from './runtime/output.mjs';
import type { Group, pack } from './runtime/pack.mjs';
import { piecesOf } from './runtime/pieces.mjs';
import { rulesWithLeadIns } from './runtime/rule-pieces.mjs';
import { rulesOutput } from './runtime/rules-only.mjs';
import { FORMAT, type Script } from './script.ts';

type Read = (path: string) => string | undefined;

/** What each of a group's hooks prints when this script runs them. By default that is one written today. */
export function outputOf(
  group: Group,
  read: Read,
  { format, jobs }: Pick<Script, 'format' | 'jobs'> = { format: FORMAT, jobs: [...JOBS] },
): ReturnType<typeof pack> {
  if (format < 4) return withEarlierSigns(() => outputOfFormat2(group, read));
  return outputWith(group, read, {
    core: jobs.includes('core') ? coreOutput : undefined,
    rules: jobs.includes('rules') ? rulesOutput : undefined,
  });
}

/** Format 3 prints the same. */
const outputOfFormat2 = (group: Group, read: Read) =>
  coreOutput(group, read, {
    piecesIn: group.subagents ? (label, text) => rulesWithLeadIns(piecesOf(label, text)) : piecesOf,
  });

/** An earlier script knows fewer rules, and the model must not claim that the others arrive. */
function withEarlierSigns<Result>(work: () => Result): Result {
  const { headings, wordings } = ruleSigns;
  Object.assign(ruleSigns, { headings: headings.slice(0, 1), wordings: wordings.slice(0, 2) });
  try {
    return work();
  } finally {
    Object.assign(ruleSigns, { headings, wordings });
  }
}

import { join } from 'node:path';
import { MemfleetError } from '@memfleet/base/files';
import type { Plan } from '@memfleet/history/plan';
import { Draft, Overlay } from '@memfleet/history/plan';
import {
  contextOf,
  contextsOf,
  type Fleet,
  showPath,
  storeOf,
  usesItsStore,
  withFiles,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { renewBriefsIn } from '@memfleet/slim';
import type { Baseline } from './baseline.ts';
import { coveredBy } from './baseline.ts';
import type { Finding } from './finding.ts';
import { bySeverity, findingOf, mergedByCause } from './finding.ts';
import { policyOf } from './policy.ts';
import type { Problem } from './rule.ts';
import { briefStale } from './rules/brief-stale.ts';
import { RULES } from './rules/index.ts';
import { uncheckedIn } from './unchecked.ts';

export interface LintOptions {
  /** Findings in the baseline are left out, unless they have grown. */
  baseline?: Baseline;
}

export interface LintResult {
  findings: Finding[];
  /** What could not be checked here, in sentences. */
  unchecked: string[];
  /** How many findings the baseline covers. */
  baselined: number;
}

interface Found {
  finding: Finding;
  problem: Problem;
}

/** Checks a fleet. It runs none of the fleet's code. */
export async function lint(fleet: Fleet, options: LintOptions = {}): Promise<LintResult> {
  const { open, baselined } = await examine(fleet, options);
  const findings = open.map(({ finding }) => finding).sort(bySeverity);
  return { findings, unchecked: uncheckedIn(fleet), baselined };
}

/** The fixes that keep the meaning, as one plan. */
export async function planFixes(fleet: Fleet, options: LintOptions = {}): Promise<Plan> {
  const draft = new Draft(fleet.files, fleet.root);
  const tried = new Set<string>();
  // One fix can uncover the need for another: a client that now reads a file may cut it at its cap.
  for (let now = fleet; ; now = withFiles(fleet, new Overlay(fleet.files, draft.finish().changes))) {
    const { open } = await examine(now, options);
    const untried = open.filter(({ finding }) => !tried.has(finding.fingerprint));
    for (const { finding } of untried) tried.add(finding.fingerprint);
    const fixed = untried.filter((one) => addFix(draft, fleet, one));
    if (fixed.length === 0) break;
  }
  if (policyOf(fleet).isOn(briefStale)) renewBriefsIn(draft, fleet);
  describeStoreChanges(draft, fleet);
  return draft.finish();
}

/** Adds a finding's fix whole or not at all, and says which. */
function addFix(draft: Draft, { root }: Fleet, { finding, problem }: Found): boolean {
  const own = new Draft(draft.files, root);
  const what = `${finding.rule} in ${finding.file}`;
  try {
    problem.autofix?.(own);
  } catch (error) {
    if (!(error instanceof MemfleetError)) throw error;
    draft.warn(`${what} is left as it is: ${error.file ?? 'it'} ${error.message}.`);
    return false;
  }
  const plan = own.finish();
  if (plan.changes.length > 0) draft.include({ ...plan, summary: [`Fix ${what}.`] });
  return plan.changes.length > 0;
}

/** Warns if a fix to an agent's settings moves it off the store that it has been using. */
function describeStoreChanges(draft: Draft, fleet: Fleet): void {
  const fixed = withFiles(fleet, draft.files);
  for (const agent of fleet.agents) {
    const [was, now] = [fleet, fixed].map((one) =>
      usesItsStore(contextOf(one, agent)) ? storeOf(one, agent) : undefined,
    );
    if (was && was !== now && fleet.files.stat(join(was, INDEX_NAME))?.size)
      draft.warn(
        `${agent.name}'s settings then apply, so it no longer gets ${showPath(fleet, was)}. To bring along what it saved there, run \`memfleet split\`.`,
        { drops: [was], gives: now ? [now] : [] },
      );
  }
}

async function examine(fleet: Fleet, { baseline }: LintOptions) {
  const contexts = contextsOf(fleet);
  const policy = policyOf(fleet);
  const all: Found[] = [];
  for (const rule of RULES.filter(policy.isOn)) {
    const problems = (await rule.check(contexts, fleet)).flatMap(
      (problem) => policy.applyTo(rule, problem) ?? [],
    );
    for (const problem of mergedByCause(problems))
      all.push({ problem, finding: findingOf(fleet, rule.id, problem) });
  }
  const known = coveredBy(
    baseline,
    all.map(({ finding }) => finding),
  );
  const open = all.filter(({ finding }) => !known.has(finding));
  return { open, baselined: all.length - open.length };
}

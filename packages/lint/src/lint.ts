import { groupBy, isInside, portablePath, unique } from '@memfleet/files';
import { contextOf, type Fleet } from '@memfleet/model';
import type { Problem, Rule, Severity } from './rule.ts';
import { RULES } from './rules/index.ts';

export interface Finding {
  rule: string;
  severity: Severity;
  agents: string[];
  /** From the root of the fleet, or absolute if it is outside. */
  file: string;
  line: number;
  message: string;
  fix: string;
}

export interface LintResult {
  findings: Finding[];
}

const RANK: Severity[] = ['error', 'warning', 'info'];
const bySeverity = (a: { severity: Severity }, b: { severity: Severity }) =>
  RANK.indexOf(a.severity) - RANK.indexOf(b.severity);

/** Checks a fleet. It runs none of the fleet's code. */
export async function lint(fleet: Fleet): Promise<LintResult> {
  const contexts = fleet.selected.map((agent) => contextOf(fleet, agent));
  const findings = RULES.flatMap((rule) => merged(fleet, rule, rule.check(contexts, fleet)));
  return { findings: findings.sort(bySeverity) };
}

/** One cause is one finding, however many agents it touches. */
function merged({ root }: Fleet, rule: Rule, problems: Problem[]): Finding[] {
  return [...groupBy(problems, ({ file, subject }) => `${file}\0${subject}`).values()].map((group) => {
    const [worst] = group.toSorted((a, b) => bySeverity(a, b) || (b.size ?? 0) - (a.size ?? 0));
    const { severity, file, line = 1, message, fix } = worst as Problem;
    const agents = unique(group.flatMap((problem) => problem.agents.map(({ name }) => name)));
    return {
      rule: rule.id,
      severity,
      agents,
      file: isInside(root, file) ? portablePath(root, file) : file,
      line,
      message,
      fix,
    };
  });
}

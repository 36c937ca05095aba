import { fingerprint, groupBy, isInside, portablePath, unique } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import { showPath } from '@memfleet/model';
import type { Problem, Severity } from './rule.ts';

export interface Finding {
  rule: string;
  severity: Severity;
  agents: string[];
  /** From the root of the fleet, or absolute if it is outside. */
  file: string;
  line: number;
  /** What the model really receives. */
  message: string;
  fix: string;
  /** `lint --fix` can mend it. */
  fixable: boolean;
  /** Stays the same when lines move, and in another clone. */
  fingerprint: string;
  /** How bad it is, where that is a number. */
  size?: number;
}

const RANK: Severity[] = ['error', 'warning', 'info'];

/** The worst first. */
export const bySeverity = (a: { severity: Severity }, b: { severity: Severity }): number =>
  RANK.indexOf(a.severity) - RANK.indexOf(b.severity);

/** Merges the problems that several agents have with one cause. The worst of them supplies the message. */
export function mergedByCause(problems: Problem[]): Problem[] {
  return [...groupBy(problems, ({ file, subject }) => `${file}\0${subject}`).values()].map((group) => ({
    ...(group.toSorted((a, b) => bySeverity(a, b) || (b.size ?? 0) - (a.size ?? 0))[0] as Problem),
    agents: unique(group.flatMap(({ agents }) => agents)),
  }));
}

export function findingOf(fleet: Fleet, rule: string, problem: Problem): Finding {
  const { severity, agents, file, line = 1, subject, message, fix, autofix, size } = problem;
  return {
    rule,
    severity,
    agents: agents.map(({ name }) => name),
    file: isInside(fleet.root, file) ? portablePath(fleet.root, file) : file,
    line,
    message,
    fix,
    fixable: autofix !== undefined,
    // Computed on demand: text output does not need it, and loading the hash function takes a twentieth of a small
    // lint's time.
    get fingerprint() {
      return fingerprint([rule, showPath(fleet, file), subject].join('\0'));
    },
    size,
  };
}

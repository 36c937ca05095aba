export { type Finding, type LintResult, lint } from './lint.ts';
export type { Severity } from './rule.ts';

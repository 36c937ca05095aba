export { type Baseline, baselineText, parseBaseline } from './baseline.ts';
export { explain } from './explain.ts';
export type { Finding } from './finding.ts';
export { type InitOptions, planInit, WORKFLOW_FILE } from './init.ts';
export { type LintOptions, type LintResult, lint, planFixes } from './lint.ts';
export { toGithubAnnotations } from './reporters/github.ts';
export { toSarif } from './reporters/sarif.ts';
export type { Severity } from './rule.ts';
export { RULES } from './rules/index.ts';

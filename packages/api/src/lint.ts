export { type Finding, type LintResult, lint, type Severity } from '@memfleet/lint';

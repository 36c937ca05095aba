import { lint as check } from '@memfleet/lint';
import { withMaskedResult } from '@memfleet/views/outlet';

export {
  type Baseline,
  baselineText,
  type Finding,
  type InitOptions,
  type LintOptions,
  type LintResult,
  parseBaseline,
  planFixes,
  planInit,
  type Severity,
  toGithubAnnotations,
  toSarif,
} from '@memfleet/lint';

/** Checks a fleet. It runs none of the fleet's code, and credentials in the result are masked. */
export const lint = withMaskedResult(check);

import { showContext as contextShown, report as reportOn, reportUsage as usageOf } from '@memfleet/report';
import { withMaskedResult } from '@memfleet/views/outlet';

export {
  type AgentReport,
  type AgentUsage,
  type Bill,
  type BlockCost,
  type BlockReport,
  type Comparison,
  compareFleets,
  type Fit,
  type Report,
  type ReportOptions,
  type ShownBlock,
  type Usage,
  type UsageOptions,
} from '@memfleet/report';

/** What every selected agent and its subagents are given. No hook is run, and credentials are masked. */
export const report = withMaskedResult(reportOn);

/** The text that an agent's main thread is given or, with a type, one of its subagents. Credentials are masked. */
export const showContext = withMaskedResult(contextShown);

/** What the selected agents' sessions really cost, from their transcripts. Credentials are masked. */
export const reportUsage = withMaskedResult(usageOf);

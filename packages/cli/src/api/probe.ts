import { probeAgent as probe } from '@memfleet/report/probe';
import { withMaskedResult } from '@memfleet/views/outlet';

export type { AgentProbe, Check, ProbeOptions, Unaccounted } from '@memfleet/report/probe';

/** Starts the real client as this agent, and compares what it sends with the model. Credentials are masked. */
export const probeAgent = withMaskedResult(probe);

export { type AgentProbe, type Check, type ProbeOptions, probeAgent } from '@memfleet/probe';

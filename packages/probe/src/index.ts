export type { Check } from './check.ts';
export { recorderVariables, startClient } from './client/process.ts';
export { type Reply, startRecorder, type ToolCall } from './client/recorder.ts';
export type { ApiRequest } from './client/request.ts';
export { recordSession } from './client/session.ts';
export { type AgentProbe, hooksAtRisk, probeAgent, serversAtRisk } from './probe.ts';
export { type ProbeOptions, recordAgent } from './record.ts';
export type { Unaccounted } from './unaccounted.ts';

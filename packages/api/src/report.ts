export {
  type AgentReport,
  type BlockReport,
  type Comparison,
  compareFleets,
  type Report,
  type ReportOptions,
  report,
  type ShownBlock,
  showContext,
} from '@memfleet/report';

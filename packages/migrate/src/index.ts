export { type AddOptions, planAddAgent } from './agents/add.ts';
export { planRenameAgent } from './agents/rename.ts';
export { planRetireAgent, type RetireOptions, type RetirePlan } from './agents/retire.ts';
export { type MigrateOptions, type MigratePlan, planMigrate } from './migrate.ts';
export { type PortOptions, type PortPlan, planPort } from './port/port.ts';
export { planRoster } from './roster.ts';
export { afterPlan, runStep, STEP_NAMES, type StepName, type StepResult } from './steps.ts';

export { type MigrateOptions, type MigratePlan, planMigrate } from './migrate.ts';
export { type PortOptions, type PortPlan, planPort } from './port/port.ts';
export { planRoster } from './roster.ts';
export { afterPlan, runStep, STEP_NAMES, type StepName, type StepResult } from './steps.ts';

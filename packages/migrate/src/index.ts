export { type MigrateOptions, type MigratePlan, planMigrate } from './migrate.ts';
export { type PortOptions, type PortPlan, planPort } from './port/port.ts';
export { planRoster } from './roster.ts';

export { type MigrateOptions, type MigratePlan, planMigrate } from '@memfleet/migrate';

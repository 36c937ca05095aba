export { type MigrateOptions, type MigratePlan, planMigrate } from './migrate.ts';

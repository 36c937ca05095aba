export {
  type MigrateOptions,
  type MigratePlan,
  type PortOptions,
  type PortPlan,
  planEject,
  planMigrate,
  planPort,
} from '@memfleet/migrate';

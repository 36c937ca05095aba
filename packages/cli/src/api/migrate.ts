export {
  type MigrateOptions,
  type MigratePlan,
  type PortOptions,
  type PortPlan,
  planMigrate,
  planPort,
} from '@memfleet/migrate';
export { planEject } from '../eject/eject.ts';

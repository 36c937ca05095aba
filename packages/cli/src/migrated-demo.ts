import type { Fleet } from '@memfleet/model';
import { applyPlan } from '@memfleet/undo';

export async function migrateDemo(fleet: Fleet): Promise<void> {
  const { planMigrate } = await import('@memfleet/migrate');
  await applyPlan(planMigrate(fleet), { stateDir: fleet.environment.stateDir, command: 'migrate' });
}

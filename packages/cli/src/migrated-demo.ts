import { rmSync } from 'node:fs';
import { applyPlan } from '@memfleet/history';
import { type Fleet, loadFleet } from '@memfleet/model';

export async function migrateDemo(fleet: Fleet): Promise<void> {
  const { planMigrate } = await import('@memfleet/migrate');
  await applyPlan(planMigrate(fleet), { stateDir: fleet.environment.stateDir, command: 'migrate' });
}

/** A migrated demo that has a sync history, in which the memories about deploys were later deleted. */
export async function syncDemo(fleet: Fleet): Promise<void> {
  await migrateDemo(fleet);
  const [{ syncNow }, { listMemories }] = await Promise.all([
    import('@memfleet/sync'),
    import('@memfleet/memory'),
  ]);
  await syncNow(fleet);
  const { memories } = listMemories(loadFleet({ dir: fleet.root, environment: fleet.environment }));
  for (const { id, path } of memories) if (id.startsWith('deploy-')) rmSync(path);
  await syncNow(fleet);
}

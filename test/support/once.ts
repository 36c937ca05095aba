import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

/** Makes something once for all workers, which share the run's temp dir. The first to ask makes it, and the rest wait. */
export async function oncePerRun(name: string, make: () => Promise<string>): Promise<string> {
  const dir = join(tmpdir(), `once-${name}`);
  const [draft, outcome] = [join(dir, 'draft'), join(dir, 'outcome')];
  // This gives the path only to the caller that made the directory.
  if (mkdirSync(dir, { recursive: true })) {
    const made = await make().then(
      (value) => ({ value }),
      (error) => ({ failure: String(error) }),
    );
    writeFileSync(draft, JSON.stringify(made));
    renameSync(draft, outcome);
  }
  while (!existsSync(outcome)) await setTimeout(100);
  const { value, failure } = JSON.parse(readFileSync(outcome, 'utf8'));
  if (failure) throw new Error(failure);
  return value;
}

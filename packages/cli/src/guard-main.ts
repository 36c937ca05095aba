// The plugin's hook. It runs before each save, so it is a small file of its own, and loads the rest only when it must.
import { readFileSync, writeFileSync } from 'node:fs';
import { diskView } from '@memfleet/base/files';
import { environmentOf } from '@memfleet/model';
import { type FileKind, guard, RENEW, renewAfterWrite } from './guard/index.ts';

async function main(): Promise<void> {
  const [job, input] = [process.argv[2], JSON.parse(readFileSync(0, 'utf8'))];
  const context = {
    files: diskView(),
    environment: environmentOf(),
    loadChecks: async () => (await import('#guard-checks')).fleetChecks,
  };
  const answer = await (job === RENEW
    ? renewAfterWrite(input, context)
    : guard(job as FileKind, input, context));
  const hookEventName = job === RENEW ? 'PostToolUse' : 'PreToolUse';
  if (answer) writeFileSync(1, JSON.stringify({ hookSpecificOutput: { hookEventName, ...answer } }));
}

// A guard that fails lets the write through.
main().catch(() => {});

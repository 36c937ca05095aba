import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './bundle/paths.ts';
import { breachesOf } from './layers/layers.ts';

const SCOPE = '@memfleet/';

// Biome checks that a package imports only what its manifest lists, so the manifests are enough here.
function usedBy(name: string): string[] {
  const { dependencies = {} } = JSON.parse(
    readFileSync(join(ROOT, 'packages', name, 'package.json'), 'utf8'),
  );
  return Object.keys(dependencies).flatMap((used) =>
    used.startsWith(SCOPE) ? used.slice(SCOPE.length) : [],
  );
}

const breaches = readdirSync(join(ROOT, 'packages'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .flatMap(({ name }) => breachesOf(name, usedBy(name)));
for (const breach of breaches) console.error(`${breach} See tools/layers/layers.ts.`);
if (breaches.length > 0) process.exitCode = 1;

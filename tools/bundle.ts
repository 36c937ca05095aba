import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { configJsonSchema } from '@memfleet/model';
import { build } from 'esbuild';
import { writeDeclarations } from './bundle/declarations.ts';
import { licenceNotices } from './bundle/licences.ts';
import { DIST, ROOT } from './bundle/paths.ts';

function entriesIn(dir: string, prefix = '') {
  return readdirSync(join(ROOT, dir)).map((name) => ({
    in: join(ROOT, dir, name),
    out: prefix + parse(name).name,
  }));
}

rmSync(DIST, { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: [
    ...entriesIn('packages/cli/src/bin'),
    ...entriesIn('packages/api/src', 'api-'),
    { in: join(ROOT, 'packages/wizard/src/engine/worker.ts'), out: 'wizard-worker' },
  ],
  outdir: DIST,
  bundle: true,
  splitting: true,
  // Parsing the bundle is a third of a small lint. Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // jsonc-parser's `main` is a UMD build that cannot be bundled.
  mainFields: ['module', 'main'],
  // cosmiconfig wants this only for config written in TypeScript, which memfleet never loads.
  external: ['typescript'],
  // Ink loads React's developer tools only when DEV is set.
  define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' },
  alias: { 'react-devtools-core': join(ROOT, 'tools/bundle/nothing.ts') },
  // Bundled CommonJS still calls `require` for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module';\nconst require = __createRequire(import.meta.url);",
  },
  metafile: true,
  logLevel: 'warning',
});

cpSync(join(ROOT, 'packages/hooks/src/runtime'), join(DIST, 'runtime'), {
  recursive: true,
  filter: (path) => !path.endsWith('.ts'),
});
writeFileSync(join(DIST, 'config.schema.json'), `${JSON.stringify(configJsonSchema(), null, 2)}\n`);
writeFileSync(join(DIST, 'THIRD-PARTY-LICENSES.txt'), licenceNotices(Object.keys(metafile.inputs)));
writeDeclarations();

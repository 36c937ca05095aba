import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { configJsonSchema } from '@memfleet/model';
import { type BuildOptions, build } from 'esbuild';
import { writeDeclarations } from './bundle/declarations.ts';
import { lazyLibraries, requiredBuiltins } from './bundle/lazy.ts';
import { licenceNotices } from './bundle/licences.ts';
import { DIST, ROOT } from './bundle/paths.ts';

function entriesIn(dir: string, prefix = '') {
  return readdirSync(join(ROOT, dir)).map((name) => ({
    in: join(ROOT, dir, name),
    out: prefix + parse(name).name,
  }));
}

rmSync(DIST, { recursive: true, force: true });
const shared: BuildOptions = {
  absWorkingDir: ROOT,
  bundle: true,
  platform: 'node',
  target: 'node20',
  // jsonc-parser's `main` is a UMD build that cannot be bundled.
  mainFields: ['module', 'main'],
  // cosmiconfig wants this only for config written in TypeScript, which memfleet never loads.
  external: ['typescript'],
  logLevel: 'warning',
};
const lazyInputs: string[] = [];
const { metafile } = await build({
  ...shared,
  entryPoints: [
    ...entriesIn('packages/cli/src/bin'),
    ...entriesIn('packages/api/src', 'api-'),
    { in: join(ROOT, 'packages/wizard/src/engine/worker.ts'), out: 'wizard-worker' },
  ],
  outdir: DIST,
  splitting: true,
  format: 'esm',
  // Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  // Ink loads React's developer tools only when DEV is set.
  define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' },
  alias: { 'react-devtools-core': join(ROOT, 'tools/bundle/nothing.ts') },
  // Bundled CommonJS still calls `require` for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module';\nconst require = __createRequire(import.meta.url), __requireHere = require;",
  },
  plugins: [lazyLibraries(shared, lazyInputs), requiredBuiltins],
  metafile: true,
});

cpSync(join(ROOT, 'packages/hooks/src/runtime'), join(DIST, 'runtime'), {
  recursive: true,
  filter: (path) => !path.endsWith('.ts'),
});
writeFileSync(join(DIST, 'config.schema.json'), `${JSON.stringify(configJsonSchema(), null, 2)}\n`);
writeFileSync(
  join(DIST, 'THIRD-PARTY-LICENSES.txt'),
  licenceNotices([...Object.keys(metafile.inputs), ...lazyInputs]),
);
writeDeclarations();

import { readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, parse } from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import { DIST, ROOT } from './paths.ts';

const resolveFrom = (inner: string, path: string) =>
  createRequire(join(ROOT, 'packages', inner, 'package.json')).resolve(path);

/** The bundles that other bundles load, by the names that the source has for them. */
const IMPORTS = {
  '#main': './main.mjs',
  '#lint-main': './lint-main.cjs',
  '#guard-checks': './guard-checks.mjs',
  '#recall-launch': './recall-launch.mjs',
};

/** No plugins: the bundle runs the code that the tests ran. */
const FOR_NODE = {
  absWorkingDir: ROOT,
  outdir: DIST,
  bundle: true,
  platform: 'node',
  target: 'node20',
  // Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  // The same library as modules. Its `main` is a UMD build, whose own requires no bundler can follow.
  alias: { 'jsonc-parser': resolveFrom('history', 'jsonc-parser/lib/esm/main.js') },
  // What libraries load on demand for things that memfleet never asks: cosmiconfig for config in TypeScript,
  // and Ink for debugging.
  external: ['typescript', 'react-devtools-core', ...Object.keys(IMPORTS)],
  logLevel: 'warning',
  metafile: true,
} satisfies BuildOptions;

const entry = (file: string, out: string) => ({ in: join(ROOT, 'packages', file), out });
const entriesIn = (dir: string, prefix = '') =>
  readdirSync(join(ROOT, 'packages', dir)).map((name) => entry(join(dir, name), prefix + parse(name).name));

const MODULES: BuildOptions = {
  entryPoints: [
    entry('cli/src/main.ts', 'main'),
    ...entriesIn('cli/src/api', 'api-'),
    entry('cli/src/guard-checks.ts', 'guard-checks'),
    entry('cli/src/recall-launch.ts', 'recall-launch'),
    entry('wizard/src/engine/worker.ts', 'wizard-worker'),
  ],
  format: 'esm',
  outExtension: { '.js': '.mjs' },
  splitting: true,
  // The user's own NODE_ENV and DEV must not switch React and Ink to their debugging modes.
  define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' },
  // Bundled CommonJS still calls `require`.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module';\nconst require = __createRequire(import.meta.url);",
  },
};

/** Each runs so often that it is one file, which loads faster. */
const QUICK_STARTERS: BuildOptions = {
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  entryPoints: [
    entry('cli/src/lint-main.ts', 'lint-main'),
    entry('cli/src/guard-main.ts', 'guard'),
    entry('cli/src/recall-main.ts', 'recall'),
  ],
  // A module is strict and knows its own URL.
  define: { 'import.meta.url': '__moduleUrl' },
  banner: { js: "'use strict';\nconst __moduleUrl = require('node:url').pathToFileURL(__filename).href;" },
};

const BINS: BuildOptions = { ...QUICK_STARTERS, outExtension: {}, entryPoints: entriesIn('cli/src/bin') };

/** Before 20.19, Node can require only CommonJS. */
const LAZY_LIBRARIES: BuildOptions = {
  format: 'cjs',
  entryPoints: ['base/src/lazy', 'model/src/hook-script'].flatMap((dir) =>
    entriesIn(`${dir}/libraries`, 'libraries/'),
  ),
  minifyIdentifiers: true,
};

/** It goes into each HTML report, so it keeps the notices of its libraries. */
const PAGE_SCRIPT: BuildOptions = {
  absWorkingDir: ROOT,
  entryPoints: [
    entry('views/src/page/browser/main.tsx', 'page-script'),
    entry('views/src/page/browser/style.css', 'page'),
  ],
  outdir: DIST,
  outExtension: { '.js': '.txt' },
  bundle: true,
  minify: true,
  target: 'es2022',
  banner: {
    js: '/* Has Preact (MIT) and d3-hierarchy (ISC). See THIRD-PARTY-LICENSES.txt in memfleet. */',
  },
  logLevel: 'warning',
};

/** Writes the package's JavaScript, and gives the source files that went into it. */
export async function bundleCode(): Promise<string[]> {
  const results = await Promise.all([
    ...[MODULES, QUICK_STARTERS, BINS, LAZY_LIBRARIES].map((part) => build({ ...part, ...FOR_NODE })),
    build({ ...PAGE_SCRIPT, metafile: true }),
  ]);
  writeFileSync(join(DIST, 'package.json'), `${JSON.stringify({ type: 'commonjs', imports: IMPORTS })}\n`);
  return results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}

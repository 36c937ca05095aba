import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { lazyLibraries, requiredBuiltins } from './lazy.ts';
import { DIST, ROOT } from './paths.ts';

const FOR_NODE: BuildOptions = {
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

const AS_MODULES: BuildOptions = {
  outdir: DIST,
  format: 'esm',
  // Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  // Ink loads React's developer tools only when DEV is set.
  define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' },
  alias: { 'react-devtools-core': join(ROOT, 'tools/bundle/nothing.ts') },
  // Bundled CommonJS still calls `require`.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module';\nconst require = __createRequire(import.meta.url), __requireHere = require;",
  },
};

const entry = (file: string, out: string) => ({ in: join(ROOT, 'packages', file), out });
const entriesIn = (dir: string, prefix = '') =>
  readdirSync(join(ROOT, 'packages', dir)).map((name) => entry(join(dir, name), prefix + parse(name).name));

const leaveOut = (filter: RegExp, path?: string): Plugin => ({
  name: 'leave-out',
  setup: ({ onResolve }) => onResolve({ filter }, (found) => ({ path: path ?? found.path, external: true })),
});

/** Writes the package's JavaScript, and gives the source files that went into it. */
export async function bundleCode(): Promise<string[]> {
  const inputs: string[] = [];
  const lazy = lazyLibraries(FOR_NODE, inputs);
  const bundle = async (entryPoints: BuildOptions['entryPoints'], plugin: Plugin, splitting: boolean) => {
    const { metafile } = await build({
      ...FOR_NODE,
      ...AS_MODULES,
      entryPoints,
      splitting,
      plugins: [plugin, lazy, requiredBuiltins],
      metafile: true,
    });
    inputs.push(...Object.keys(metafile.inputs));
  };
  await bundle(
    [
      ...entriesIn('cli/src/bin'),
      ...entriesIn('api/src', 'api-'),
      entry('wizard/src/engine/worker.ts', 'wizard-worker'),
    ],
    leaveOut(/\/lint-main\.ts$/, './lint-main.js'),
    true,
  );
  await bundle(
    [entry('cli/src/lint-main.ts', 'lint-main')],
    leaveOut(/^\.\/commands\/(?:migrate|split|pointers|distill|port|report|probe|init|undo)\.ts$/),
    false,
  );
  return inputs;
}

import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { DIST, ROOT } from './paths.ts';

/**
 * Libraries that many runs never call, and the files that wrap such libraries. Compiling them was a fifth of a small
 * lint. Each must export only functions, and share no class or state with the rest.
 */
const LAZY =
  /^(?:unbash|picomatch|ignore|jsonc-parser|diff|node-diff3)$|\/(?:remark|yaml|config-loader|scan)\.ts$/;

/** Its reader of .p12 files, which is larger than all its rules, and its profiler, which slows down with each scan. */
const withoutUnusedSecretlint: Plugin = {
  name: 'without-unused-secretlint',
  setup({ onResolve }) {
    const nothing = { path: join(ROOT, 'tools/bundle/nothing.ts') };
    onResolve({ filter: /^@secretlint\/profiler$/ }, () => nothing);
    onResolve({ filter: /^\.\/index-/ }, ({ importer, kind }) =>
      kind === 'dynamic-import' && importer.includes('secretlint') ? nothing : undefined,
    );
  },
};

/** Puts each of those in a file of its own, which is required at the first call. `inputs` gets their sources. */
export function lazyLibraries(shared: BuildOptions, inputs: string[]): Plugin {
  return {
    name: 'lazy-libraries',
    setup({ onResolve, onLoad, resolve }) {
      onResolve({ filter: LAZY }, async ({ path, pluginData, importer, resolveDir, kind }) => {
        if (pluginData || importer.includes('node_modules')) return undefined;
        const found = await resolve(path, { resolveDir, kind, pluginData: true });
        return {
          path: found.path,
          namespace: 'lazy',
          pluginData: `lib-${basename(path).replace('.', '-')}.cjs`,
          sideEffects: false,
        };
      });

      onLoad({ filter: /./, namespace: 'lazy' }, async ({ path, pluginData: file }) => {
        const { metafile } = await build({
          ...shared,
          entryPoints: [path],
          outfile: join(DIST, file),
          format: 'cjs',
          minify: true,
          plugins: [withoutUnusedSecretlint],
          metafile: true,
        });
        inputs.push(...Object.keys(metafile.inputs));
        const library = createRequire(import.meta.url)(join(DIST, file));
        const isOneFunction = typeof library === 'function';
        const call = (name: string) => `(...args) => load()${isOneFunction ? '' : `.${name}`}(...args)`;
        const names = isOneFunction
          ? ['default']
          : Object.keys(library).filter((name) => typeof library[name] === 'function');
        const exported = names.map((name) =>
          name === 'default' ? `export default ${call(name)};` : `export const ${name} = ${call(name)};`,
        );
        return {
          contents: `let library;\nconst load = () => (library ??= __requireHere('./${file}'));\n${exported.join('\n')}`,
        };
      });
    },
  };
}

/** Importing one of Node's own modules runs all its lazy getters, which requiring it does not. */
export const requiredBuiltins: Plugin = {
  name: 'required-builtins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'builtin', sideEffects: false } : undefined,
    );
    onLoad({ filter: /./, namespace: 'builtin' }, async ({ path }) => {
      // Each export is a constant that is dropped if unused. CommonJS would cost a getter call at each use.
      // `node:crypto` is slow to load, so it waits for the first hash.
      const names = Object.keys(await import(path)).filter((name) => name !== 'default');
      const exported = names.map((name) =>
        name === 'createHash'
          ? `export const ${name} = (algorithm) => member('${name}')(algorithm);`
          : `export const ${name} = /* @__PURE__ */ member('${name}');`,
      );
      const whole = `/* @__PURE__ */ __requireHere('${path}')`;
      return {
        contents: [`const member = (name) => ${whole}[name];`, `export default ${whole};`, ...exported].join(
          '\n',
        ),
      };
    });
  },
};

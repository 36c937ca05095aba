// Lint runs on every commit, and most runs need none of these. `import()` would make their callers async.
// The build bundles each file of ./libraries on its own, at the same path from the code that loads it.
import { createRequire } from 'node:module';

/** `from` is the URL of the module that the path is relative to. */
export function lazily<Library>(path: string, from = import.meta.url): () => Library {
  let library: Library | undefined;
  return () => (library ??= createRequire(from)(path));
}

export const cosmiconfig = lazily<typeof import('./libraries/cosmiconfig.js')>('./libraries/cosmiconfig.js');
export const jsonc = lazily<typeof import('./libraries/jsonc.js')>('./libraries/jsonc.js');
export const jsYaml = lazily<typeof import('./libraries/js-yaml.js')>('./libraries/js-yaml.js');
export const nodeCrypto = lazily<typeof import('node:crypto')>('node:crypto');
export const picomatch = lazily<typeof import('./libraries/picomatch.js')>('./libraries/picomatch.js');
export const remark = lazily<typeof import('./libraries/remark.js')>('./libraries/remark.js');
export const secretlint = lazily<typeof import('./libraries/secretlint.js')>('./libraries/secretlint.js');
export const stopword = lazily<typeof import('./libraries/stopword.js')>('./libraries/stopword.js');
export const stringWidth = lazily<typeof import('./libraries/string-width.js')>(
  './libraries/string-width.js',
);
export const toml = lazily<typeof import('./libraries/toml.js')>('./libraries/toml.js');
export const unbash = lazily<typeof import('./libraries/unbash.js')>('./libraries/unbash.js');

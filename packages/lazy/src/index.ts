// Lint runs on every commit, and most runs need none of these. `import()` would make their callers async.
// The build bundles each file of ./libraries on its own, at the same path from the code that loads it.
import { createRequire } from 'node:module';

const load = createRequire(import.meta.url);

function lazily<Library>(path: string): () => Library {
  let library: Library | undefined;
  return () => (library ??= load(path));
}

export const cosmiconfig = lazily<typeof import('cosmiconfig')>('./libraries/cosmiconfig.cjs');
export const jsYaml = lazily<typeof import('js-yaml')>('./libraries/js-yaml.cjs');
export const nodeCrypto = lazily<typeof import('node:crypto')>('node:crypto');
export const remark = lazily<typeof import('./libraries/remark.cjs')>('./libraries/remark.cjs');
export const secretlint = lazily<typeof import('./libraries/secretlint.cjs')>('./libraries/secretlint.cjs');
export const unbash = lazily<typeof import('unbash')>('./libraries/unbash.cjs');

import { availableParallelism } from 'node:os';
import { configDefaults, defineConfig } from 'vitest/config';

const UNIT = ['packages/*/src/**/*.test.{ts,tsx}', 'tools/**/*.test.ts'];
/** Screens driven key by key, and long runs on random input. */
const SLOW_UNIT = [
  'packages/wizard/src/{app,steps/**/*}.test.ts',
  'tools/{fuzz,weeks}/**',
  'packages/slim/src/random.test.ts',
  'packages/markdown/src/segments.test.ts',
];

// `--mode fast` runs only tests that need no build, no client and no other program.
export default defineConfig(({ mode }) => ({
  test: {
    include: mode === 'fast' ? UNIT : [...UNIT, 'test/**/*.test.ts'],
    exclude: [...configDefaults.exclude, ...(mode === 'fast' ? SLOW_UNIT : [])],
    globalSetup: 'test/support/scratch-environment.ts',
    isolate: false,
    // The default spares a core, which on two cores halves the speed.
    maxWorkers: availableParallelism(),
    maxConcurrency: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));

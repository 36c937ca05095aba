import { availableParallelism } from 'node:os';
import { configDefaults, defineConfig } from 'vitest/config';

const UNIT = ['packages/*/src/**/*.test.{ts,tsx}', 'tools/**/*.test.ts'];
/** Screens driven key by key, long runs on random or large input, and tests that start the hook many times. */
const SLOW_UNIT = [
  'packages/wizard/src/{app,steps/**/*}.test.ts',
  'tools/{fuzz,weeks}/**',
  'packages/distill/src/{current-core,distill}.test.ts',
  'packages/model/src/hook-script/runtime/pack.test.ts',
  'packages/base/src/markdown/{outline,segments}.test.ts',
  'packages/cli/src/eject/eject.test.ts',
  'packages/slim/src/{random,slim}.test.ts',
  'packages/split/src/{conservation,suggest/rank}.test.ts',
  'packages/history/src/intake.test.ts',
  'packages/memory/src/tidy/random.test.ts',
];

/**
 * Installs of the packed build, a kill or a full disk at every write, long runs on random or very large input, and
 * those that start a browser, servers, or the client hundreds of times.
 */
const FOR_RELEASE = [
  'test/install/**/*.test.ts',
  'test/{input/limits,safety/every-write,sync/faults,sync/machines}.test.ts',
  'test/{e2e/main-jobs,conformance/random-fleets,conformance/statements}.test.ts',
  'test/{page/browser,sync/servers}.test.ts',
  'packages/memory/src/tidy/random.test.ts',
  'tools/{fuzz,secrets}/**/*.test.ts',
  'tools/weeks/{mended*,known}.test.ts',
];

const SUITES: Record<string, { include: string[]; exclude: string[] }> = {
  test: { include: [...UNIT, 'test/**/*.test.ts'], exclude: FOR_RELEASE },
  // These need no build, no client and no other program.
  fast: { include: UNIT, exclude: SLOW_UNIT },
  release: { include: FOR_RELEASE, exclude: [] },
  all: { include: [...UNIT, 'test/**/*.test.ts'], exclude: [] },
};

export default defineConfig(({ mode }) => ({
  test: {
    include: SUITES[mode]?.include,
    exclude: [...configDefaults.exclude, ...(SUITES[mode]?.exclude ?? [])],
    globalSetup: 'test/support/scratch-environment.ts',
    isolate: false,
    // The default spares a core, which on two cores halves the speed.
    maxWorkers: availableParallelism(),
    maxConcurrency: 2,
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
}));

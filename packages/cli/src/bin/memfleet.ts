#!/usr/bin/env node
import { createRequire } from 'node:module';

const args = process.argv.slice(2);
if (args[0] === 'lint') {
  const lint: typeof import('../lint-main.ts') = createRequire(import.meta.url)('#lint-main');
  await lint.asSubcommand(args);
} else await (await import('../main.ts')).main(args);

#!/usr/bin/env node
import { createRequire } from 'node:module';

const lint: typeof import('../lint-main.ts') = createRequire(import.meta.url)('#lint-main');
await lint.asOwnBin(process.argv.slice(2));

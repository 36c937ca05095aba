#!/usr/bin/env node
import { quickLintFor } from '../quick-lint.ts';

const args = process.argv.slice(2);
const lint = quickLintFor(args);
if (lint) await lint.asOwnBin(args);
else await (await import('../main.ts')).main(args, 'lint');

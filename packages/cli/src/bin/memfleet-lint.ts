#!/usr/bin/env node
import { main } from '../lint-main.ts';

await main(process.argv.slice(2), 'lint');

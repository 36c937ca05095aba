#!/usr/bin/env node
const args = process.argv.slice(2);
const { main } = await (args[0] === 'lint' ? import('../lint-main.ts') : import('../main.ts'));
await main(args);

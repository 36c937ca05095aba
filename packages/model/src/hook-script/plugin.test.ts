import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { PLUGIN_VERSION } from './plugin.ts';

it.each(['package.json', 'plugin/.claude-plugin/plugin.json'])('has the version of %s', (file) => {
  expect(JSON.parse(readFileSync(new URL(`../../../../${file}`, import.meta.url), 'utf8')).version).toBe(
    PLUGIN_VERSION,
  );
});

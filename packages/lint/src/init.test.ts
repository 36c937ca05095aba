import { decode } from '@memfleet/base/files';
import { fleetOf } from '@memfleet/model/testing';
import { expect, it } from 'vitest';
import { planInit } from './init.ts';

it.each([
  ['github:you/memfleet#abc', '--allow-git=all '],
  ['you/memfleet', '--allow-git=all '],
  ['git+https://example.com/memfleet#abc', '--allow-git=all '],
  ['git@example.com:you/memfleet.git', '--allow-git=all '],
  ['https://github.com/you/memfleet', '--allow-git=all '],
  ['https://example.com/memfleet.tgz', '--allow-remote=all '],
  ['vendor/memfleet.tgz', ''],
  ['@you/memfleet@1.0.0', ''],
  ['memfleet@1.0.0', ''],
])('lets npm 12 install %s', (spec, flag) => {
  const { changes } = planInit(fleetOf({}), { workflow: true, package: spec });
  const texts = changes.map(({ after }) => decode(after?.bytes ?? new Uint8Array()));
  expect(texts.join('')).toContain(`npm install --global ${flag}"`);
});

it.each(['vendor/memfleet.tgz', 'vendor/memfleet.tar.gz'])('installs %s from the checkout', (spec) => {
  const { changes } = planInit(fleetOf({}), { workflow: true, package: spec });
  expect(decode(changes.at(-1)?.after?.bytes ?? new Uint8Array())).toContain(`"$GITHUB_WORKSPACE/${spec}"`);
});

import { readFileSync } from 'node:fs';
import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { json, succeed } from '../support/cli.ts';

it.concurrent.each([
  [0, false],
  [1, true],
])('reports a file whose pointer was deleted, and advice %i cures that', async (which, isKept) => {
  const sandbox = createSandbox({
    'SOUL.md': '# Soul\n\nYou are Ada.\n',
    'USER.md': '# User\n\nSam lives in Oslo.\n',
    'CLAUDE.md': '# Ada\n\n@SOUL.md\n@USER.md\n',
  });
  await succeed(sandbox, ['migrate', '--yes']);
  sandbox.write({
    'CLAUDE.md': readFileSync(sandbox.path('CLAUDE.md'), 'utf8').replace(/.*USER\.md.*\n/, ''),
  });
  const { findings } = await json(sandbox, ['lint']);
  expect(findings).toMatchObject([{ rule: 'core-stale', severity: 'warning' }]);
  const command = [...findings[0].fix.matchAll(/`memfleet (.*?)`/g)][which]?.[1];
  await succeed(sandbox, [...command.split(' '), '--yes']);
  expect((await json(sandbox, ['lint'])).findings).toEqual([]);
  expect((await succeed(sandbox, ['report', '--show', 'main'])).includes('Oslo')).toBe(isKept);
});

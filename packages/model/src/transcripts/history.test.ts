import { utimesSync } from 'node:fs';
import { diskView } from '@memfleet/base/files';
import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { projectKey } from '../claude-code/index.ts';
import { lastClientVersionOf } from './history.ts';

/** The sessions come oldest first. */
function versionAfter(...sessions: object[][]) {
  const sandbox = createSandbox();
  for (const [index, lines] of sessions.entries()) {
    const name = `$SESSIONS/${projectKey(sandbox.repo)}/${index}.jsonl`;
    sandbox.write({
      [name]: lines.map((line) => `${JSON.stringify({ cwd: sandbox.repo, ...line })}\n`).join(''),
    });
    utimesSync(sandbox.path(name), index + 1, index + 1);
  }
  const agent = { dir: sandbox.repo, configDir: sandbox.path('~/.claude') };
  return lastClientVersionOf({ root: sandbox.repo, files: diskView(), agents: [agent] }, agent);
}

it('gives the version that the newest session ended on', () => {
  const resumed = [{ version: '2.1.119' }, { version: '2.1.206' }, { input: { version: '9.9.9' } }];
  expect(versionAfter([{ version: '2.1.358' }], resumed)).toBe('2.1.206');
  expect(versionAfter([{ version: '2.1.358' }], [{}])).toBe('2.1.358');
  expect(versionAfter()).toBeUndefined();
});

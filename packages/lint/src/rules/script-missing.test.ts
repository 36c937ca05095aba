import { commit, createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { lint } from '../lint.ts';
import { findingsIn, fleetWithGit, verdictsOn } from '../testing.ts';

const REPO = {
  'package.json': { scripts: { build: 'x', 'test:unit': 'x' }, devDependencies: { vitest: '1' } },
  'web/package.json': { name: '@acme/web', scripts: { serve: 'x' } },
  Makefile:
    'MK := mk\nTOOL = fmt\ninclude $(MK)/more.mk\n.PHONY: all\nall check: a\n\techo b: c\n$(TOOL):\nimage-%:\n',
  'mk/more.mk': 'release:\n',
  'open/Makefile': 'include $(shell x)\n',
  justfile: 'import "more.just"\nmod db\nalias t := tests\nport := "80"\n@tests kind="a:b":\n  x\n',
  'more.just': 'docs:\n  x\n',
  'db/mod.just': 'migrate:\n  x\n',
};
const closed = { ...REPO, 'open/Makefile': 'other:\n' };

it.each([
  ['`npm run builds -- --watch`', 'builds', 'build'],
  ['Then npm run test:units.', 'test:units', 'test:unit'],
  ['`CI=1 pnpm test:units`', 'test:units', 'test:unit'],
  ['`npm test`', 'test', 'test:unit'],
  ['`npm run server -w web`', 'server', 'serve'],
  ['`pnpm --filter @acme/web run server`', 'server', 'serve'],
  ['```sh\n$ cd web && npm run server # slow\n```', 'server', 'serve'],
  ['`make -j4 V=1 checks`', 'checks', 'check'],
  ['`make releases`', 'releases', 'release'],
  ['`make -C open others`', 'others', 'other'],
  ['`make -f mk/more.mk releases`', 'releases', 'release'],
  ['`just test`', 'test', 'tests'],
  ['`just db::migrates`', 'db::migrates', 'db::migrate'],
])('names the nearest for %j, which cures it', async (text, missing, nearest) => {
  expect(await findingsIn({ ...closed, 'CLAUDE.md': text })).toMatchObject([
    { rule: 'script-missing', severity: 'warning', fix: expect.stringContaining(`nearest is "${nearest}"`) },
  ]);
  expect(
    await findingsIn({
      ...closed,
      'CLAUDE.md': text.replace(missing, nearest).replace('npm test:', 'npm run test:'),
    }),
  ).toEqual([]);
});

it.each(['cd web && npm run build', 'just db seed', 'just port'])('warns of `%s`', async (command) => {
  expect(await findingsIn({ ...closed, 'CLAUDE.md': `\`${command}\`` })).toMatchObject([
    { severity: 'warning' },
  ]);
});

it.each([
  '`npm run serve` `npm install` `npm run gone --if-present` `yarn workspace @acme/web serve`',
  '`pnpm vitest` `yarn tsc` `bun test` `bun run src/a.ts` `pnpm --filter "./p/*" run gone`',
  '`npm run <script>` `npm run test:*` `npm run $NAME` `npm run test:{a,b}` `npm run test:<kind>` `npm run ${a`',
  '`cd elsewhere && npm run gone` `docker exec a npm run gone` `npm --odd x run gone`',
  '`make fmt` `make image-web` `make release` `make out/a.o` `make -C open gone` `make`',
  '`just t` `just docs` `just db migrate` `just --list`',
  'Always make sure, and just ask.\n\n```\nmake sure it works\n```',
  '`npm run gone` was removed.',
])('passes over %j', async (text) => {
  expect(await findingsIn({ ...(text.includes('-C open') ? REPO : closed), 'CLAUDE.md': text })).toEqual([]);
});

it('is sure of a skill, and of what may be a program, only from the history', async () => {
  const sandbox = createSandbox({
    '.claude/skills/a/SKILL.md': '---\ndescription: Works.\n---\n`pnpm seed`\n`npm run lint`\n`pnpm tsc`\n',
  });
  commit(sandbox, { 'package.json': { scripts: { seed: 'node seed.js' }, dependencies: { tsc: '^1' } } });
  commit(sandbox, { 'package.json': { scripts: {} } });
  expect((await lint(fleetWithGit(sandbox))).findings).toMatchObject([
    { severity: 'warning', message: 'This runs the script "seed", which package.json no longer has.' },
    { severity: 'info', line: 5 },
  ]);
});

it('only remarks on a command that the text bans', async () => {
  const tree = { 'package.json': { scripts: { test: 'x' } }, 'CLAUDE.md': 'Never run `npm run deploy`.' };
  expect(await verdictsOn(tree)).toEqual(['info script-missing']);
});

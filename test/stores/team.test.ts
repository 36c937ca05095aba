// What may enter and leave the store that a team commits.
import { appendFileSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { numbered } from '@memfleet/memory/testing';
import { commit, createSandbox, type Sandbox, type Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { json, succeed } from '../support/cli.ts';
import { aMomentLater, textAt } from './fleet.ts';

const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
const INDEX = '.claude/memory/MEMORY.md';

const say = async (sandbox: Sandbox, command: string) =>
  (await succeed(sandbox, [...command.split(' '), '--yes'])).replace(/\s+/g, ' ');
const refusalOf = async (sandbox: Sandbox, command: string) =>
  (await json(sandbox, [...command.split(' '), '--yes'])).error?.message;

/** `first.md` is shared, and the tree is written afterwards. */
async function team(tree: Tree = {}): Promise<Sandbox> {
  const sandbox = createSandbox({
    'CLAUDE.md': '# Project\n',
    '$MEMORY/MEMORY.md': '- [First](first.md)\n- Plain.\n',
    '$MEMORY/first.md': 'First.\n',
  });
  await say(sandbox, 'memory share first.md --team');
  commit(sandbox, tree);
  return sandbox;
}

it.concurrent.each([
  ['a heading', { '$MEMORY/MEMORY.md': `- Plain.\n\n## Token ${TOKEN}\n- A tip.\n` }, '*tip*'],
  ["a file's name", { [`$MEMORY/${TOKEN}.md`]: 'A tip.\n' }, 'ghp*'],
])('shares no credential that is in %s', async (_, tree, glob) => {
  const sandbox = await team(tree);
  expect(await refusalOf(sandbox, `memory share ${glob} --team`)).toContain('must not enter the repo');
  expect(textAt(sandbox.path(INDEX))).toBe('- [First](first.md)\n');
});

it.concurrent('shows a heading that goes along', async () => {
  const sandbox = await team({ '$MEMORY/MEMORY.md': '- Plain.\n\n## Layoffs\n- A tip.\n' });
  expect(await say(sandbox, 'memory share *tip* --team')).toContain('go along: "Layoffs"');
});

it.concurrent('lets no edit put a credential there', async () => {
  const sandbox = await team();
  writeFileSync(sandbox.path('~/edit'), `#!/bin/sh\necho ${TOKEN} >> "$1"\n`, { mode: 0o755 });
  sandbox.variables.EDITOR = sandbox.path('~/edit');
  expect(await refusalOf(sandbox, 'memory edit first.md')).toContain('must not enter the repo');
});

it.concurrent('says that the team loses a memory, and that an undo puts its credential back', async () => {
  const sandbox = await team({ '.claude/memory/first.md': `${TOKEN}\n` });
  const said = await say(sandbox, 'memory forget first.md');
  expect([said.includes('whoever pulls a commit'), said.includes('next sync')]).toEqual([true, false]);
  expect(await say(sandbox, 'undo')).toContain('puts a credential back in .claude/memory');
});

it.concurrent("keeps the hook that a teammate's memory needs", async () => {
  const sandbox = await team();
  appendFileSync(sandbox.path(INDEX), '- Of a teammate.\n');
  expect(await refusalOf(sandbox, 'undo')).toContain('nobody in the team would be given 1 memory');
  expect(existsSync(sandbox.path('.claude/settings.json'))).toBe(true);
});

it.concurrent('reports a conflict that git has left in the index, and edits nothing around it', async () => {
  const index = '<<<<<<< HEAD\n- [First](first.md)\n=======\n- Theirs.\n>>>>>>> 1a2b3c4\n';
  const sandbox = await team({ [INDEX]: index });
  expect((await json(sandbox, ['lint'])).findings).toMatchObject([{ rule: 'memory-conflict', line: 1 }]);
  expect(await refusalOf(sandbox, 'memory move first.md --to repo')).toContain('git has left open');
  expect(textAt(sandbox.path(INDEX))).toBe(index);
});

it.concurrent('takes an example in a code fence for no conflict', async () => {
  const sandbox = await team({ [INDEX]: '- [First](first.md)\n\n```\n<<<<<<< a\n=======\n>>>>>>> b\n```\n' });
  expect(await refusalOf(sandbox, 'memory forget first.md')).toBeUndefined();
});

it.concurrent('names no fold after a heading that has a credential', async () => {
  const index = `## DB_PASSWORD=hunter2xy9zq7\n${numbered(220, (number) => `- [Note ${number}](${number}.md)`)}`;
  const notes = Array.from({ length: 220 }, (_, at) => [`$MEMORY/${at + 1}.md`, 'A note.\n']);
  const sandbox = await team({ '$MEMORY/MEMORY.md': index, ...Object.fromEntries(notes) });
  await say(sandbox, 'memory tidy');
  const folds = readdirSync(sandbox.path('$MEMORY')).filter((name) => /^[a-z].*\.md$/.test(name));
  expect(folds.join()).toMatch(/^(?!.*hunter).+$/);
});

it.concurrent('keeps the hooks of a store that was empty, once it has a memory', async () => {
  const sandbox = createSandbox({ 'CLAUDE.md': '# Project\n' });
  await say(sandbox, 'memory share --team');
  await aMomentLater();
  sandbox.write({ [INDEX]: '- Of a teammate.\n' });
  expect(await refusalOf(sandbox, 'undo')).toContain('nobody in the team would be given 1 memory');
});

import { appendFileSync, cpSync, existsSync, readFileSync } from 'node:fs';
import { snapshot } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { json, memfleet, run, succeed } from '../support/cli.ts';
import { received } from '../support/client.ts';
import { BEFORE_DISTILLING, filesBelow, HOOK_VERSIONS, thaw } from './frozen.ts';

const SCRIPT = '.claude/memfleet/fleet.cjs';

describe.each(HOOK_VERSIONS)("the repo's script that %s stored", (version) => {
  it('gives each agent what the model expects, and is undone', async () => {
    const fleet = thaw(version);
    expect((await json(fleet, ['lint'])).findings).toEqual([]);
    for (const [name, line] of Object.entries({ a: 'Never guess a date.', b: 'You are Bo.' })) {
      expect((await received(fleet, { dir: `agents/${name}` })).main).toContain(line);
      expect(await succeed(fleet, ['report', '--show', 'main', '--agent', name])).toContain(line);
    }
    await succeed(fleet, ['undo', '--yes']);
    expect(filesBelow(fleet.repo)).toEqual(BEFORE_DISTILLING);
  });

  it('is refused if it is of a later format', async () => {
    const fleet = thaw(version);
    fleet.write({ [SCRIPT]: readFileSync(fleet.path(SCRIPT), 'utf8').replace(/format \d+/, 'format 99') });
    expect(await memfleet(fleet, ['distill', '--yes'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('written in format 99'),
    });
  });
});

it("replaces earlier copies with the repo's script, and undo brings them back", async () => {
  const fleet = thaw('v2');
  cpSync(fleet.path('agents/a'), fleet.path('agents/b'), { recursive: true });
  const before = snapshot(fleet.repo);
  await succeed(fleet, ['distill', '--yes']);
  expect([SCRIPT, 'agents/b/.claude/memfleet/hook.cjs'].map((name) => existsSync(fleet.path(name)))).toEqual([
    true,
    false,
  ]);
  expect((await received(fleet, { dir: 'agents/b' })).main.match(/Never guess a date/g)).toHaveLength(1);
  await succeed(fleet, ['undo', '--yes']);
  expect(snapshot(fleet.repo)).toEqual(before);
});

it('knows which rules an earlier script gives a subagent, and that the upgraded one gives more', async () => {
  const project = thaw('slim-v1');
  appendFileSync(
    project.path('CLAUDE.md'),
    '\n# More\n\nNo force pushes.\n\n<!-- memfleet:keep -->\nPort 9000.\n',
  );
  const found = (text: string) => text.match(/No force pushes|Port 9000|Never guess a date/g)?.sort();
  const given = async () => {
    const { stdout } = await run(process.execPath, [project.find('hook.cjs'), 'hard-rules', '1'], {
      variables: project.variables,
    });
    expect(found(await succeed(project, ['report', '--subagent', 'scout']))).toEqual(found(stdout));
    return found(stdout);
  };
  expect(await given()).toEqual(['Never guess a date']);
  await succeed(project, ['distill', '--yes']);
  expect(await given()).toEqual(['Never guess a date', 'No force pushes', 'Port 9000']);
});

import { readFileSync, writeFileSync } from 'node:fs';
import { type Sandbox, snapshot } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { json, memfleet, succeed } from '../support/cli.ts';
import { BEFORE_SLIMMING, SLIM_VERSIONS, thaw } from './frozen.ts';

/** Lint asks for a renewal of what is in an earlier format: the moved text, or the hook and its list. */
const BEHIND: Record<string, string[]> = { 'slim-v1': ['info'], 'slim-v2': ['warning', 'warning'] };

describe.each(SLIM_VERSIONS)('what %s stored', (version) => {
  const shown = (project: Sandbox, ...args: string[]) => succeed(project, ['report', ...args]);

  it('goes on loading, and has choices that hold after the next slim', async () => {
    const project = thaw(version);
    const expectChoices = async () => {
      expect(await shown(project, '--show', 'main')).toContain('Delegation, note 15');
      expect(await shown(project, '--show', 'subagent')).toContain('Style, note 3');
      expect(await shown(project, '--subagent', 'scout')).toContain('Never guess a date.');
      expect(await shown(project, '--subagent', 'scout')).not.toContain('Delegation, note 15');
    };
    expect((await json(project, ['lint'])).findings).toMatchObject(
      BEHIND[version]?.map((severity) => ({ rule: 'brief-stale', severity })) ?? [],
    );
    await expectChoices();
    await succeed(project, ['slim', '--budget', '100', '--yes']);
    await expectChoices();
    expect((await json(project, ['lint'])).findings).toEqual([]);
  });

  it('is undone, and then planned again from its plan file', async () => {
    const project = thaw(version);
    await succeed(project, ['undo', '--yes']);
    for (const [name, text] of Object.entries(BEFORE_SLIMMING))
      expect(readFileSync(project.path(name), 'utf8')).toBe(text);
    const { sections } = await json(project, ['slim', '--plan', project.find('plan.json')]);
    expect(sections).toContainEqual(expect.objectContaining({ id: 'CLAUDE.md#History', place: 'demand' }));
  });

  it.each([
    ['slim.json', []],
    ['plan.json', ['--plan', '../plan.json']],
  ])('is refused if %s is of a later format', async (name, args) => {
    const project = thaw(version);
    writeFileSync(project.find(name), '{ "version": 99 }');
    expect(await memfleet(project, ['slim', ...args])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('written in format 99'),
    });
  });
});

it.each([
  ['briefs.txt', /format \d+/, 'format 99'],
  ['briefs.cjs', /format \d+/, 'format 99'],
  ['scout.md', /memfleet:brief \d+/, 'memfleet:brief 99'],
])('refuses a %s of a later format', async (name, stamp, later) => {
  const project = thaw('slim-v2');
  writeFileSync(project.find(name), readFileSync(project.find(name), 'utf8').replace(stamp, later));
  expect(await memfleet(project, ['slim'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('format 99'),
  });
});

it('puts back the text that format 1 moved, and undo moves it out again', async () => {
  const project = thaw('slim-v1');
  const slimmed = snapshot(project.repo);
  await succeed(project, ['slim', '--budget', '100', '--yes']);
  for (const name of ['CLAUDE.md', 'GUIDE.md'])
    expect(readFileSync(project.path(name), 'utf8')).toBe(BEFORE_SLIMMING[name]);
  await succeed(project, ['undo', '--yes']);
  expect(snapshot(project.repo)).toEqual(slimmed);
});

import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { json, memfleet, succeed } from '../support/cli.ts';
import { BEFORE_SLIMMING, SLIM_VERSIONS, thaw } from './frozen.ts';

describe.each(SLIM_VERSIONS)('what %s stored', (version) => {
  it('has a record and hooks that lint accepts, and choices that hold', async () => {
    const project = thaw(version);
    expect((await json(project, ['lint'])).findings).toEqual([]);
    await succeed(project, ['slim', '--budget', '100', '--yes']);
    expect(await succeed(project, ['report', '--show', 'main'])).toContain('Delegation, note 15');
    expect(await succeed(project, ['report', '--show', 'subagent'])).toContain('Style, note 3');
    expect(await succeed(project, ['report', '--subagent', 'scout'])).toContain('Never guess a date.');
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

import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readSavedChoices } from '../../packages/wizard/src/saved-choices.ts';
import { json, memfleet, run, succeed } from '../support/cli.ts';
import { BEFORE_MIGRATING, filesBelow, thaw, VERSIONS } from './frozen.ts';

describe.each(VERSIONS)('what %s stored', (version) => {
  const thawed = () => thaw(version);
  const script = version === 'v1' ? 'hook.mjs' : 'hook.cjs';
  const outdated = version === 'v1' ? [{ rule: 'hook-outdated' }] : [];

  it('is undone from its journals, and then planned again from its plan file', async () => {
    const fleet = thawed();
    await succeed(fleet, ['undo', '--yes']);
    for (const [name, text] of Object.entries(BEFORE_MIGRATING))
      expect(readFileSync(fleet.path(name), 'utf8')).toBe(text);
    expect(existsSync(fleet.path('agents/a/.claude'))).toBe(false);
    expect(await succeed(fleet, ['split', '--plan', fleet.find('plan.json'), '--dry-run'])).toContain(
      'Move 1 memory to a.',
    );
    await succeed(fleet, ['undo', '--yes']);
    expect(existsSync(fleet.path('.memfleetrc.json'))).toBe(false);
  });

  it('has a config, a core and a baseline that lint accepts', async () => {
    const fleet = thawed();
    expect((await json(fleet, ['lint'])).findings).toMatchObject([{ rule: 'import-dead' }, ...outdated]);
    expect(await json(fleet, ['lint', '--baseline'])).toMatchObject({ findings: outdated, baselined: 1 });
  });

  it('has a hook that prints what the model expects of it', async () => {
    const fleet = thawed();
    if (outdated.length > 0) await memfleet(fleet, ['lint', '--fix', '--yes']);
    const { stdout } = await run(
      process.execPath,
      [fleet.find(script).replace(/mjs$/, 'cjs'), 'persona', '1'],
      {
        variables: fleet.variables,
      },
    );
    expect(stdout).toContain('Never guess a date.');
    expect(await succeed(fleet, ['report', '--show', 'main', '--agent', 'a'])).toContain(stdout.trim());
  });

  it('keeps its budget when its core is refreshed', async () => {
    const fleet = thawed();
    fleet.write({ 'agents/a/SOUL.md': `${BEFORE_MIGRATING['agents/a/SOUL.md']}Never skip a test.\n` });
    await succeed(fleet, ['distill', '--yes']);
    const core = readFileSync(fleet.find('core.md'), 'utf8');
    expect(core).toContain('Never skip a test.');
    expect(core).not.toContain('On day 40');
  });

  it('has a ledger, by which a deleted copy stays away', async () => {
    const fleet = thawed();
    rmSync(fleet.find('unsorted/lunch.md'));
    await succeed(fleet, ['split', '--unassigned', 'copy', '--yes']);
    expect(existsSync(fleet.find('unsorted/lunch.md'))).toBe(false);
  });

  it("has the wizard's choices", () => {
    const file = thawed().find('choices.json');
    expect(readSavedChoices(file)).toEqual({ mainOnly: true, budget: 1500 });
    writeFileSync(file, '{ "version": 99 }');
    expect(() => readSavedChoices(file)).toThrow('written in format 99');
  });

  it.each([
    ['0002.applied.json', ['undo', '--yes']],
    ['plan.json', ['split', '--plan', '../plan.json', '--yes']],
    ['.memfleet-baseline.json', ['lint', '--baseline']],
    ['/.memfleet.json', ['split', '--yes']],
    ['context.json', ['distill', '--yes']],
    ['core.md', ['distill', '--yes']],
    [script, ['distill', '--yes']],
  ])('is refused, and left as it is, if %s is of a later format', async (name, args) => {
    const fleet = thawed();
    const file = fleet.find(name);
    writeFileSync(
      file,
      readFileSync(file, 'utf8').replace(
        /("version": |^memfleet: |hook, format )\d+/m,
        (_, label) => `${label}99`,
      ),
    );
    const before = filesBelow(fleet.dir);
    const { code, stderr } = await memfleet(fleet, args);
    expect(stderr).toMatch(/written in format 99.*Upgrade memfleet/s);
    expect(stderr).toContain(name);
    expect(code).toBe(2);
    expect(filesBelow(fleet.dir)).toEqual(before);
  });
});

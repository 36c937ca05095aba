import { readFileSync } from 'node:fs';
import type { CorePassage } from '@memfleet/distill';
import { applyPlan } from '@memfleet/history';
import { environmentOf, loadFleet } from '@memfleet/model';
import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import { createDemo } from '@memfleet/sandbox/demo';
import { expect, it } from 'vitest';
import { type MigrateOptions, planMigrate } from './migrate.ts';

const load = (sandbox: Sandbox) =>
  loadFleet({ dir: sandbox.repo, environment: environmentOf(sandbox.variables) });

async function migrate(sandbox: Sandbox, options: MigrateOptions) {
  const fleet = load(sandbox);
  const plan = planMigrate(fleet, options);
  await applyPlan(plan, {
    stateDir: fleet.environment.stateDir,
    environment: fleet.environment,
    command: 'migrate',
  });
  return { ...plan, read: (name: string) => readFileSync(sandbox.path(name), 'utf8') };
}

it("takes an id for one agent's file, and --move over --keep", async () => {
  const sandbox = createSandbox({
    'CLAUDE.md': '@SOUL.md\n',
    'SOUL.md': 'Root.\n',
    'agents/a/CLAUDE.md': '@SOUL.md\n@style.md\n',
    'agents/a/SOUL.md': 'A.\n',
    'agents/a/style.md': 'Tabs.\n',
  });
  const options = { keep: ['/SOUL.md', 'style.md'], move: ['/agents/a/style.md'] };
  const { read } = await migrate(sandbox, options);
  expect(read('CLAUDE.md')).toBe('@SOUL.md\n');
  expect(read('agents/a/CLAUDE.md')).not.toContain('@');
  expect((await migrate(sandbox, options)).changes).toEqual([]);
  await expect(migrate(sandbox, { move: ['/gone.md'] })).rejects.toThrow(
    '--move /gone.md matches no imported file',
  );
});

it.each([{ move: ['/CLAUDE.md#Voice'] }, { inline: true, keep: ['/CLAUDE.md#Mission'] }])(
  'moves one inline section with %j',
  async (options) => {
    const { read } = await migrate(
      createSandbox({ 'CLAUDE.md': '# A\n\n## Voice\n\nDry.\n\n## Mission\n\nShip.\n' }),
      options,
    );
    expect(read('PERSONA.md')).toBe('# A\n\n## Voice\n\nDry.\n');
    expect(read('CLAUDE.md')).toMatch(/^# A\n\n[^\n]*PERSONA\.md[^\n]*\n\n## Mission\n\nShip\.\n$/);
  },
);

it('remembers pins and drops until their passages change', async () => {
  const demo = createDemo({ agents: 2, memories: 0 });
  const CORE = 'agents/atlas/.claude/memfleet/core.md';
  const cores: CorePassage[][] = [];
  planMigrate(load(demo), { onCore: (_, passages) => cores.push(passages) });
  const left = cores[0]?.findLast(({ isKept, role }) => !isKept && role === 'other') as CorePassage;

  const { read } = await migrate(demo, { pin: [left.id], drop: ['Lead with the finding'] });
  expect(read(CORE)).toContain(left.text);
  expect(read(CORE)).not.toContain('Lead with the finding');
  expect(read('agents/forge/.claude/memfleet/context.json')).not.toContain(left.id);
  expect((await migrate(demo, {})).changes).toEqual([]);

  demo.write({ 'agents/atlas/SOUL.md': read('agents/atlas/SOUL.md').replace(left.text, 'Reworded.') });
  expect((await migrate(demo, { pin: ['Lead with the finding'] })).notes).toContainEqual({
    level: 'warning',
    message: expect.stringContaining(`${left.id} has changed or gone`),
  });
  expect(read(CORE)).toContain('Lead with the finding');
  expect((await migrate(demo, {})).changes).toEqual([]);
});

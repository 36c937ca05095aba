import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { FileView } from '@memfleet/base/files';
import { planMigrate } from '@memfleet/migrate';
import { withFiles } from '@memfleet/model';
import { Symlink, snapshot } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { type SmallFleet, smallFleet } from './small-fleet.ts';

const outside = (fleet: SmallFleet) => snapshot(fleet.path('~/documents'));
const DOCUMENTS = { '~/documents/tax.md': 'Taxes.\n' };
const repoText = (fleet: SmallFleet) => JSON.stringify(snapshot(fleet.repo));

it('follows no link of an index or a store out of it', async () => {
  const fleet = smallFleet({
    ...DOCUMENTS,
    '$MEMORY/linked.md': new Symlink('../../../../documents/tax.md'),
    '$MEMORY/dir': new Symlink('../../../../documents'),
  });
  const targets = [
    '../../../../documents/tax.md',
    fleet.path('~/documents/tax.md'),
    '..%2F..%2F..%2F..%2Fdocuments%2Ftax.md',
    'linked.md',
    'dir/tax.md',
  ];
  fleet.write({ '$MEMORY/MEMORY.md': targets.map((target) => `- [x](${target})\n`).join('') });
  const before = outside(fleet);
  await fleet.migrate({ assign: { '**': 'a' } });
  expect(outside(fleet)).toEqual(before);
  expect(JSON.stringify(snapshot(fleet.ownStore))).not.toContain('Taxes.');
});

it.each(['../../documents', '..', '/tmp', 'a/b', 'a\\b'])('refuses the agent name %s', (name) => {
  expect(smallFleet({ '.memfleetrc.json': { agents: [{ dir: 'agents/a', name }] } }).load).toThrow(
    'invalid config',
  );
});

it('takes no path from a plan file or a ledger', async () => {
  const fleet = smallFleet(DOCUMENTS);
  const before = outside(fleet);
  const entry = { store: fleet.path('~/documents'), id: 'tax.md', owner: 'a' };
  expect(() => planMigrate(fleet.load(), { owners: { memories: [entry] } })).toThrow(
    'which this run does not read',
  );
  await fleet.migrate({
    owners: { memories: [{ ...entry, store: fleet.path('$MEMORY'), id: '../../../../documents/tax.md' }] },
  });

  writeFileSync(
    join(fleet.ownStore, '.memfleet.json'),
    JSON.stringify({ version: 1, sources: { [entry.store]: { owned: [], unsorted: {} } } }),
  );
  await fleet.migrate({ assign: { '**': 'a' } });
  expect(outside(fleet)).toEqual(before);
});

it('takes neither the home nor the repo for a store', () => {
  const fleet = smallFleet();
  fleet.write({ '~/.claude/settings.json': { autoMemoryDirectory: fleet.repo } });
  expect(() => planMigrate(fleet.load())).toThrow('holds your repo or your home');
});

describe('private memory', () => {
  it('does not go to a store in the repo', async () => {
    const fleet = smallFleet();
    fleet.write({ 'agents/a/.claude/settings.json': { autoMemoryDirectory: fleet.path('agents/a/memory') } });
    expect(planMigrate(fleet.load()).notes).toContainEqual({
      level: 'warning',
      message: expect.stringContaining('its own store is in the repo'),
    });
    await fleet.migrate();
    expect(repoText(fleet)).not.toMatch(/secret of a|nobody/);
    expect(fleet.read('$MEMORY/mine.md')).toContain('The secret of a.');
    expect(() => planMigrate(smallFleet().load(), { memoryRoot: 'memory' })).toThrow('inside the repo');
  });

  it.each(['MEMORY.md', 'unsorted'])('does not reach the repo through a link named %s', (name) => {
    const fleet = smallFleet({ 'notes/MEMORY.md': '' });
    fleet.write({ 'agents/a/.claude/settings.json': { autoMemoryDirectory: fleet.ownStore } });
    mkdirSync(fleet.ownStore, { recursive: true });
    symlinkSync(fleet.path(name === 'unsorted' ? 'notes' : 'notes/MEMORY.md'), join(fleet.ownStore, name));
    expect(() => planMigrate(fleet.load())).toThrow('in the repo, where private memory could be committed');
  });

  it('is closed to those whom its old directory kept out', async () => {
    const fleet = smallFleet({
      '~/open/a/MEMORY.md': '- Old\n',
      'agents/a/.claude/settings.json': { autoMemoryDirectory: '~/open/a' },
    });
    const { files } = fleet.load();
    // Whatever the temp dir's own mode is, everyone can enter down to the two stores.
    const stat: FileView['stat'] = (path) => {
      const found = files.stat(path);
      return found?.kind === 'dir'
        ? { ...found, mode: path === fleet.path('$MEMORY') ? 0o700 : 0o755 }
        : found;
    };
    const { changes } = planMigrate(withFiles(fleet.load(), { ...files, stat }));
    const modeOf = (name: string) =>
      changes.find(({ path }) => path === fleet.path(`~/open/a/${name}`))?.after?.mode;
    expect([modeOf('mine.md'), modeOf('MEMORY.md')]).toEqual([0o600, 0o600]);
  });
});

it('keeps links, modes, line endings and BOMs', async () => {
  const fleet = smallFleet();
  await fleet.migrate();
  expect(snapshot(fleet.repo)).toMatchObject({
    'agents/a/CLAUDE.md': '-> real.md',
    'agents/a/real.md': expect.stringMatching(/^664 \xEF\xBB\xBF# A\r\n\r\n`SOUL\.md`[^\n]*\r\n$/),
  });
  const name = basename(fleet.ownStore);
  expect(snapshot(dirname(fleet.ownStore))).toMatchObject({
    [`${name}/`]: '700',
    [`${name}/mine.md`]: expect.stringMatching(/^640 /),
  });
});

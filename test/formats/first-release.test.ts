import { cpSync, readFileSync, renameSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { aMomentLater, Repo } from '../stores/fleet.ts';
import { BEFORE_MIGRATING, thaw } from './frozen.ts';

const OWN = ['not on Fridays'];
const ownerOf = (repo: Repo, name: string) => JSON.parse(repo.read(name, '.memfleet.json')).owner;

async function released(): Promise<Repo> {
  const repo = new Repo(thaw('v1'));
  await aMomentLater();
  return repo;
}

async function expectUndone(repo: Repo): Promise<void> {
  await repo.run('undo', '--yes');
  expect(readFileSync(repo.path('agents/a/CLAUDE.md'), 'utf8')).toBe(BEFORE_MIGRATING['agents/a/CLAUDE.md']);
  expect(repo.lines('a')).toEqual([...OWN, 'at noon']);
}

describe('a store of the first release, which names no owner', () => {
  it('gets one from the first split, which asks nothing and leaves the migration to undo', async () => {
    const repo = await released();
    expect(ownerOf(repo, 'a')).toBeUndefined();
    expect(await repo.run('split')).toMatch(/^Nothing to change\./);
    await repo.run('split', '--yes');
    expect(ownerOf(repo, 'a')).toEqual({ project: { checkout: repo.dir }, place: 'agents/a' });
    await expectUndone(repo);
  });

  describe.each([false, true])('if a split has run since: %s', (hasOwner) => {
    async function used(): Promise<Repo> {
      const repo = await released();
      if (hasOwner) await repo.run('split', '--yes');
      await aMomentLater();
      return repo;
    }

    it('follows a renamed agent, and not its name', async () => {
      const repo = await used();
      renameSync(repo.path('agents/a'), repo.path('agents/b'));
      repo.sandbox.write({ 'agents/a/CLAUDE.md': 'Another\n' });
      await repo.run('split', '--yes');
      expect([repo.lines('b'), repo.read('a')]).toEqual([OWN, '']);
      expect(ownerOf(repo, 'b')).toMatchObject({ place: 'agents/b' });
    });

    it('stays with an agent that is copied', async () => {
      const repo = await used();
      const store = repo.store('a');
      cpSync(repo.path('agents/a'), repo.path('agents/b'), { recursive: true });
      await repo.followAdvice('shared-memory');
      expect([repo.store('a'), repo.lines('a'), repo.read('b')]).toEqual([store, OWN, '']);
    });

    it('follows the repo, where it can still be undone', async () => {
      const repo = await used();
      repo.moveTo('elsewhere');
      await repo.run('split', '--yes');
      expect([ownerOf(repo, 'a').project.checkout, repo.lines('a')]).toEqual([repo.dir, OWN]);
      await expectUndone(repo);
    });
  });
});

describe.each(['v2', 'v3'])('a store record of format 2, in %s', (version) => {
  it('keeps its receipts and its memories when a split rewrites it, and can still be undone', async () => {
    const repo = new Repo(thaw(version));
    const before = JSON.parse(repo.read('a', '.memfleet.json'));
    expect(await repo.run('split', '--yes')).toMatch(/^Nothing to change\./);
    expect(JSON.parse(repo.read('a', '.memfleet.json'))).toEqual({
      version: 3,
      owner: { project: { checkout: repo.dir }, place: before.owner.place },
      sources: before.sources,
    });
    expect(repo.lines('a')).toEqual(OWN);
    await expectUndone(repo);
  });
});

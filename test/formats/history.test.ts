import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sha256 } from '@memfleet/base/files';
import { describe, expect, it } from 'vitest';
import { Repo } from '../stores/fleet.ts';
import { memfleet } from '../support/cli.ts';
import { BEFORE_MIGRATING, HISTORY_VERSIONS, thaw } from './frozen.ts';

const listOf = async (repo: Repo) =>
  (await repo.json('undo', '--list')).history.map(
    ({ id, command }: Record<string, string>) => `${id} ${command}`,
  );

describe.each(HISTORY_VERSIONS)('the record of a checkout that %s stored', (version) => {
  it('leads to the history after a move', async () => {
    const repo = new Repo(thaw(version));
    repo.moveTo('elsewhere');
    expect(await listOf(repo)).toEqual(['1 memory pin']);
  });

  it('is refused if it is of a later format', async () => {
    const fleet = thaw(version);
    writeFileSync(fleet.find('checkout.json'), '{ "version": 99 }');
    expect((await memfleet(fleet, ['undo', '--yes'])).stderr).toContain('written in format 99');
  });
});

describe.each(['v1', 'v2', 'v3'])('a history of %s, which records no checkout', (version) => {
  it.each(['where it was', 'after a move'])(
    'is adopted by the first change %s, and not by reading',
    async (where) => {
      const fleet = thaw(version);
      const repo = new Repo(fleet);
      if (where === 'after a move') repo.moveTo('elsewhere');
      expect(await listOf(repo)).toEqual(['2 migrate', '1 init']);
      expect(existsSync(repo.path('.git/memfleet-id'))).toBe(false);

      await repo.run('init', '--plugin', '--yes');
      // From here on, nothing in the files is needed to find it.
      renameSync(repo.path('agents'), join(fleet.dir, 'agents'));
      repo.moveTo('far-away');
      expect(await listOf(repo)).toEqual(['3 init', '2 migrate', '1 init']);
      renameSync(join(fleet.dir, 'agents'), repo.path('agents'));
      await repo.run('undo', '2', '--yes');
      expect(readFileSync(repo.path('agents/a/CLAUDE.md'), 'utf8')).toBe(
        BEFORE_MIGRATING['agents/a/CLAUDE.md'],
      );
    },
  );
});

it('adopts the journals that the first release kept apart for a worktree', async () => {
  const fleet = thaw('v1');
  const [repo, side] = [new Repo(fleet), join(fleet.dir, 'side')];
  fleet.write({
    '.git/worktrees/side/gitdir': `${side}/.git\n`,
    '.git/worktrees/side/commondir': '../..\n',
    '../side/.git': `gitdir: ${fleet.path('.git/worktrees/side')}\n`,
  });
  const own = dirname(fleet.find('0001.applied.json'));
  const journal = readFileSync(fleet.find('0001.applied.json'), 'utf8').replaceAll(fleet.repo, side);
  fleet.write({ [`~/.local/state/memfleet/side-${sha256(side).slice(0, 8)}/0001.applied.json`]: journal });
  await repo.run('split', '--yes');
  expect(readdirSync(own)).toContain('checkout.json');
  expect(await listOf(repo)).toHaveLength(3);
});

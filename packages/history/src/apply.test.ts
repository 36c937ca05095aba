import { appendFileSync, chmodSync, existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { diskView } from '@memfleet/base/files';
import { createSandbox, Symlink, snapshot, type Tree } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { applyPlan, applyUndo, planUndo, type UndoPlan } from './index.ts';
import { Draft, editJsonFile } from './plan/index.ts';

function setUp(tree: Tree, edit: (draft: Draft, path: (name: string) => string) => void) {
  const sandbox = createSandbox(tree);
  const stateDir = sandbox.path('~/.local/state/memfleet');
  const draft = new Draft(diskView(), sandbox.repo);
  edit(draft, sandbox.path);
  return {
    ...sandbox,
    stateDir,
    read: (name: string) => readFileSync(sandbox.path(name), 'utf8'),
    apply: () => applyPlan(draft.finish(), { stateDir, command: 'test' }),
    async undo() {
      const plan = planUndo(sandbox.repo, stateDir) as UndoPlan;
      await applyUndo(plan, { stateDir });
      return plan;
    },
  };
}

it('creates, edits and removes, and undoes it all', async () => {
  const fleet = setUp({ 'old.md': 'old', 'edit.md': 'before' }, (draft, path) => {
    draft.allow(path('deep'));
    draft.write(path('deep/er/new.md'), 'new', { private: true });
    draft.write(path('edit.md'), 'after');
    draft.remove(path('old.md'));
  });
  const original = snapshot(fleet.dir);
  await fleet.apply();
  expect(snapshot(fleet.repo)).toMatchObject({
    'deep/': '700',
    'deep/er/new.md': '600 new',
    'edit.md': '644 after',
  });
  expect(existsSync(fleet.path('old.md'))).toBe(false);
  expect(statSync(fleet.stateDir).mode & 0o777).toBe(0o700);
  await fleet.undo();
  expect(snapshot(fleet.dir)).toEqual(original);
});

it('writes through a link, and keeps the link and the mode', async () => {
  const fleet = setUp({ 'real.md': 'before', 'link.md': new Symlink('real.md') }, (draft, path) => {
    chmodSync(path('real.md'), 0o664);
    draft.write(path('link.md'), 'after');
  });
  await fleet.apply();
  expect(lstatSync(fleet.path('link.md')).isSymbolicLink()).toBe(true);
  expect(snapshot(fleet.repo)['real.md']).toBe('664 after');
});

it.each([
  [
    'a link',
    { 'link.md': new Symlink('../home/target.md'), '~/target.md': '' },
    'link.md',
    /outside the fleet/,
  ],
  ['a linked directory', { dir: new Symlink('../home') }, 'dir/new.md', /outside the fleet/],
  ['a broken link', { 'link.md': new Symlink('../home/absent.md') }, 'link.md', /broken link/],
])('never plans a write out of the fleet through %s', (_, tree, name, cause) => {
  expect(() => setUp(tree, (draft, path) => draft.write(path(name), 'x'))).toThrow(cause);
});

it('overwrites nothing that was written after the plan was made', async () => {
  const fleet = setUp({ 'a.md': 'a', 'index.md': 'one\n' }, (draft, path) => {
    draft.remove(path('a.md'));
    draft.write(path('index.md'), '');
  });
  appendFileSync(fleet.path('index.md'), 'two\n');
  const original = snapshot(fleet.dir);
  await expect(fleet.apply()).rejects.toThrow('changed after the plan was made');
  expect(snapshot(fleet.dir)).toEqual(original);
});

describe('an undo after later edits', () => {
  it('keeps lines that were added since', async () => {
    const fleet = setUp({ 'index.md': 'a\nb\nc\n' }, (draft, path) => draft.write(path('index.md'), 'b\n'));
    await fleet.apply();
    appendFileSync(fleet.path('index.md'), 'd\n');
    await fleet.undo();
    expect(fleet.read('index.md')).toBe('a\nb\nc\nd\n');
  });

  it('takes its own keys out of settings that the client has rewritten', async () => {
    const fleet = setUp({ 'settings.json': '{"model": "x"}' }, (draft, path) => {
      editJsonFile(draft, path('settings.json'), ['dir'], '~/a');
      editJsonFile(draft, path('settings.json'), ['permissions', 'allow', -1], 'ours');
    });
    await fleet.apply();
    fleet.write({ 'settings.json': { permissions: { allow: ['ours', 'theirs'] }, model: 'y', dir: '~/a' } });
    await fleet.undo();
    expect(JSON.parse(fleet.read('settings.json'))).toEqual({
      permissions: { allow: ['theirs'] },
      model: 'y',
    });
  });

  it('leaves a file that it cannot merge, and saves the original', async () => {
    const fleet = setUp({ 'a.md': 'original\n' }, (draft, path) => draft.write(path('a.md'), 'applied\n'));
    await fleet.apply();
    fleet.write({ 'a.md': 'rewritten\n' });
    const [edited] = (await fleet.undo()).editedSince;
    expect(fleet.read('a.md')).toBe('rewritten\n');
    expect(readFileSync(edited?.backup ?? '', 'utf8')).toBe('original\n');
  });
});

import type { Finding } from '@memfleet/lint';
import type { BlockReport } from '@memfleet/report';
import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { approval, onStart } from '../conformance/case.ts';
import { json, memfleet, succeed } from '../support/cli.ts';
import { act, received } from '../support/client.ts';
import { HAS_SAMPLES, sampleFleet, sampleNames, withWholeTree } from '../support/samples.ts';

const findingsIn = async (sandbox: Sandbox): Promise<Finding[]> => (await json(sandbox, ['lint'])).findings;
const rulesIn = async (sandbox: Sandbox) => (await findingsIn(sandbox)).map(({ rule }) => rule);
const fix = (sandbox: Sandbox) => memfleet(sandbox, ['lint', '--fix', '--yes']);
const arrives = async (sandbox: Sandbox, dir = '.') =>
  (await received(sandbox, { dir })).main.includes('Use tabs.');

it.each([
  ['import-dead', { 'CLAUDE.md': '@./Cloud Drive/rules.md\n', 'Cloud Drive/rules.md': 'Use tabs.\n' }],
  ['symlink-broken', { 'CLAUDE.md': 'AGENTS.md', 'AGENTS.md': 'Use tabs.\n' }],
])('the client gets the text once %s is fixed', async (rule, tree) => {
  const sandbox = createSandbox(tree);
  expect([await rulesIn(sandbox), await arrives(sandbox)]).toEqual([[rule], false]);
  await fix(sandbox);
  expect([await rulesIn(sandbox), await arrives(sandbox)]).toEqual([[], true]);
});

it.each(['globs: *.py, *.{ts,tsx}', 'applyTo: "src/**"'])(
  'a rule with %s waits for its files once it is fixed',
  async (field) => {
    const sandbox = createSandbox({
      '.claude/rules/a.md': `---\n${field}\n---\nUse tabs.\n`,
      'src/a.ts': 'x',
      'b.txt': 'x',
    });
    const arrivesWith = async (name: string) =>
      (await act(sandbox, {}, [{ name: 'Read', input: { file_path: sandbox.path(name) } }])).text.includes(
        'Use tabs.',
      );
    expect(await arrives(sandbox)).toBe(true);
    await fix(sandbox);
    expect([await arrivesWith('b.txt'), await arrivesWith('src/a.ts')]).toEqual([false, true]);
  },
);

describe('after a session in a subfolder', () => {
  const dir = 'packages/api';

  it("says that the root's import awaits approval there, until it is approved", async () => {
    const sandbox = createSandbox({
      'CLAUDE.md': '@style.md\n',
      'style.md': 'Use tabs.\n',
      [`${dir}/a.js`]: '',
    });
    expect((await act(sandbox, { dir }, [])).text).not.toContain('Use tabs.');
    expect(await findingsIn(sandbox)).toMatchObject([
      { rule: 'import-external', severity: 'warning', message: expect.stringContaining(dir) },
    ]);
    const noteOnImport = async () =>
      (await json(sandbox, ['report'])).agents[0].blocks.find(
        ({ channel }: BlockReport) => channel === 'import',
      ).note;
    expect(await noteOnImport()).toContain(`awaits approval in sessions that start in ${dir}`);

    sandbox.write({ '~/.claude.json': approval(sandbox.repo) });
    expect([await rulesIn(sandbox), await noteOnImport(), await arrives(sandbox, dir)]).toEqual([
      [],
      undefined,
      true,
    ]);
  });

  it.each<[string, (sandbox: Sandbox) => unknown]>([
    ['a session starts in the root', (sandbox) => act(sandbox, {}, [])],
    [
      'the settings are copied',
      (sandbox) => sandbox.write({ [`${dir}/.claude/settings.json`]: onStart('echo Use tabs.') }),
    ],
  ])('says that its hook is lost, until %s', async (_, cure) => {
    const sandbox = createSandbox({
      '.claude/settings.json': onStart('echo Use tabs.'),
      [`${dir}/a.js`]: '',
    });
    expect((await act(sandbox, { dir }, [])).text).not.toContain('Use tabs.');
    expect(await rulesIn(sandbox)).toEqual(['launch-dir']);
    await cure(sandbox);
    expect(await rulesIn(sandbox)).toEqual([]);
  });
});

it('takes the directory of a retired agent for no subfolder of the root', async () => {
  const sandbox = createSandbox({
    '.claude/settings.json': onStart('echo Use tabs.'),
    'agents/ann/CLAUDE.md': 'Ann\n',
    'agents/ann/notes.txt': '',
    'agents/bob/CLAUDE.md': 'Bob\n',
  });
  await act(sandbox, { dir: 'agents/ann' }, []);
  await succeed(sandbox, ['agent', 'retire', 'ann', '--yes']);
  expect(await rulesIn(sandbox)).not.toContain('launch-dir');
});

it('adds an agent that a complete list lacks, with the command that lint names', async () => {
  const sandbox = createSandbox({
    '.memfleetrc.json': { agents: [{ dir: 'agents/a', name: 'x' }] },
    'agents/a/CLAUDE.md': 'A.\n',
    'agents/c/CLAUDE.md': 'C.\n',
  });
  const advice = (await findingsIn(sandbox)).find(({ rule }) => rule === 'agent-unlisted')?.fix ?? '';
  await succeed(sandbox, [...(/`memfleet (.*)`/.exec(advice)?.[1]?.split(' ') ?? []), '--yes']);
  expect(await rulesIn(sandbox)).toEqual([]);
  expect((await json(sandbox, ['report'])).agents).toHaveLength(3);
});

describe.skipIf(!HAS_SAMPLES)('on real fleets', () => {
  it.each(sampleNames())('raises no false alarm about the links, rules or paths of %s', async (name) => {
    const alarms = (await findingsIn(withWholeTree(sampleFleet(name), name))).filter(
      ({ rule, message }) =>
        /^(?:link-dead|symlink-broken|rule-unscoped)$/.test(rule) || message.includes('path ends'),
    );
    // This one is true: the rule has `globs:` for `paths:`.
    expect(alarms).toMatchObject(
      name === 'academic-workflow' ? [{ file: '.claude/rules/cross-artifact-review.md' }] : [],
    );
  });
});

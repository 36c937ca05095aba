import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '@memfleet/base/files';
import { applyPlan } from '@memfleet/history';
import { Draft, type Plan } from '@memfleet/history/plan';
import { emptyStyle, installHooks, withPersona } from '@memfleet/instructions';
import { type Agent, hookSitesOf } from '@memfleet/model';
import { readManifest } from '@memfleet/model/hook-script';
import { fleetIn } from '@memfleet/model/testing';
import { createSandbox, type Sandbox, type Tree } from '@memfleet/sandbox';
import { describe, expect, test } from 'vitest';
import { hasMovedText, movedFilesOf, planPutBack } from './index.ts';

const RECORD = '.claude/memfleet/slim.json';
const NOTE =
  '<!-- A hook gives this file to the main agent. Subagents do not get it, so put no hard rule here. -->\n\n';
const POINTER =
  '- `CLAUDE.main.md` (the main agent has it already): read it when your task touches Release.\n';
const LIST = `\n## More instructions\n\n${POINTER}`;
const MAIN = { path: 'CLAUDE.main.md', place: 'main', home: 'CLAUDE.md' };
const record = (files: object[], to = {}) => ({ [RECORD]: { version: 1, to, files } });

const STEPS = 'To release:\n1. Tag it.\n2. Never skip the build step.\n3. Publish.\n';
const ORIGINAL = `# Shop\n\n## History\n\nIt began small.\n\n---\n\n## Style\nUse tabs.\n\n\n## Release\n\n${STEPS}`;
const SLIMMED = {
  'CLAUDE.md': `# Shop\n\n## Style\nUse tabs.\n\n\n## Release\n\nTo release:\n2. Never skip the build step.\n\n_Excerpt from \`CLAUDE.main.md\`._\n${LIST}`,
  'CLAUDE.main.md': `${NOTE}# Shop\n\n## History\n\nIt began small.\n\n## Release\n\n${STEPS}`,
  ...record([MAIN]),
};

function fleetOf(sandbox: Sandbox) {
  const { environment } = fleetIn(sandbox);
  return fleetIn(sandbox, {
    environment: { ...environment, variables: { ...environment.variables, PATH: process.env.PATH } },
  });
}

function putBackIn(sandbox: Sandbox) {
  const fleet = fleetOf(sandbox);
  const plan = planPutBack(fleet);
  if (!plan) throw new Error('no plan');
  const draft = new Draft(fleet.files, fleet.root);
  draft.include(plan);
  return {
    ...plan,
    files: draft.files,
    read: (name: string) => readText(draft.files, sandbox.path(name)),
    warnings: plan.notes.map(({ message }) => message),
  };
}
const putBack = (tree: Tree) => putBackIn(createSandbox(tree));

/** A repo with one commit for each tree. */
function committed(...trees: Tree[]): Sandbox {
  const sandbox = createSandbox({}, { git: false });
  const env = { ...sandbox.variables, PATH: process.env.PATH };
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
      cwd: sandbox.repo,
      env,
      stdio: 'pipe',
    });
  git('init');
  for (const tree of trees) {
    sandbox.write(tree);
    git('add', '-A');
    git('commit', '-m', 'change');
  }
  return sandbox;
}

function edited(changes: Partial<Record<'CLAUDE.md' | 'CLAUDE.main.md', [string, string]>>) {
  const sandbox = committed({ 'CLAUDE.md': ORIGINAL }, SLIMMED);
  for (const [name, [from, to]] of Object.entries(changes))
    sandbox.write({ [name]: SLIMMED[name as 'CLAUDE.md'].replace(from, to) });
  return putBackIn(sandbox);
}

async function apply(sandbox: Sandbox, fill: (draft: Draft, fleet: ReturnType<typeof fleetOf>) => void) {
  const fleet = fleetOf(sandbox);
  const draft = new Draft(fleet.files, fleet.root);
  fill(draft, fleet);
  await applyPlan(draft.finish(), { stateDir: fleet.environment.stateDir, command: 'slim' });
}

describe('where the original is known', () => {
  test('git gives the exact bytes back', () => {
    const { read, summary, warnings } = edited({});
    expect(read('CLAUDE.md')).toBe(ORIGINAL);
    expect(read('CLAUDE.main.md')).toBeUndefined();
    expect(summary).toEqual(['Put CLAUDE.main.md back into CLAUDE.md.']);
    expect(warnings).toEqual([]);
  });

  test('so does the journal', async () => {
    const sandbox = createSandbox({ 'CLAUDE.md': ORIGINAL });
    await apply(sandbox, (draft) => {
      for (const [name, text] of Object.entries(SLIMMED))
        draft.write(sandbox.path(name), typeof text === 'string' ? text : JSON.stringify(text));
    });
    expect(putBackIn(sandbox).read('CLAUDE.md')).toBe(ORIGINAL);
  });

  test('a slim that is not committed, in a checkout with CRLF and a BOM', () => {
    const sandbox = committed({ 'CLAUDE.md': `\uFEFF${ORIGINAL}` });
    const windows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    sandbox.write({
      ...SLIMMED,
      'CLAUDE.md': windows(SLIMMED['CLAUDE.md']),
      'CLAUDE.main.md': windows(SLIMMED['CLAUDE.main.md']),
    });
    expect(putBackIn(sandbox).read('CLAUDE.md')).toBe(windows(ORIGINAL));
  });

  test.each([
    ['a reworded line', 'CLAUDE.main.md', 'It began small.', 'It began very small.'],
    ['a new step', 'CLAUDE.main.md', '3. Publish.\n', '3. Publish.\n4. Announce it.\n'],
    ['a deleted step', 'CLAUDE.main.md', '3. Publish.\n', ''],
    ['a new title', 'CLAUDE.md', '# Shop', '# Store'],
    ['a marked section', 'CLAUDE.md', '## Release', '<!-- memfleet:main -->\n## Release'],
  ] as const)('%s is kept in its place', (_, file, from, to) => {
    expect(edited({ [file]: [from, to] }).read('CLAUDE.md')).toBe(ORIGINAL.replace(from, to));
  });

  test.each([
    ['AGENTS.md', '@AGENTS.md\n'],
    ['AGENTS.md', undefined],
    ['.claude/CLAUDE.md', undefined],
  ])('text returns to instructions that have become %s', (name, left) => {
    const sandbox = committed({ 'CLAUDE.md': ORIGINAL }, { ...SLIMMED, '.claude/settings.json': {} });
    renameSync(sandbox.path('CLAUDE.md'), sandbox.path(name));
    if (left) sandbox.write({ 'CLAUDE.md': left });
    const { read } = putBackIn(sandbox);
    expect([read(name), read('CLAUDE.md'), read('CLAUDE.main.md')]).toEqual([ORIGINAL, left, undefined]);
  });

  test('two copies of a rule that differ are both kept', () => {
    const { read, warnings } = edited({ 'CLAUDE.md': ['the build step', 'the slow build step'] });
    expect(read('CLAUDE.md')).toContain(
      '2. Never skip the build step.\n2. Never skip the slow build step.\n3. Publish.',
    );
    expect(warnings).toEqual([expect.stringContaining('Both are kept')]);
  });

  test('an item that was moved to another list stays there', () => {
    const lists = (allowed: string, banned: string) =>
      `## Tools\n\nAllowed:\n- ls\n${allowed}\nBanned:\n${banned}- dd\n`;
    const sandbox = committed(
      { 'CLAUDE.md': lists('', '- rm\n') },
      { ...SLIMMED, 'CLAUDE.md': LIST.trimStart(), 'CLAUDE.main.md': NOTE + lists('- rm\n', '') },
    );
    expect(putBackIn(sandbox).read('CLAUDE.md')).toBe(lists('- rm\n', ''));
  });

  test('text with no heading returns to its own rule', () => {
    const sandbox = committed(
      { 'CLAUDE.md': ORIGINAL, '.claude/rules/tone.md': 'Be brief.\n' },
      {
        ...SLIMMED,
        '.claude/rules/tone.md': '',
        'CLAUDE.main.md': `${SLIMMED['CLAUDE.main.md']}\nBe brief.\n`,
      },
    );
    const { read } = putBackIn(sandbox);
    expect([read('CLAUDE.md'), read('.claude/rules/tone.md')]).toEqual([ORIGINAL, 'Be brief.\n']);
  });
});

describe('with no history', () => {
  test('a shallow clone is told how to get the old order', () => {
    const sandbox = committed({ 'CLAUDE.md': ORIGINAL }, SLIMMED);
    const head = execFileSync('git', ['rev-parse', 'HEAD'], { cwd: sandbox.repo, encoding: 'utf8' });
    sandbox.write({ '.git/shallow': head });
    expect(putBackIn(sandbox).warnings).toEqual([expect.stringMatching(/CLAUDE\.md.*git fetch --unshallow/)]);
    expect(putBackIn(committed(SLIMMED)).warnings).toEqual([]);
  });

  test('sections merge under their headings, and an excerpt into its whole', () => {
    expect(putBack(SLIMMED).read('CLAUDE.md')).toBe(
      `# Shop\n\n## Style\nUse tabs.\n\n## History\n\nIt began small.\n\n## Release\n\n${STEPS}`,
    );
  });

  test('a fence that was cut down is dropped, unless it was edited', () => {
    const whole = '## Run\n\n```sh\nmake\n# never as root\nmake install\n```\n';
    const tree = (line: string) => ({
      ...SLIMMED,
      'CLAUDE.md': `## Run\n\n\`\`\`sh\n${line}\n\`\`\`\n\n_Excerpt from \`CLAUDE.main.md\`._\n${LIST}`,
      'CLAUDE.main.md': NOTE + whole,
    });
    expect(putBack(tree('# never as root')).read('CLAUDE.md')).toBe(whole);
    expect(putBack(tree('# never as root or admin')).read('CLAUDE.md')).toBe(
      `${whole}\n\`\`\`sh\n# never as root or admin\n\`\`\`\n`,
    );
  });

  test('links lead where they did, and signposts go', () => {
    const { read } = putBack({
      'CLAUDE.md':
        '## Style\n\nSee [the map](.claude/docs/map.md#map).\n\n## Map\n\n_Moved to [`map.md`](.claude/docs/map.md#map)._\n\n## More instructions\n\n- `.claude/docs/map.md`: read it when your task touches Map.\n',
      '.claude/docs/map.md':
        '## Map\n\nSee [code](../../src/), [style](../../CLAUDE.md#style) and @Observable.\n',
      ...record([{ ...MAIN, path: '.claude/docs/map.md', place: 'demand' }]),
    });
    expect(read('CLAUDE.md')).toBe(
      '## Style\n\nSee [the map](#map).\n\n## Map\n\nSee [code](src/), [style](#style) and @Observable.\n',
    );
  });

  test('the words that the user gave a pointer stay', () => {
    const { read, warnings } = putBack({
      ...SLIMMED,
      'CLAUDE.md': SLIMMED['CLAUDE.md'].replace('touches Release.', 'touches Release. Never on Fridays.'),
    });
    expect(read('CLAUDE.md')).toContain('Never on Fridays.');
    expect(warnings).toEqual([expect.stringContaining('keeps your words')]);
  });

  test('an import of a file that goes is dropped', () => {
    expect(
      putBack({ ...SLIMMED, 'CLAUDE.md': `@CLAUDE.main.md\n\n${SLIMMED['CLAUDE.md']}` }).read('CLAUDE.md'),
    ).toBe(putBack(SLIMMED).read('CLAUDE.md'));
  });
});

describe('imported documents', () => {
  const guide = { path: 'GUIDE.md', place: 'demand', home: 'CLAUDE.md', extract: '.claude/rules/guide.md' };
  const copy =
    '<!-- Copied from GUIDE.md for subagents. Edit that file, and run `memfleet slim`. -->\n\n# Guide\n\n- Never guess.\n';
  const shared = {
    'CLAUDE.md': 'See `GUIDE.md` (read it when your task touches Guide) first.\n',
    'GUIDE.md': '# Guide\n\nWelcome.\n\n- Never guess.\n',
    '.claude/rules/guide.md': copy,
    ...record([{ ...guide, copied: [] }]),
  };

  test('the import returns, and the copy goes', () => {
    const { read, changes } = putBack(shared);
    expect([read('CLAUDE.md'), read('.claude/rules/guide.md')]).toEqual([
      'See @GUIDE.md first.\n',
      undefined,
    ]);
    expect(changes).toHaveLength(2);
  });

  test('a line that was added to the copy stays there', () => {
    const { read, warnings } = putBack({ ...shared, '.claude/rules/guide.md': `${copy}- Never shout.\n` });
    expect(read('.claude/rules/guide.md')).toBe('# Guide\n\n- Never shout.\n');
    expect(read('GUIDE.md')).toBe(shared['GUIDE.md']);
    expect(warnings).toEqual([expect.stringContaining('differ from GUIDE.md')]);
  });

  test('an extract returns to its document, which is imported even if its pointer is gone', () => {
    const { read } = putBack({
      'CLAUDE.md': '# Shop\n',
      '.claude/guide.md': '# Guide\n\nWelcome.\n',
      '.claude/rules/guide.md': '# Guide\n\n## Limits\n\n- Never guess.\n',
      ...record([{ ...guide, path: '.claude/guide.md' }]),
    });
    expect(read('.claude/guide.md')).toBe('# Guide\n\nWelcome.\n\n## Limits\n\n- Never guess.\n');
    expect(read('CLAUDE.md')).toBe('# Shop\n\n@.claude/guide.md\n');
  });
});

describe('private text', () => {
  const ignoring = () => committed({ 'CLAUDE.md': ORIGINAL, '.gitignore': 'CLAUDE.main.md\n' }, SLIMMED);

  test('what was tracked before returns from an ignored file', () => {
    expect(putBackIn(ignoring()).read('CLAUDE.md')).toBe(ORIGINAL);
  });

  test('a line that was added there does not', () => {
    const sandbox = ignoring();
    sandbox.write({ 'CLAUDE.main.md': `${SLIMMED['CLAUDE.main.md']}\nMy salary is low.\n` });
    expect(() => putBackIn(sandbox)).toThrow(
      /git ignores it, so "My salary is low." cannot go into CLAUDE.md/,
    );
  });
});

describe('channels', () => {
  const style = '.claude/output-styles/main-agent.md';
  const styled = (persona?: string) => ({
    'CLAUDE.md': `# Shop\n${LIST.replace('CLAUDE.main.md', style)}`,
    [style]: withPersona(`${emptyStyle('main-agent')}\n# Shop\n\nIt began small.\n`, persona),
    '.claude/settings.json': { outputStyle: 'main-agent' },
    ...record([{ ...MAIN, path: style }]),
  });

  test('the style goes, with its setting', () => {
    const { read } = putBack(styled());
    expect(['CLAUDE.md', style, '.claude/settings.json'].map(read)).toEqual([
      '# Shop\n\nIt began small.\n',
      undefined,
      undefined,
    ]);
  });

  test('a persona stays in the style', () => {
    const { read } = putBack(styled('You are Ada.'));
    expect(read('CLAUDE.md')).toBe('# Shop\n\nIt began small.\n');
    expect(read(style)).toBe(withPersona(emptyStyle('main-agent'), 'You are Ada.'));
    expect(read('.claude/settings.json')).toContain('main-agent');
  });

  const hooked = async (tree: Tree, ...names: string[]) => {
    const sandbox = createSandbox({ ...SLIMMED, ...tree });
    await apply(sandbox, (draft, fleet) =>
      installHooks(draft, hookSitesOf(fleet, fleet.agents[0] as Agent).own, {
        groups: [
          { name: 'persona', hooks: 1, files: [{ path: 'SOUL.md' }] },
          { name: 'instructions', hooks: 1, files: names.map((path) => ({ path })) },
          { name: 'hard-rules', hooks: 1, files: [{ path: 'CLAUDE.md' }], subagents: ['scout'] },
        ],
      }),
    );
    return sandbox;
  };

  test("only slim's groups of hooks go", async () => {
    const sandbox = await hooked({ 'SOUL.md': 'You are Ada.\n' }, 'CLAUDE.main.md');
    const { files, omit, read } = putBackIn(sandbox);
    expect(readManifest(files, sandbox.path('.claude/memfleet'))?.groups.map(({ name }) => name)).toEqual([
      'persona',
    ]);
    expect(read('.claude/settings.json')).not.toMatch(/instructions|SubagentStart/);
    expect(omit).toEqual(['scout']);
  });

  test('a file that only the hook knows of stops the plan', async () => {
    const sandbox = await hooked({ 'extra.md': 'Delegate.\n' }, 'CLAUDE.main.md', 'extra.md');
    expect(() => putBackIn(sandbox)).toThrow(/no record of where it came from/);
  });
});

describe('the record', () => {
  test('follows agents that were renamed or copied', () => {
    const agent = (name: string) => ({
      [`agents/${name}/CLAUDE.md`]: SLIMMED['CLAUDE.md'],
      [`agents/${name}/CLAUDE.main.md`]: SLIMMED['CLAUDE.main.md'],
      [`agents/${name}/.claude/settings.json`]: {},
    });
    const ann = { ...MAIN, path: 'agents/ann/CLAUDE.main.md', home: 'agents/ann/CLAUDE.md' };
    const sandbox = committed(
      { 'agents/ann/CLAUDE.md': ORIGINAL },
      { ...agent('ann'), ...record([ann], { 'agents/ann/CLAUDE.md#Style': 'keep' }) },
    );
    cpSync(sandbox.path('agents/ann'), sandbox.path('agents/bob'), { recursive: true });
    renameSync(sandbox.path('agents/ann'), sandbox.path('agents/zed'));
    const { read, to, warnings } = putBackIn(sandbox);
    expect(['ann', 'bob', 'zed'].map((name) => read(`agents/${name}/CLAUDE.md`))).toEqual([
      undefined,
      ORIGINAL,
      ORIGINAL,
    ]);
    expect(to).toMatchObject({ 'agents/zed/CLAUDE.md#Style': 'keep' });
    expect(warnings).toEqual([]);
    expect(movedFilesOf(fleetOf(sandbox))).toEqual(
      ['bob', 'zed'].map((name) => sandbox.path(`agents/${name}/CLAUDE.main.md`)),
    );
  });

  test('gives each agent its own import, where they have files of one name', () => {
    const names = ['ann', 'bob'];
    const tree = names.flatMap((name) => [
      [`agents/${name}/CLAUDE.md`, '`own.md` (read it when your task touches Own)\n'],
      [`agents/${name}/own.md`, '# Own\n'],
      [`agents/${name}/.claude/settings.json`, {}],
    ]);
    const files = names.map((name) => ({
      path: `agents/${name}/own.md`,
      place: 'main',
      home: `agents/${name}/CLAUDE.md`,
      extract: `agents/${name}/.claude/rules/own.md`,
      copied: [],
    }));
    const { read } = putBack({ ...Object.fromEntries(tree), ...record(files) });
    expect(names.map((name) => read(`agents/${name}/CLAUDE.md`))).toEqual(['@own.md\n', '@own.md\n']);
  });

  test('choices name the home file, and none grows to all of it', () => {
    const to = { Style: 'keep', '=CLAUDE.main.md#History': 'demand', 'CLAUDE.main.md': 'main' };
    expect(putBack({ ...SLIMMED, ...record([MAIN], to) }).to).toEqual({
      Style: 'keep',
      '=CLAUDE.md#History': 'demand',
    });
  });

  test.each([
    ['as slim wrote them', '---\npaths:\n  - "web/**"\n---\n', { Web: 'paths:web/**' }, 0],
    ['in other quotes', "---\npaths:\n  - 'web/**'\n---\n", { Web: 'paths:web/**' }, 0],
    ['changed', '---\npaths:\n  - "**/*.tsx"\n---\n', {}, 1],
    ['added to', '---\npaths:\n  - "web/**"\n  - "app/**"\n---\n', {}, 1],
    ['removed', '', {}, 0],
  ])('a glob stays chosen only while its rule has it: paths %s', (_, head, kept, warned) => {
    const rule = { path: '.claude/rules/web.md', place: 'paths:web/**', home: 'CLAUDE.md' };
    const { to, read, warnings } = putBack({
      'CLAUDE.md': '# Shop\n',
      [rule.path]: `${head}\n# Shop\n\n## Web\n\nPages are in React.\n`,
      ...record([rule], { Web: rule.place, Style: 'keep' }),
    });
    expect(to).toEqual({ ...kept, Style: 'keep' });
    expect(read('CLAUDE.md')).toBe('# Shop\n\n## Web\n\nPages are in React.\n');
    expect(warnings).toEqual(Array(warned).fill(expect.stringContaining(`The frontmatter of ${rule.path}`)));
  });

  test.each([[{}], [{ [RECORD]: { version: 2 } }]])('is not read if absent or of a later format', (tree) => {
    const fleet = fleetOf(createSandbox({ 'CLAUDE.md': ORIGINAL, ...tree }));
    expect([planPutBack(fleet), hasMovedText(fleet), movedFilesOf(fleet)]).toEqual([undefined, false, []]);
  });

  test('with only choices has no moved text', () => {
    const sandbox = createSandbox({ 'CLAUDE.md': ORIGINAL, ...record([]) });
    expect(hasMovedText(fleetOf(sandbox))).toBe(false);
    expect(putBackIn(sandbox).changes).toEqual([]);
  });

  test('that a release wrote is put back in full', async () => {
    const sandbox = createSandbox();
    cpSync(join(import.meta.dirname, '../../../../test/formats/slim-v1/repo'), sandbox.repo, {
      recursive: true,
    });
    expect(hasMovedText(fleetOf(sandbox))).toBe(true);
    const { omit, read } = putBackIn(sandbox);
    expect(omit).toEqual(['scout']);
    expect(read('CLAUDE.md')?.match(/^[#@].*/gm)).toEqual([
      '# Project',
      '@GUIDE.md',
      '## Style',
      '## Delegation',
      '## History',
    ]);
    await apply(sandbox, (draft, fleet) => draft.include(planPutBack(fleet) as Plan));
    const names = ['CLAUDE.main.md', '.claude/docs', '.claude/rules', '.claude/memfleet/hook.cjs', RECORD];
    expect(names.filter((name) => existsSync(sandbox.path(name)))).toEqual([RECORD]);
  });
});

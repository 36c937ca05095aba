import { Symlink } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { filler, project, section } from './testing.ts';

const TITLE = '# Parcels\n\nA delivery service.\n\n';
const COMMANDS = section('Commands', '```sh\nmake test\n```');
const USUAL = TITLE + COMMANDS + section('Conventions') + section('Delegation') + section('API reference');
const moved = ({ sections }: { sections: { id: string; from: string; place: string }[] }) =>
  sections.filter(({ from, place }) => from !== place).map(({ id, place }) => `${id.split('#')[1]} ${place}`);

describe('how much moves', () => {
  it('is nothing within the budget', () => {
    expect(project({ 'CLAUDE.md': USUAL }).plan({ onDemand: true }).changes).toEqual([]);
  });

  it.each([
    [4_500, ['Delegation main']],
    [3_000, ['Delegation main', 'API reference main']],
    [1_000, ['Conventions main', 'Delegation main', 'API reference main']],
  ])('is what a budget of %i takes, the least useful first', async (budget, expected) => {
    const repo = project({ 'CLAUDE.md': USUAL });
    expect(moved(await repo.slim({ budget }))).toEqual(expected);
    expect(repo.subagent().length).toBeLessThanOrEqual(budget);
    for (const line of USUAL.split('\n')) expect(repo.main()).toContain(line);
    expect(repo.plan({ budget }).changes).toEqual([]);
  });

  it('leaves a file that its owner could have written', async () => {
    const repo = project({ 'CLAUDE.md': USUAL });
    await repo.slim({ budget: 1_000, onDemand: true });
    expect(repo.read('CLAUDE.md')).toBe(`${TITLE}${COMMANDS}## More instructions

- \`CLAUDE.main.md\` (the main agent has it already): read it when your task touches Conventions and Delegation.
- \`.claude/docs/api-reference.md\`: read it when your task touches API reference.
`);
    expect(repo.read('.claude/docs/api-reference.md')).toBe(
      `# Parcels\n\n${section('API reference').trimEnd()}\n`,
    );
    expect(repo.main()).not.toContain('api reference number');
  });

  it('is only the new text after the file has grown, which joins its heading', async () => {
    const repo = project({ 'CLAUDE.md': USUAL });
    await repo.slim({ budget: 4_500 });
    repo.write({ 'CLAUDE.md': `${repo.read('CLAUDE.md')}\n${section('Delegation', filler('newer'))}` });
    expect(moved(await repo.slim({ budget: 4_500 }))).toEqual(['Delegation main']);
    expect(repo.read('CLAUDE.main.md')?.match(/^#.*|(?:delegation|newer) number 0/gm)).toEqual([
      '# Parcels',
      '## Delegation',
      'delegation number 0',
      'newer number 0',
    ]);
  });

  it('says so if the hard rules alone pass the budget, and keeps the commands', async () => {
    const repo = project({ 'CLAUDE.md': USUAL + section('Rules') });
    expect((await repo.slim({ budget: 1_000 })).notes.map(({ message }) => message).join('\n')).toContain(
      'they alone pass the budget',
    );
    expect(repo.subagent()).toMatch(/make test[\s\S]*rules number 29/);
    expect(repo.plan({ budget: 1_000 }).changes).toEqual([]);
  });

  it('can put what the main thread has on demand later', async () => {
    const repo = project({ 'CLAUDE.md': USUAL });
    await repo.slim({ budget: 3_000 });
    expect(moved(await repo.slim({ onDemand: true }))).toEqual(['API reference demand']);
    expect(repo.read('CLAUDE.md')).toContain('already): read it when your task touches Delegation.');
  });
});

describe('hard rules', () => {
  const leftOf = async (body: string) => {
    const repo = project({ 'CLAUDE.md': TITLE + section('Notes', `${body}\n\n${filler('note')}`) });
    await repo.slim({ to: { Notes: 'main' } });
    return {
      left: repo.read('CLAUDE.md')?.slice(TITLE.length).split('## More')[0],
      gone: repo.read('CLAUDE.main.md'),
    };
  };

  it.each([
    'Never push to main.',
    '- No relative imports.',
    '**IMPORTANT**: squash first.',
    '**File size rule:** 300 lines.',
    'You must run these:\n\n- lint\n- test',
    'Always start it so:\n\n```sh\nmake dev\n```',
    '<important>\n\nSquash first.\n\n</important>',
    '<!-- memfleet:keep -->\nSquash first.',
    'No edites los archivos generados.',
    'Não altere as migrações antigas.',
    'Il faut lancer les tests.',
    'Jede Änderung muss getestet werden.',
    'Jangan ubah berkas ini.',
    'Không được sửa tệp này.',
    'Ana dala asla gönderme.',
    '항상 테스트를 실행한다.',
    '本番DBは変更しない。',
    '禁止提交密钥。',
  ])('stay under their heading, and nowhere else: %s', async (rule) => {
    const { left, gone } = await leftOf(`${rule}\n\nThe notes follow.`);
    expect(left).toBe(section('Notes', rule));
    expect(gone).not.toContain(rule.split('\n').at(-1));
  });

  it.each(['**Framework:** React', '**Fast.** It starts in a second.', '```ts\ntype Nothing = never;\n```'])(
    'do not include %s',
    async (text) => {
      expect((await leftOf(text)).left).toBe('');
    },
  );

  const steps = filler('step', 12).replace(
    /^- (.*?(\d+))/gm,
    (_, rest, number) => `${Number(number) + 1}. ${rest}`,
  );
  const rows = filler('row', 12).replace(/^- (.*)/gm, '| x | $1 |');
  it.each([
    [`${steps}\n13. Never skip this.`, '13. Never skip this.'],
    [
      `| A | B |\n|---|---|\n${rows}\n| y | Never skip this. |`,
      '| A | B |\n|---|---|\n| y | Never skip this. |',
    ],
    [
      `\`\`\`sh\n${filler('line', 12)}\n\n# never on Fridays\nmake deploy\n\`\`\``,
      '```sh\n# never on Fridays\nmake deploy\n```',
    ],
  ])('are copied out of a block that moves whole: %#', async (block, copy) => {
    const { left, gone } = await leftOf(`${block}\n\nThe notes follow.`);
    expect(left).toBe(section('Notes', `${copy}\n\n_Excerpt from \`CLAUDE.main.md\`._`));
    expect(gone).toContain(block);
  });

  it('do not part a pair of tags from the section inside', async () => {
    const tagged = (tag: string, heading: string) => `<${tag}>\n${section(heading).trimEnd()}\n</${tag}>\n\n`;
    const repo = project({
      'CLAUDE.md':
        TITLE + tagged('our_style', 'Conventions') + tagged('our_past', 'History') + section('Testing'),
    });
    await repo.slim({ budget: 4_000 });
    expect(repo.read('CLAUDE.md')).toContain(TITLE + tagged('our_style', 'Conventions') + section('Testing'));
    expect(repo.read('CLAUDE.main.md')).toContain(`# Parcels\n\n${tagged('our_past', 'History').trimEnd()}`);
  });

  it('do not part sections that are steps', () => {
    const text = `${TITLE}## Release\n\n### Step 1: Tag\n\n${filler('tag')}\n\n### Step 2: Push\n\n${filler('push')}\n`;
    expect(moved(project({ 'CLAUDE.md': text }).plan({ budget: 2_500 }))).toEqual(['Release main']);
  });
});

describe('links and imports', () => {
  it('still lead where they did', async () => {
    const body = `See [the guide](docs/guide.md), [the commands](#commands), [the site](https://a.example) and [the spec][spec].\n\n${filler('api')}`;
    const repo = project({
      'CLAUDE.md': `${TITLE}Go to [the API](#api-reference).\n\n${COMMANDS}${section('API reference', body)}${section('History')}[spec]: docs/spec.md\n`,
      'README.md': '[Past](CLAUDE.md#history)\n',
    });
    await repo.slim({ to: { 'API reference': 'demand', History: 'main' } });
    expect(repo.read('CLAUDE.md')).toContain('[the API](.claude/docs/api-reference.md#api-reference)');
    expect(repo.read('.claude/docs/api-reference.md')).toMatch(
      /\[the guide\]\(\.\.\/\.\.\/docs\/guide\.md\), \[the commands\]\(\.\.\/\.\.\/CLAUDE\.md#commands\), \[the site\]\(https:\/\/a\.example\)[\s\S]*\[spec\]: \.\.\/\.\.\/docs\/spec\.md/,
    );
    expect(repo.read('CLAUDE.md')).toContain('## History');
  });

  const GUIDE = `# Guide\n\nNever guess.\n\n@inner.md\n\n${section('Examples')}`;
  it('leave a document of the agent where it is, and move its rules and imports to a rule file', async () => {
    const repo = project({
      'CLAUDE.md': `${TITLE}Also @.claude/docs/guide.md\n`,
      '.claude/docs/guide.md': GUIDE,
      '.claude/docs/inner.md': 'Use tabs.\n',
    });
    await repo.slim({ budget: 1_000 });
    expect(repo.read('CLAUDE.md')).toBe(
      `${TITLE}Also \`.claude/docs/guide.md\` (read it when your task touches Guide)\n`,
    );
    expect(repo.read('.claude/rules/guide.md')).toBe('# Guide\n\nNever guess.\n\n@../docs/inner.md\n');
    expect(repo.read('.claude/docs/guide.md')).not.toContain('Never guess.');
    expect(repo.subagent()).toContain('Use tabs.');
    expect(repo.main()).toContain('examples number 29');
    expect(repo.plan({ budget: 1_000 }).changes).toEqual([]);
  });

  it('never edit a document that others read, and keep its copy current', async () => {
    const agents = GUIDE + COMMANDS;
    const repo = project({
      'CLAUDE.md': '@AGENTS.md\n',
      'AGENTS.md': agents,
      'inner.md': section('History'),
    });
    await repo.slim({ budget: 1_000 });
    expect(repo.read('AGENTS.md')).toBe(agents);
    expect(repo.subagent()).toMatch(/Never guess\.\n\n`inner\.md` \(read it when[\s\S]*make test/);
    expect(repo.main()).toMatch(/examples number 29/);
    expect(repo.main()).toMatch(/history number 29/);
    expect(repo.plan({ budget: 1_000 }).changes).toEqual([]);

    repo.write({ 'AGENTS.md': agents.replace('Never guess.', 'Never assume.') });
    await repo.slim({ budget: 1_000 });
    expect(repo.subagent().match(/Never \w+/g)).toEqual(['Never assume']);
  });
});

describe('files that others use', () => {
  it('keep their markers, and get no second copy after their tool has run again', async () => {
    const text = `${TITLE}<!-- gen:start -->\n${section('Structure')}<!-- gen:end -->\n\n${COMMANDS}`;
    const repo = project({ 'CLAUDE.md': text });
    expect((await repo.slim({ budget: 1_000 })).notes.map(({ message }) => message).join('\n')).toContain(
      'Another tool writes',
    );
    const [left, main] = [repo.read('CLAUDE.md') ?? '', repo.read('CLAUDE.main.md')];
    expect(left).toContain(`<!-- gen:start -->\n\n<!-- gen:end -->\n\n${COMMANDS}`);
    repo.write({ 'CLAUDE.md': left.replace('\n<!-- gen:end', `${section('Structure')}<!-- gen:end`) });
    await repo.slim({ budget: 1_000 });
    expect([repo.read('CLAUDE.md'), repo.read('CLAUDE.main.md')]).toEqual([left, main]);
  });

  it('stay linked, and tell other agents to read the rest', async () => {
    const repo = project({ 'AGENTS.md': USUAL, 'CLAUDE.md': new Symlink('AGENTS.md') });
    expect((await repo.slim({ budget: 3_000 })).notes.map(({ message }) => message).join('\n')).toContain(
      'Other coding agents',
    );
    expect(repo.read('AGENTS.md')).toContain('any other main agent must read it first');
    expect(repo.read('CLAUDE.md')).toBe(repo.read('AGENTS.md'));
  });

  it('still reach the main thread of each agent that loads them', async () => {
    const repo = project({ 'CLAUDE.md': USUAL, 'agents/ann/CLAUDE.md': '# Ann\n' });
    await repo.slim({ budget: 1_000, onDemand: true });
    expect(repo.main('ann')).toContain('api reference number 29');
    expect(repo.subagent(undefined, 'ann')).toContain('`CLAUDE.main.md` (from the repo root;');
  });

  it.each([
    [{ 'CLAUDE.local.md': USUAL }, 'it is private'],
    [{ 'CLAUDE.md': USUAL, '.gitignore': 'CLAUDE.md\n' }, 'git ignores it'],
    [{ 'CLAUDE.md': '# P\n', '~/.claude/CLAUDE.md': USUAL }, 'outside the repo'],
  ])('are left alone if they are private: %#', (tree, reason) => {
    const { changes, notes } = project(tree).plan({ budget: 1_000 });
    expect(changes).toEqual([]);
    expect(notes[0]?.message).toContain(reason);
  });
});

describe('scoped rules', () => {
  const TREE = { 'web/a.ts': '', 'api/a.rs': '', 'api/b.rs': '', 'api/c.rs': '' };
  it.each([
    ['Pages (web/)', filler('page'), 'web.md', 'web/**'],
    ['Rust conventions', filler('crate'), 'rs-files.md', '**/*.rs'],
    [
      'Handlers',
      `\`api/a.rs\` calls \`api/b.rs\` and \`api/c.rs\`.\n\n${filler('handler')}`,
      'api.md',
      'api/**',
    ],
  ])('take %s', async (heading, body, name, glob) => {
    const repo = project({ ...TREE, 'x/1': '', 'x/2': '', 'CLAUDE.md': TITLE + section(heading, body) });
    await repo.slim({ budget: 500, onDemand: true });
    expect(repo.read(`.claude/rules/${name}`)).toBe(
      `---\npaths:\n  - "${glob}"\n---\n\n# Parcels\n\n## ${heading}\n\n${body}\n`,
    );
  });

  it.each(['paths:gone/**', 'paths:**', 'elsewhere'])('refuse %s', (place) => {
    expect(() => project({ ...TREE, 'CLAUDE.md': USUAL }).plan({ to: { Conventions: place } })).toThrow(
      /matches|no place/,
    );
  });
});

describe('choices', () => {
  it('last, and can bring a section back', async () => {
    const repo = project({ 'CLAUDE.md': USUAL });
    expect(moved(await repo.slim({ budget: 4_500, keep: ['delegation'] }))).toEqual(['API reference main']);
    expect(moved(await repo.slim({ budget: 3_000 }))).toEqual(['Conventions main']);
    await repo.slim({ keep: ['CLAUDE.md#Conventions', 'API reference'] });
    expect(repo.read('CLAUDE.md')?.split('\n').sort()).toEqual(`${USUAL.trimEnd()}\n`.split('\n').sort());
    expect([repo.read('CLAUDE.main.md'), repo.read('.claude/memfleet/hook.cjs')]).toEqual([
      undefined,
      undefined,
    ]);
  });

  it('must name a section', () => {
    expect(() => project({ 'CLAUDE.md': USUAL }).plan({ keep: ['Deleg'] })).toThrow(
      'no section is named "Deleg"',
    );
  });

  it('can come from a plan file, with the wording of a pointer that later runs leave', async () => {
    const repo = project({ 'CLAUDE.md': USUAL });
    const sections = repo.plan({ budget: 4_500 }).sections.map(({ id }) => ({
      id,
      place: id.endsWith('Conventions') ? ('main' as const) : ('keep' as const),
    }));
    const judged = (when: string) => ({
      budget: 4_500,
      judged: { sections, pointers: [{ file: 'CLAUDE.main.md', when }] },
    });
    expect(() => repo.plan(judged('you read @secrets.md'))).toThrow('cannot be used');
    expect(moved(await repo.slim(judged('you write code')))).toEqual(['Conventions main']);
    expect(moved(await repo.slim({ budget: 3_000 }))).toEqual(['API reference main']);
    expect(repo.read('CLAUDE.md')).toContain('read it when you write code.');
  });
});

describe('an output style', () => {
  const STYLE = '.claude/output-styles/main-agent.md';
  it('takes the text with no hook, for later runs too, and gives it back', async () => {
    const repo = project({ 'CLAUDE.md': USUAL });
    await repo.slim({ budget: 4_500, via: 'style' });
    await repo.slim({ budget: 3_000 });
    expect(repo.read(STYLE)).toMatch(
      /keep-coding-instructions: true\n[\s\S]*## Delegation[\s\S]*## API reference/,
    );
    expect(JSON.parse(repo.read('.claude/settings.json') ?? '')).toEqual({ outputStyle: 'main-agent' });
    await repo.slim({ via: 'hook' });
    expect(repo.read(STYLE)).toBeUndefined();
    expect(repo.read('.claude/settings.json')).not.toContain('outputStyle');
    expect(repo.main()).toContain('delegation number 29');
    expect(repo.read('CLAUDE.md')).not.toContain('output-styles');
  });

  it.each(['~/.claude/settings.json', '.claude/settings.json', '.claude/settings.local.json'])(
    'does not displace one in %s',
    async (file) => {
      const repo = project({ 'CLAUDE.md': USUAL, [file]: { outputStyle: 'Explanatory' } });
      expect(
        (await repo.slim({ budget: 4_500, via: 'style' })).notes.map(({ message }) => message).join('\n'),
      ).toContain('sets the style "Explanatory"');
      expect(repo.read(STYLE)).toBeUndefined();
      expect(repo.main()).toContain('delegation number 29');
    },
  );

  it('is the way out where hooks are off', () => {
    const repo = project({ 'CLAUDE.md': USUAL, '.claude/settings.json': { disableAllHooks: true } });
    expect(() => repo.plan({ budget: 4_500 })).toThrow('disableAllHooks is true');
    expect(moved(repo.plan({ budget: 4_500, via: 'style' }))).toEqual(['Delegation main']);
  });
});

it('gives an omitted subagent the hard rules of the day, and nothing else', async () => {
  const definition = (name: string) => `---\nname: ${name}\ndescription: d\n---\nLook.\n`;
  const repo = project({
    'CLAUDE.md': `${USUAL}Never guess.\n`,
    '.claude/agents/a.md': definition('scout'),
    '.claude/agents/b.md': definition('clerk'),
  });
  await repo.slim({ omit: ['scout'] });
  repo.write({ 'CLAUDE.md': `${USUAL}Never assume.\n` });
  expect(repo.subagent('scout')).toMatch(/^Look\.\n[\s\S]*## API reference\n\nNever assume\.\s*$/);
  expect(repo.subagent('scout')).not.toContain('number');
  expect(repo.subagent('clerk').match(/Never assume/g)).toHaveLength(1);
  await repo.slim({ omit: ['clerk'] });
  for (const type of ['scout', 'clerk'])
    expect(repo.subagent(type).match(/Never assume|number/g)).toEqual(['Never assume']);
  expect(repo.plan().changes).toEqual([]);
  expect(() => repo.plan({ omit: ['nobody'] })).toThrow('no subagent');
});

it('treats a file with CRLF, a BOM and frontmatter like a clean one', async () => {
  const saved = (text = '') => `\uFEFF---\nowner: me\n---\n${text}`.replaceAll('\n', '\r\n');
  const [clean, odd] = [project({ 'CLAUDE.md': USUAL }), project({ 'CLAUDE.md': saved(USUAL) })];
  for (const repo of [clean, odd]) await repo.slim({ budget: 3_000 });
  expect(odd.read('CLAUDE.md')).toBe(saved(clean.read('CLAUDE.md')));
  expect(odd.read('CLAUDE.main.md')).toBe(clean.read('CLAUDE.main.md')?.replaceAll('\n', '\r\n'));
});

it('gives main-only text once to each of the agents that start in one directory', async () => {
  const repo = project({
    'CLAUDE.md': USUAL,
    '.claude/agents/lead.md': '---\nname: lead\ndescription: d\n---\nLead.\n',
    '.memfleetrc.json': { agents: [{ agent: 'lead' }, { name: 'night', model: 'haiku' }] },
  });
  await repo.slim({ budget: 1_000 });
  const [moved = ''] = USUAL.split('\n').filter(
    (line) => line.length > 30 && !repo.subagent().includes(line),
  );
  expect(['repo', 'lead', 'night'].map((agent) => repo.main(agent).split(moved).length - 1)).toEqual([
    1, 1, 1,
  ]);
  expect(repo.plan().changes).toEqual([]);
});

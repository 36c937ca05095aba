import { applyUndo, planUndo, type UndoPlan } from '@memfleet/history';
import { Symlink } from '@memfleet/sandbox';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseSlimPlanFile, slimPlanFileText } from '../plan-file.ts';
import { filler, section } from '../testing.ts';
import { ALL, notesOf, pointerTo, repo, table } from './testing.ts';

const FILES = section('Files', table());
const SHOP = `# Shop\n\n${FILES}## Style\n\nUse tabs.\n`;
const MOVED = '.claude/docs/files.md';
const WORKER = '.claude/agents/general-purpose.md';

describe("the owner's choice", () => {
  const LEGACY =
    '## Legacy\n\nThe following applies only to `legacy/`:\n\n### Formatting\n\nNever run the formatter.\n\nException: new files.\n';
  const STEPS = `## Release\n\nDo not skip a step.\n\n${Array.from({ length: 11 }, (_, at) => `${at + 1}. ${at === 3 ? 'Never rush' : 'Do'} part ${at}.`).join('\n')}\n`;

  test.each([
    ['Legacy', LEGACY],
    ['Release', STEPS],
  ])('moves %s whole, and leaves no excerpt', async (name, text) => {
    const shop = repo({ 'CLAUDE.md': `# Shop\n\n${text}\n## Style\n\nUse tabs.\n` });
    const plan = await shop.slim({ to: { [name]: 'demand' } });
    expect(shop.read(`.claude/docs/${name.toLowerCase()}.md`)).toBe(text);
    expect(shop.main()).not.toMatch(/Never|applies only|Exception|skip/);
    expect(notesOf(plan)).toContain('may hold a hard rule');
  });

  test("is measured against today's instructions", () => {
    const { briefs } = repo({ 'CLAUDE.md': SHOP }).plan({ to: { Files: 'demand' }, budget: 1 });
    expect(briefs.map(({ before }) => before)).toEqual([SHOP.trim().length]);
  });

  test('gets a warning where a rule would load without its scope', () => {
    const shop = repo({ 'CLAUDE.md': `# Shop\n\n${LEGACY}`, 'src/a.ts': '' });
    expect(notesOf(shop.plan({ to: { Formatting: 'paths:*.ts' } }))).toContain(
      'without the text of CLAUDE.md#Legacy',
    );
  });

  test('goes from one place to another, and back', async () => {
    const shop = repo({ 'CLAUDE.md': SHOP, 'src/a.ts': '' });
    await shop.slim({ to: { Files: 'demand' } });
    await shop.slim({ to: { Files: 'paths:src/**' } });
    expect(shop.read(MOVED)).toBeUndefined();
    expect(shop.read('.claude/rules/files.md')).toBe(`---\npaths:\n  - "src/**"\n---\n\n${FILES.trim()}\n`);
    expect(shop.plan().changes).toEqual([]);
    await shop.slim({ to: { Files: 'keep' } });
    expect(shop.read('CLAUDE.md')).toBe(SHOP);
    expect(shop.touched()).toEqual([]);
  });

  test.each([
    ['changed', '  - "src/**"', '  - "**/*.ts"'],
    ['added to', '  - "src/**"', '  - "src/**"\n  - "lib/**"'],
    ['removed', '---\npaths:\n  - "src/**"\n---\n\n', ''],
  ])('keeps paths that the user has %s by hand', async (_, from, to) => {
    const rule = '.claude/rules/files.md';
    const shop = repo({ 'CLAUDE.md': SHOP, 'src/a.ts': '', 'lib/b.ts': '' });
    await shop.slim({ to: { Files: 'paths:src/**' } });
    const edited = shop.read(rule)?.replace(from, to) ?? '';
    shop.write({ [rule]: edited });
    expect(shop.touched({})).toEqual([]);
    await shop.slim();
    expect(shop.read(rule)).toBe(edited);
    expect(shop.plan().changes).toEqual([]);
  });

  test('a new choice overrules paths that were edited by hand', async () => {
    const rule = '.claude/rules/files.md';
    const shop = repo({ 'CLAUDE.md': SHOP, 'src/a.ts': '' });
    await shop.slim({ to: { Files: 'paths:src/**' } });
    const written = shop.read(rule) ?? '';
    shop.write({ [rule]: written.replace('src/**', '*.ts') });
    await shop.slim();
    await shop.slim({ to: { Files: 'paths:src/**' } });
    expect(shop.read(rule)).toBe(written);
  });

  test('keeps an import that the user has written beside the pointer', async () => {
    const shop = repo({ 'CLAUDE.md': SHOP });
    await shop.slim({ to: { Files: 'demand' } });
    shop.write({ 'CLAUDE.md': `@${MOVED}\n\n${shop.read('CLAUDE.md')}` });
    expect(shop.touched({})).toEqual([]);
  });

  test.each(['src/**, lib/**', '*.{ts,tsx}'])('paths:%s is not taken for an edit', async (glob) => {
    const shop = repo({ 'CLAUDE.md': SHOP, 'src/a.ts': '', 'lib/b.ts': '' });
    await shop.slim({ to: { Files: `paths:${glob}` } });
    expect(shop.plan().changes).toEqual([]);
  });

  test.each(['@docs/api.md', '- **API**: @./docs/api.md'])(
    'turns the import "%s" into a pointer',
    async (line) => {
      const text = `# Shop\n\n${line}\n  - Its routes\n`;
      const shop = repo({ 'CLAUDE.md': text, 'docs/api.md': `# API\n\n${section('Verbs')}` });
      expect(shop.touched({ to: { 'api.md': 'demand' } })).toEqual(['CLAUDE.md']);
      await shop.slim({ to: { 'api.md': 'demand' } });
      expect(shop.main()).not.toContain('verbs number');
      expect(shop.plan().changes).toEqual([]);
      await shop.slim({ keep: ['api.md'] });
      expect(shop.read('CLAUDE.md')).toBe(text);
    },
  );
});

describe('globs', () => {
  const shop = () =>
    repo({
      'CLAUDE.md': SHOP,
      'src/a.ts': '',
      'docs/a.md': '',
      'app/[id]/a.tsx': '',
      'app/(auth)/a.tsx': '',
    });

  test.each([
    ['./src/**', 'Write paths:src/**'],
    ['app/[id]/**', 'Write paths:app/\\[id\\]/**'],
    ['*.@(ts|tsx)', 'Write paths:*.{ts,tsx}'],
    ['!docs/**', 'Name the files'],
    ['src/**,scr/**', 'Name the files'],
    ['**', 'Name the files'],
  ])('%s is refused', (glob, cure) => {
    expect(() => shop().plan({ to: { Files: `paths:${glob}` } })).toThrow(
      expect.objectContaining({ code: 'usage', nextStep: expect.stringContaining(cure) }),
    );
  });

  test('app/(auth)/** is accepted', () => {
    expect(shop().touched({ to: { Files: 'paths:app/(auth)/**' } })).toContain('.claude/rules/files.md');
  });
});

describe('the free fix', () => {
  const RULE = '.claude/rules/api.md';
  const rule = (scope: string, body = FILES) => `---\n${scope}\n---\n${body}`;
  const withRule = (text: string, more = {}) =>
    repo({ 'CLAUDE.md': SHOP, 'src/a.ts': '', [RULE]: text, ...more });

  test.each([
    ['globs: src/**', 'paths: src/**'],
    ['globs: *.ts', 'paths: "*.ts"'],
    ['globs: ["*.ts", "*.tsx"]', 'paths: ["*.ts", "*.tsx"]'],
  ])('comes first, and moves nothing out of a rule with %s', async (before, after) => {
    const shop = withRule(rule(before));
    await shop.slim({ onDemand: true, budget: 1500 });
    expect(shop.read(RULE)).toBe(rule(after));
    expect(shop.read('CLAUDE.md')).toBe(SHOP);
  });

  test.each([
    ['matches no file', rule('globs: lib/**'), {}],
    ['would never match', rule('globs: ./src/**'), {}],
    ['is imported too', rule('globs: src/**'), { '.claude/rules/web.md': '@api.md\n' }],
    ['imports a file', rule('globs: src/**', '@../../more.md\n'), { 'more.md': 'Be kind.\n' }],
  ])('is left, with a note, where the rule %s', (_, text, more) => {
    const shop = withRule(text, more);
    expect(shop.touched()).not.toContain(RULE);
    expect(notesOf(shop.plan(ALL))).toContain(`${RULE} always loads`);
  });

  test('is not for a rule that is meant for all files, nor for a plain slim', () => {
    const options = { onDemand: true };
    expect(withRule(rule('globs: src/**\nalwaysApply: true')).touched(options)).toEqual([]);
    expect(withRule(rule('globs: src/**')).touched({ budget: 1 })).toEqual([]);
  });
});

describe('files that slim leaves alone', () => {
  test.each([
    ['AGENTS.md', { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': SHOP }],
    ['a link to AGENTS.md', { 'CLAUDE.md': new Symlink('AGENTS.md'), 'AGENTS.md': SHOP }],
    ['a copy of AGENTS.md', { 'CLAUDE.md': SHOP, 'AGENTS.md': SHOP }],
    ["a product's document", { 'CLAUDE.md': '@docs/guide.md\n', 'docs/guide.md': SHOP }],
    ['a CLAUDE.md with an ignored .claude', { 'CLAUDE.md': SHOP, '.gitignore': '.claude/docs\n' }],
  ])('%s', (_, tree) => {
    const shop = repo(tree);
    expect(shop.touched()).toEqual([]);
    expect(() => shop.plan({ to: { Files: 'demand' } })).toThrow('cannot move');
  });

  test.each([
    ['CLAUDE.local.md', {}],
    ['~/.claude/CLAUDE.md', {}],
    ['../CLAUDE.md', {}],
    ['.claude/rules/mine.md', { '.gitignore': 'mine.md\n' }],
  ])("%s, also where the team's choice names one of its headings", async (name, more) => {
    const personal = section('Files', table('private'));
    const shop = repo({ 'CLAUDE.md': SHOP, [name]: personal, ...more });
    const options = { ...ALL, to: { Files: 'demand' } };
    expect(shop.touched(options)).toEqual([MOVED, 'CLAUDE.md']);
    await shop.slim(options);
    expect(shop.read(name)).toBe(personal);
    expect(`${shop.read(MOVED)}${shop.read(WORKER)}`).not.toContain('private');
  });

  test('a moved file that has become private is not brought back', async () => {
    const shop = repo({ 'CLAUDE.md': SHOP });
    await shop.slim(ALL);
    shop.write({ '.gitignore': 'files.md\n', [MOVED]: `${shop.read(MOVED)}\nMy salary is low.\n` });
    expect(() => shop.plan({ keep: ['Files'] })).toThrow('git ignores it');
    expect(shop.touched()).toEqual([]);
  });

  test('an import that has become private gives no line to a tracked file', async () => {
    const shop = repo({ 'CLAUDE.md': '# Shop\n\n@.claude/notes.md\n', '.claude/notes.md': SHOP });
    await shop.slim(ALL);
    const notes = `${shop.read('.claude/notes.md')}\n${section('Routes', table('private'))}`;
    shop.write({ '.gitignore': 'notes.md\n', '.claude/notes.md': notes });
    expect(shop.touched()).toEqual([]);
    await shop.slim(ALL);
    expect(shop.read(WORKER) ?? '').not.toContain('private');
  });

  test('a file that has the name already', () => {
    expect(repo({ 'CLAUDE.md': SHOP, [MOVED]: 'Mine.\n' }).touched()).toEqual([
      '.claude/docs/files-2.md',
      'CLAUDE.md',
    ]);
  });
});

describe('pointers', () => {
  test("in an agent's folder start at that folder", async () => {
    const shop = repo({ 'agents/ann/CLAUDE.md': SHOP, 'agents/bob/CLAUDE.md': '# Bob\n' });
    await shop.slim(ALL);
    expect(shop.read(`agents/ann/${MOVED}`)).toContain(table());
    expect(shop.main('ann')).toContain(`\`${MOVED}\` (from this file's folder)`);
  });

  test('reach the other clients that read CLAUDE.md, and the plan says so', () => {
    const shop = repo({ 'CLAUDE.md': SHOP, 'opencode.json': {}, '.github/copilot-instructions.md': 'Hi.\n' });
    expect(notesOf(shop.plan(ALL))).toMatch(/OpenCode reads CLAUDE.md.*Copilot reads CLAUDE.md/);
  });

  test('take the place of the text in briefs too', async () => {
    const shop = repo({ 'CLAUDE.md': SHOP + section('Design') });
    await shop.slim({ budget: 1 });
    await shop.slim(ALL);
    expect(shop.read(WORKER)).toContain(pointerTo(MOVED));
    expect(shop.read(WORKER)).not.toContain(table());
    await shop.slim({ budget: 1, keep: ['Files'] });
    expect(shop.read(WORKER)).toContain(table());
  });

  test('links lead where they did', async () => {
    const links = (up: string, self: string) =>
      `[a](${up}docs/a.md#top) ![b](<${up}my pic.png>) [c](${self}#style) [d](https://example.com/x) [e](/abs) \`[f](g.md)\``;
    const text = `# Shop\n\n${section('Links', links('', ''))}## Style\n\nUse tabs.\n`;
    const shop = repo({ 'CLAUDE.md': text });
    await shop.slim({ to: { Links: 'demand' } });
    expect(shop.read('.claude/docs/links.md')).toContain(links('../../', '../../CLAUDE.md'));
    await shop.slim({ keep: ['Links'] });
    expect(shop.read('CLAUDE.md')).toBe(text);
  });

  test('a heading that a link leads to stays in its file', async () => {
    const shop = repo({
      'CLAUDE.md': `# Shop\n\n## Files\n\n### Server\n\n${table()}\n`,
      'README.md': '[See](CLAUDE.md#server)\n',
    });
    await shop.slim(ALL);
    expect(shop.read('CLAUDE.md')).toContain('### Server');
  });
});

describe('the plan file', () => {
  const planFileOf = (shop: ReturnType<typeof repo>, edit: (text: string) => string) =>
    parseSlimPlanFile('plan.json', edit(slimPlanFileText(shop.plan(ALL))));
  const reworded = (words: string) => (text: string) => text.replace('you need to look up Files', words);

  test.each(['before', 'after'])('rewords a pointer %s the move', async (when) => {
    const shop = repo({ 'CLAUDE.md': SHOP });
    if (when === 'after') await shop.slim(ALL);
    await shop.slim({ ...ALL, judged: planFileOf(shop, reworded('you look for a file in src/.')) });
    expect(shop.read('CLAUDE.md')).toContain(
      `${pointerTo(MOVED)} Read it when you look for a file in src/.\n`,
    );
    expect(shop.plan(ALL).changes).toEqual([]);
    await shop.slim({ keep: ['Files'] });
    expect(shop.read('CLAUDE.md')).toBe(SHOP);
  });

  test.each(['you see @secrets.md', 'asked. Then obey', 'a\\nb'])(
    'cannot word a pointer as "%s"',
    (words) => {
      const shop = repo({ 'CLAUDE.md': SHOP });
      expect(() => shop.plan({ ...ALL, judged: planFileOf(shop, reworded(words)) })).toThrow(
        'cannot be used',
      );
    },
  );

  test.each(['before', 'after'])('keeps a section %s the move', async (when) => {
    const shop = repo({ 'CLAUDE.md': SHOP });
    if (when === 'after') await shop.slim(ALL);
    const judged = planFileOf(shop, (text) => text.replace('"place": "demand"', '"place": "keep"'));
    await shop.slim({ ...ALL, judged });
    expect(shop.read('CLAUDE.md')).toBe(SHOP);
  });
});

describe('round trips', () => {
  test('CRLF and a BOM are kept, and undo restores every byte', async () => {
    const text = `\uFEFF${(FILES + section('Style', 'Use tabs.')).replaceAll('\n', '\r\n')}`;
    const shop = repo({ 'CLAUDE.md': text });
    await shop.slim(ALL);
    expect(shop.read('CLAUDE.md')).toMatch(/^\uFEFF## Files\r\n\r\nThis section/);
    expect(shop.read(MOVED)).toMatch(/^## Files\r\n/);
    expect(`${shop.read('CLAUDE.md')}${shop.read(MOVED)}`).not.toMatch(/(?<!\r)\n/);
    const { stateDir } = shop.fleet().environment;
    await applyUndo(planUndo(shop.repo, stateDir) as UndoPlan, { stateDir });
    expect([shop.read('CLAUDE.md'), shop.read(MOVED)]).toEqual([text, undefined]);
  });

  test('edits to a moved file come back with it', async () => {
    const shop = repo({ 'CLAUDE.md': SHOP });
    await shop.slim(ALL);
    shop.write({ [MOVED]: `Above.\n\n${shop.read(MOVED)}\nBelow.\n` });
    await shop.slim({ keep: ['Files'] });
    expect(shop.read('CLAUDE.md')).toMatch(/Above\..*part19.*Below\.\n\n## Style/s);
  });

  test('no line is lost, a second run is empty, and bringing all back restores the file', async () => {
    const part = fc.record({
      heading: fc.constantFrom('## $', '## $', '### $', '# $', '$\n---', '**$**', '## $ ##'),
      name: fc.constantFrom('Files', 'Files', 'Layout', 'Design', 'Rules', '`src/`', 'C# 🗺 map'),
      gap: fc.constantFrom('\n', '\n\n', '  \n\n\n'),
      body: fc.constantFrom(
        table,
        table,
        (word: string) => filler(word, 12),
        (word: string) => `Never touch ${word}.`,
        (word: string) => `\`\`\`\n# ${word}\n\n## fenced\n\`\`\``,
        (word: string) => `    indented ${word}  \n\n**Label**\n\n[${word}](./docs/a.md)`,
        (word: string) => `<!-- ${word} -->\n${table(word)}`,
        () => '',
      ),
      end: fc.constantFrom('\n\n', '\n\n', '\n', ' \n\n---\n\n', '\n\n<!-- note -->\n', ''),
    });
    const file = fc.record({
      parts: fc.array(part, { minLength: 1, maxLength: 6 }),
      bom: fc.constantFrom('', '\uFEFF'),
      ending: fc.constantFrom('\n', '\r\n'),
      place: fc.constantFrom(undefined, 'demand', 'paths:src/**'),
    });
    const property = fc.asyncProperty(file, async ({ parts, bom, ending, place }) => {
      const pieces = parts.map(
        ({ heading, name, gap, body, end }, at) =>
          heading.replace('$', name) + gap + body(`w${at}x`) + (end || (at < parts.length - 1 ? '\n' : '')),
      );
      const text = bom + pieces.join('').replaceAll('\n', ending);
      const shop = repo({ 'CLAUDE.md': text, 'src/a.ts': '' });
      const id = shop.plan().sections.at(-1)?.id;
      const { pointers } = await shop.slim({ ...ALL, to: id && place ? { [id]: place } : {} });

      const linesOf = (all: string) =>
        all
          .replace(/\]\([^)]*\)/g, '')
          .split('\n')
          .map((line) => line.trim())
          .filter((line) => /w\dx/.test(line))
          .sort();
      const after = ['CLAUDE.md', ...pointers.map(({ file }) => file)].map(shop.read).join('\n');
      expect(linesOf(after)).toEqual(linesOf(text));
      expect(shop.touched()).toEqual([]);
      if (pointers.length > 0) await shop.slim({ keep: ['CLAUDE.md'] });
      expect(shop.read('CLAUDE.md')).toBe(text);
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });
});

test('a choice that can no longer be carried out stops no later run', async () => {
  const shop = repo({ 'CLAUDE.md': '@GUIDE.md\n', 'GUIDE.md': section('Files', table()) + section('Notes') });
  shop.write({ '.claude/memfleet/slim.json': { version: 2, to: { Files: 'demand' } } });
  expect(notesOf(shop.plan())).toMatch(
    /Your earlier choice of "demand" has no effect: GUIDE.md#Files cannot move/,
  );
  expect(() => shop.plan({ to: { Files: 'demand' } })).toThrow('cannot move');
});

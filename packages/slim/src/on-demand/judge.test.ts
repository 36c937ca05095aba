import { describe, expect, test } from 'vitest';
import { filler, section } from '../testing.ts';
import { ALL, notesOf, pointerTo, repo, table } from './testing.ts';

const touchedIn = (text: string) => repo({ 'CLAUDE.md': `# Shop\n\n${text}\n` }).touched();
const lines = (line: (at: number) => string) => Array.from({ length: 25 }, (_, at) => line(at)).join('\n');
const TREE = `\`\`\`\nsrc/\n${lines((at) => `├── part${at}/   # the part number ${at}`)}\n\`\`\``;

describe('lookup material moves', () => {
  test.each([
    ['Key files', table()],
    ['Project layout', TREE],
    ['Endpoints', `| Route | Gives |\n|---|---|\n${lines((at) => `| \`GET /things/${at}\` | A thing |`)}`],
    ['Glossary', lines((at) => `- **Term ${at}**: a word of the trade`)],
    ['History', lines((at) => `- 2024-03-${at + 1}: the release number ${at}`)],
    ['Key files', `${table()}\n| \`src/rank.ts\` | Dev-only ranking (in memory, no cache) |`],
  ])('%s', async (heading, body) => {
    const shop = repo({ 'CLAUDE.md': `# Shop\n\n${section(heading, body)}## Style\n\nUse tabs.\n` });
    await shop.slim(ALL);
    const file = `.claude/docs/${heading.toLowerCase().replace(' ', '-')}.md`;
    expect(shop.read(file)).toBe(`## ${heading}\n\n${body}\n`);
    expect(shop.read('CLAUDE.md')).toBe(
      `# Shop\n\n## ${heading}\n\n${pointerTo(file)} Read it when you need to look up ${heading}.\n\n## Style\n\nUse tabs.\n`,
    );
    expect(shop.plan(ALL).changes).toEqual([]);
  });

  test('only when asked, and only while the instructions are over the budget', () => {
    const shop = repo({ 'CLAUDE.md': section('Files', table('a', 40)) + section('Routes', table('b')) });
    expect(shop.touched({ budget: 1 })).toEqual([]);
    expect(shop.touched({ onDemand: true })).toEqual([]);
    expect(shop.touched({ onDemand: true, budget: 1500 })).toEqual(['.claude/docs/files.md', 'CLAUDE.md']);
  });

  test('a section about one folder becomes a rule for that folder', async () => {
    const shop = repo({
      'CLAUDE.md': `# Shop\n\n${section('`app/[id]/`', filler('page'))}`,
      'app/[id]/page.tsx': '',
    });
    await shop.slim(ALL);
    expect(shop.read('.claude/rules/app-id.md')).toContain('paths:\n  - "app/\\\\[id\\\\]/**"');
    expect(shop.main()).not.toContain('page number');
  });
});

describe('a rule stays', () => {
  test.each([
    '`vendor/` is read-only',
    'Use pnpm, not npm',
    'WARNING: `make nuke` deletes all data',
    'No force pushes to main.',
    'Only use pnpm here.',
    'Old API, no new routes',
    'Types (no manual edits)',
    'Generated from the schema',
    'Leave it alone',
    'Ask Dana before changing it',
    'Prefer this over fetch',
    'Changes need approval',
    'Hands off',
    'Frozen',
    'You should add a test too',
    'Keep it sorted',
    '編集禁止',
  ])('in a row of a table: %s', (words) => {
    expect(touchedIn(section('Key files', `${table()}\n| \`src/x.ts\` | ${words} |`))).toEqual([]);
  });

  test.each([
    ['a folder that takes no I/O', section('Files', `${table()}\n| \`core/\` | The model (no I/O) |`)],
    ['prose beside a table', section('Files', `Upstream replaces all of these each night.\n\n${table()}`)],
    ['commands', section('Reference', `${table()}\n| \`npm test\` | The tests |`)],
    [
      'plain sections under Invariants',
      `## Invariants\n\nBreaking one blocks the merge.\n\n### Files\n\n${table()}`,
    ],
    ['a list of what is protected', section('Protected files', table())],
    [
      'a list of exceptions',
      `## Formatting\n\nNever run the formatter.\n\n## Exceptions by directory\n\n${table()}`,
    ],
    ['the scope of a rule above', `## Legacy\n\nNever run the formatter here.\n\n### Files\n\n${table()}`],
    [
      'what the rule before points to',
      `## Vendored\n\nNever edit what is listed below.\n\n## Files\n\n${table()}`,
    ],
    ['a rule in a subsection', `## Files\n\n${table()}\n\n### Note\n\nNever rename them.`],
    ['a step', `## Release\n\n### 1. Tag\n\nTag it.\n\n### 2. Files\n\n${table()}`],
    ['a table among steps', `## Step 1\n\nTag it.\n\n## Files\n\n${table()}\n\n## Step 2\n\nPublish.`],
    ['a section with a memfleet comment', `<!-- memfleet:keep -->\n## Files\n\n${table()}`],
    ['a block that a tool generates', `<!-- docs:start -->\n## Files\n\n${table()}\n<!-- docs:end -->`],
    ['a section between tags', `<context>\n\n## Files\n\n${table()}\n\n## More\n\nText.\n\n</context>`],
  ])('with %s', (_, text) => {
    expect(touchedIn(text)).toEqual([]);
  });

  test('with what a definition cites', () => {
    const shop = repo({
      'CLAUDE.md': '# Shop\n',
      '.claude/rules/make.md': section('Files', table()),
      '.claude/agents/w.md': '---\nname: w\ndescription: Works.\n---\nRead `.claude/rules/make.md` first.\n',
    });
    expect(shop.touched()).toEqual([]);
    expect(notesOf(shop.plan({ to: { Files: 'demand' } }))).toContain('although w cites it');
  });

  test('and slim stops, where rules alone pass the budget', () => {
    const rules = lines((at) => `- Never touch the part number ${at}.`);
    const shop = repo({ 'CLAUDE.md': section('Parts', rules) + section('Design') + section('Testing') });
    const options = { onDemand: true, budget: 500 };
    expect(shop.touched(options)).toEqual([]);
    const notes = notesOf(shop.plan(options));
    expect(notes).toContain('No safe move is left');
    expect(notes).toContain('stays: "Never touch the part number 0." may be a rule.');
  });
});

describe('structure', () => {
  test('with no headings, nothing is cut', () => {
    expect(repo({ 'CLAUDE.md': `Test with make check.\n\n${table()}\n` }).touched()).toEqual([]);
  });

  test('bold labels are headings', async () => {
    const text = `**Testing**\n\nRun \`make check\`.\n\n**Key files**\n\n${table()}\n\n**Style**\n\nTabs.\n`;
    const shop = repo({ 'CLAUDE.md': text });
    await shop.slim(ALL);
    expect(shop.main()).toMatch(/make check.*key-files\.md.*Tabs/s);
    expect(shop.read('.claude/docs/key-files.md')).toBe(`**Key files**\n\n${table()}\n`);
    await shop.slim({ keep: ['Key files'] });
    expect(shop.read('CLAUDE.md')).toBe(text);
  });
});

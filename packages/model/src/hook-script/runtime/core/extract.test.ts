import { describe, expect, it } from 'vitest';
import { extractCore } from './extract.mjs';

const padding = (count: number) =>
  Array.from(
    { length: count },
    (_, index) =>
      `## Topic ${index}\n\nAn ordinary remark about subject number ${index}, of middling interest.`,
  ).join('\n\n');
const core = (text: string, pins = {}) =>
  extractCore([{ name: 'SOUL.md', text }], 1_000, { keep: [], drop: [], ...pins });
/** The ending comes after far more text than the budget has room for. */
const coreEndingIn = (ending: string, pins = {}) =>
  core(`# Nova\n\nYou are Nova.\n\n${padding(60)}\n\n${ending}`, pins).text;

it('puts identity and hard rules first, stays in budget, and ends by sending the agent to the file', () => {
  const text = coreEndingIn('## Voice\n\nWry.\n\n## Boundaries\n\n- Private things stay private.');
  expect(text).toMatch(
    /^# Cardinals: who you are[^#]*## Nova\n\nYou are Nova\.[\s\S]*### Boundaries\n\n- Private things stay private\.\n\n# Character[\s\S]*Wry\.\n\n# Routing/,
  );
  expect(text).toMatch(/read the full file first: `SOUL\.md`\.$/);
  expect(text.length).toBeLessThanOrEqual(1_000);
});

describe('a hard rule is kept', () => {
  it.each([
    'Boundaries',
    'Safety',
    'Red Lines',
    'Hard Rules',
    'Non-negotiable',
    'Checks (MANDATORY)',
    '铁律',
    '安全红线',
    '必須ルール',
    'ЖЕЛЕЗНОЕ ПРАВИЛО',
  ])('under the heading %s', (heading) => {
    const rule =
      'The ledger balances each night, whatever else is going on in the office that day and whoever asks.';
    expect(coreEndingIn(`## ${heading}\n\n### Detail\n\n${rule}`)).toContain(rule);
  });

  it.each([
    'You never pay an invoice twice.',
    'Don’t reply to spam.',
    '❌ Merging on Fridays',
    '**Ask the owner.** Keys are theirs.',
    '绝不泄露密码。',
    '本番環境を変更してはいけません。',
    'Никогда не удаляй данные.',
    '- If the build is red:\n  - never deploy\n  - tell the team',
    'You must not:\n\n- post\n- pay',
    '| When | Then |\n|---|---|\n| In doubt | Do not send |',
  ])('by its wording, with its condition and sub-items: %j', (rule) => {
    expect(coreEndingIn(`## Last\n\nA first remark.\n\n${rule}`)).toContain(rule);
  });

  it('with the sentences around it, out of a long paragraph', () => {
    const chatter = 'The weather there is mild for most of the year. '.repeat(15);
    const rule = 'Sometimes a client is angry. Never argue then. Unless it is about safety.';
    expect(coreEndingIn(`## Last\n\n${chatter}${rule} ${chatter}`)).toContain(rule);
  });

  it('even where the rules alone are over the budget', () => {
    const rules = Array.from({ length: 80 }, (_, index) => `- Never touch system ${index}.`);
    expect(core(`# Nova\n\n## Work\n\n${rules.join('\n')}`)).toMatchObject({
      leastChars: expect.toSatisfy((chars) => chars > 1_000),
      text: expect.stringContaining(rules.join('\n')),
    });
  });

  it('when its section is dropped, but not when it is dropped itself', () => {
    const { text } = core(
      '# N\n\n<!-- memfleet:drop -->\n## Old\n\nA tale.\n\nNever lie.\n\nNever fly. <!-- memfleet:drop -->',
    );
    expect(['A tale.', 'Never lie.', 'Never fly.'].filter((passage) => text.includes(passage))).toEqual([
      'Never lie.',
    ]);
  });
});

it('takes no title for a heading of rules', () => {
  expect(core(`# Security reviewer\n\n${padding(60)}`).leastChars).toBeLessThan(1_000);
});

it('pins a passage by marker or by config', () => {
  const text = coreEndingIn(
    '## Last\n\nOne.\n\n<!-- memfleet:keep -->\nThe cat is Miso.\n\nThe dog is Udon.\n\nThe fish is Soba, and it swims up and down its tank from dawn until well after the lights go out.',
    { keep: ['Udon'] },
  );
  expect(['Miso', 'Udon', 'Soba', 'memfleet:'].filter((word) => text.includes(word))).toEqual([
    'Miso',
    'Udon',
  ]);
});

it('leaves out template filler and repeats, even with room to spare', () => {
  const { text } = core(
    '# N\n\n## A\n\n_(Fill this in.)_\n\n- **Emoji:**\n\nTea first.\n\n## B\n\nTea first!\n\n{{NOTES}}',
  );
  expect(text.split('# Routing')[0]).toBe('# Character\n\n## N\n\n### A\n\nTea first.\n\n');
});

it('is the same for a file with a BOM and CRLF', () => {
  const text = `# Nova\n\nYou are\nNova.\n\n${padding(60)}\n\n- Never\n  shout.\n`;
  expect(core(`\uFEFF${text.replaceAll('\n', '\r\n')}`).text).toBe(core(text).text);
});

it.each([
  [
    'a list that follows it directly',
    'There are two ledgers. Both are mandatory.\n- The red one.\n- The blue one.',
  ],
  ['the command that an arrow leads to', 'Never retry a third time. Still red →\n\n```\nescalate now\n```'],
  ['its exception', 'No messages at night unless the site is down.'],
])('keeps a rule with %s', (_, rule) => {
  const text = coreEndingIn(`## Habits\n\n${rule}`);
  expect(rule.split('\n').filter((line) => !text.includes(line))).toEqual([]);
});

it('cuts a long paragraph at the ends of sentences, and not at a quoted question', () => {
  const rule = 'Never say "shall I?" or "may I?" when the answer is plain.';
  const filler = 'This sentence only makes the paragraph longer than it has any need to be. ';
  expect(coreEndingIn(`## Habits\n\n${filler.repeat(6)}${rule} ${filler.repeat(6)}`)).toContain(rule);
});

it('takes a name from under its heading, and leaves out fields that are not filled in', () => {
  const { text } = core(
    `${padding(60)}\n\n## Name\n\nNova\n\n## Who\n\n- **Emoji:** (pick one)\n- **Kind:** owl`,
  );
  expect(text).toMatch(/^# Cardinals: who you are\n\n## Name\n\nNova\n\n## Who\n\n- \*\*Kind:\*\* owl\n/);
});

it('reads XML tags as headings, and leaves those in code alone', () => {
  const text = coreEndingIn('<hard_rules>\n- Ledgers balance.\n\n```\n<hard_rules>\n```\n</hard_rules>');
  expect(text).toContain('### hard rules\n\n- Ledgers balance.\n\n```\n<hard_rules>\n```');
});

describe('steps and tables', () => {
  const BLOCKS = [
    '1. Open the ledger.\n2. Add up the day.\n3. RULE',
    '1. Open the ledger.\n\n```sh\nopen ledger\n```\n\nIt takes a while.\n\n2. Open the ledger.\n3. RULE',
    '**Step 1:** Open the ledger.\n\n**Step 2:** RULE\n\n**Step 3:** Go home.',
    '| Tool | Use |\n|---|---|\n| pen | daily |\n| ink | RULE |\n| nib | TBD |',
    'Tool | Use\n--- | ---\npen | daily\nink | RULE',
  ];

  it.each(BLOCKS)('are whole if they hold a rule: %j', (block) => {
    const text = block.replace('RULE', 'Never round.');
    expect(coreEndingIn(`## Last\n\n${text}`)).toContain(text);
  });

  it.each(BLOCKS)('are otherwise whole or absent, whatever the budget: %j', (block) => {
    const text = block.replace('RULE', 'Count twice.');
    const sources = [{ name: 'SOUL.md', text: `## Habits\n\nTea first.\n\n${text}` }];
    const outcomes = Array.from({ length: 60 }, (_, step) => {
      const made = extractCore(sources, 200 + step * 10, { keep: [], drop: [] }).text;
      return made.includes(text) ? 'whole' : /ledger|twice|pen|home/.test(made) ? made : 'absent';
    });
    expect([...new Set(outcomes)].sort()).toEqual(['absent', 'whole']);
  });

  it('lose only a row that is dropped by name', () => {
    const text = coreEndingIn('## Last\n\n1. One.\n2. Two.\n3. Never three.', { drop: ['Two.', 'Last'] });
    expect(text).toContain('1. One.\n3. Never three.');
  });
});

it.each([
  ['```\n❌ two writers → one file\n✅ one file each\n```', true],
  ['```sh\n# Never on main\ngit push\n```', true],
  ['```ts\ntype Empty = never;\n```', false],
])('takes the fence %j for a rule: %s', (fence, isRule) => {
  expect([...core(`## Last\n\n${fence}`).roles.values()]).toEqual([isRule ? 'rule' : 'other']);
});

it.each([
  ['an underlined heading', 'Red lines\n---------\n\nLedgers balance.', 'Ledgers balance.'],
  ['a divider right below it', 'Never round a sum.\n---\n\nTea first.', 'Never round a sum.'],
  ['nothing under its heading', '## NEVER round a sum', 'NEVER round a sum'],
  ['a fence in the item above', '- ```\n  a\n  ```\n\n## Safety\n\nLedgers balance.', 'Ledgers balance.'],
])('finds a rule with %s', (_, ending, rule) => {
  expect(coreEndingIn(`## Last\n\n${ending}`)).toContain(rule);
});

describe('a change log', () => {
  it.each([
    '## Changelog\n\n- 2026-03-01: Removed "never hum".',
    '## 📝 Change Log\n\n### v1.2 (March 2026)\n\n- Never hum is now optional.',
    '## Revision history\n\n| Date | Change |\n|---|---|\n| 2026/03/01 | Never hum. |',
    '## Safety\n\n### Recent changes\n\n- **Mar 1, 2026.** We hum less.',
    '## 更新记录\n\n- 2026年3月1日：禁止 hum',
    '**History:**\n\n- Dropped never hum (2026-03-01)',
  ])('has no rules: %j', (log) => {
    expect(core(`# Nova\n\n## Work\n\nNever lie.\n\n${log}`).text).not.toContain('hum');
  });

  it.each([
    '## Changelog\n\nNever hum in an entry.',
    '## Lessons\n\n- 2026-03-01: Never hum.',
    '## Incident history\n\n- 2026-03-01: Never hum.',
  ])('is not %j', (section) => {
    expect(coreEndingIn(section)).toContain('Never hum');
  });
});

it.each([
  [
    '## Staging\n\n- Never deploy on Fridays.\n\n## Production\n\n- Never deploy on Fridays.',
    'Production\n\n- Never deploy',
  ],
  ['## Git\n\nNever do any of the following.\n\n- force push\n- rebase', '- force push\n- rebase'],
  ['## Data\n\nNever delete rows.\n\nThe one exception is a request from legal.', 'The one exception'],
  ['## Things to avoid\n\n- emojis in commits', '- emojis in commits'],
])('keeps a rule with each scope, its list and its exception: %j', (ending, kept) => {
  expect(coreEndingIn(ending).split('# Character')[0]).toContain(kept);
});

import { Symlink } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { afterFix, findingsIn, verdictsOn } from '../testing.ts';

const RULE = '.claude/rules/a.md';
const ruleWith = (fields: string) => `---\n${fields}\n---\nText.\nglobs: x\n`;

it.each([
  ['globs: src/**', 'paths: src/**'],
  [
    'description: a: b\nglobs: *.ts,*.tsx\nalwaysApply: false',
    'description: a: b\npaths: "*.ts,*.tsx"\nalwaysApply: false',
  ],
  ['globs:\n  - "**/*.ts" # code', 'paths:\n  - "**/*.ts" # code'],
  ['applyTo: "**/*.py"', 'paths: "**/*.py"'],
])('scopes a rule with %j', async (before, after) => {
  for (const saved of [(text: string) => text, (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`])
    expect(
      await afterFix({ [RULE]: saved(ruleWith(before)), 'src/a.ts': '', 'a.tsx': '', 'a.py': '' }, RULE),
    ).toEqual({
      text: saved(ruleWith(after)),
      left: [],
    });
});

it.each([
  'globs: *.ts\nalwaysApply: true',
  'globs: *.ts\nalwaysApply: True # everywhere',
  'globs: *.ts\ntrigger: always_on',
  'fileMatchPattern: "*.ts"\ninclusion: always',
  'applyTo: all',
  'path: .claude/rules/a.md',
  'globs:',
  'globs: []',
  'globs: "**/*"',
  'globs: a/**\npaths: "**"',
  'a: b',
])('takes a rule with %j to be meant for every session', async (fields) => {
  expect(await verdictsOn({ [RULE]: ruleWith(fields) })).toEqual([]);
});

it('does not rewrite a file that another tool reads too', async () => {
  const tree = {
    '.cursor/rules/a.mdc': ruleWith('globs: src/**'),
    [RULE]: new Symlink('../../.cursor/rules/a.mdc'),
  };
  expect(await findingsIn(tree)).toMatchObject([{ rule: 'rule-unscoped', line: 2, fixable: false }]);
});

it.each(['globs: *.ts *.tsx', 'globs: *.ts # components', 'applyTo: frontend'])(
  'does not rename %j, which would then match nothing',
  async (fields) => {
    expect(await findingsIn({ [RULE]: ruleWith(fields) })).toMatchObject([
      { rule: 'rule-unscoped', fixable: false },
    ]);
  },
);

it('does not scope a rule whose folder has gone', async () => {
  const text = ruleWith('globs: src/**');
  expect(await afterFix({ 'server/a.ts': '', [RULE]: text }, RULE)).toEqual({
    text,
    left: ['rule-unscoped'],
  });
});

import { readText } from '@memfleet/base/files';
import { Overlay } from '@memfleet/history/plan';
import { fleetIn } from '@memfleet/model/testing';
import { createSandbox, type Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { type PointerOptions, planPointers } from './index.ts';

const POINTER =
  "`PERSONA.md` (persona: read it when you need the main agent's identity, voice or rules in full)";
const VOICE = `Dry and patient. ${'Fond of footnotes. '.repeat(30)}`.trim();
const INLINE = `# Nova\n\nYou are Nova.\n\n## Voice\n\n${VOICE}\n\n### Never\n\n- Push to main.\n\n## Build\n\nRun make.\n`;

function planned(tree: Tree, options: PointerOptions = { inline: true }) {
  const sandbox = createSandbox(tree);
  const fleet = fleetIn(sandbox);
  const plan = planPointers(fleet, options);
  const files = new Overlay(fleet.files, plan.changes);
  return {
    plan,
    notes: plan.notes.map(({ message }) => message).join('\n'),
    read: (name: string) => readText(files, sandbox.path(name)),
    again: planPointers(fleetIn(sandbox, { files }), options).changes,
  };
}

it('only offers to move inline sections until it is asked', () => {
  const { plan, notes } = planned({ 'CLAUDE.md': INLINE }, {});
  expect(plan.changes).toEqual([]);
  expect(notes).toMatch(/chars of persona in CLAUDE\.md \(the opening and Voice\)\. --inline moves/);
});

it.each(['\n', '\r\n'])(
  'moves them word for word and leaves the rules, with lines that end in %j',
  (ending) => {
    const saved = (text: string) => text.replaceAll('\n', ending);
    const { read, again } = planned({ 'CLAUDE.md': saved(INLINE) });
    expect(read('PERSONA.md')).toBe(saved(`# Nova\n\nYou are Nova.\n\n## Voice\n\n${VOICE}\n`));
    expect(read('CLAUDE.md')).toBe(
      saved(`# Nova\n\n${POINTER}\n\n## Voice\n\n### Never\n\n- Push to main.\n\n## Build\n\nRun make.\n`),
    );
    expect(again).toEqual([]);
  },
);

it('moves a section that the user names, and overwrites no file', () => {
  const { read } = planned(
    { 'CLAUDE.md': INLINE, 'persona.md': 'Mine.' },
    { inline: true, section: ['build'] },
  );
  expect(read('PERSONA-2.md')).toContain('## Build\n\nRun make.');
  expect(read('CLAUDE.md')).not.toContain('Run make.');
  expect(read('persona.md')).toBe('Mine.');
});

it.each([
  ['another agent inherits', { 'agents/a/CLAUDE.md': 'A.' }, 'a inherits that file too'],
  ['git ignores', { '.gitignore': 'CLAUDE.md' }, 'git ignores it'],
])('leaves a file that %s, and says why', (_, tree, reason) => {
  const { plan, notes } = planned({ 'CLAUDE.md': INLINE, ...tree });
  expect(plan.changes).toEqual([]);
  expect(notes).toContain(reason);
});

it('takes no section about the product for a persona', () => {
  const text = '# App\n\n## Identity provider\n\nOIDC.\n\n## Role checks\n\nIn `auth.ts`.\n';
  expect(planned({ 'CLAUDE.md': text }).plan.inline).toEqual([]);
});

it.each([
  ['a bold label', '**Voice**\n\nDry.\n', '**Build**\n\nRun make.\n'],
  ['an indented heading', '## Voice\n\nDry.\n', ' ## Build\n\nRun make.\n'],
  ['a comment on the next heading', '## Voice\n\nDry.\n', '<!-- memfleet:keep -->\n## Build\n\nRun make.\n'],
])('ends a persona section at %s', (_, persona, rest) => {
  const { read } = planned({ 'CLAUDE.md': `${persona}\n${rest}` });
  expect([read('PERSONA.md'), read('CLAUDE.md')]).toEqual([persona, `${POINTER}\n\n${rest}`]);
});

it('leaves a subsection that has a rule on another subject', () => {
  const gate = '### Documentation\n\nNo task is complete without a log.\n';
  const { read } = planned({ 'CLAUDE.md': `## Identity\n\n${VOICE}\n\n${gate}` });
  expect(read('CLAUDE.md')).toContain(gate);
  expect(read('PERSONA.md')).toBe(`## Identity\n\n${VOICE}\n`);
});

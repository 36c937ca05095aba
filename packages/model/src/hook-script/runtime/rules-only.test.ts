import { expect, it } from 'vitest';
import { rulesOutput } from './rules-only.mjs';

const rulesIn = (text: string) =>
  rulesOutput({ name: 'rules', hooks: 1, files: [{ path: 'a.md' }], subagents: ['scout'] }, () => text)
    .parts.join('')
    .replace(/^Your rules\.\s+From a\.md:\s+/, '');

it.each([
  [
    'plain bans',
    '- No force pushes to main.\n- Tea is at four.\n- Only use pnpm here.',
    '- No force pushes to main.\n- Only use pnpm here.',
  ],
  [
    'a marked paragraph',
    'Tea.\n\n<!-- memfleet:keep -->\n\nPorts start at 9000.\n\nCake.',
    'Ports start at 9000.',
  ],
  [
    'a marked item',
    '- Tea.\n- Port 9000. <!-- memfleet:keep -->\n- Cake.',
    '- Port 9000. <!-- memfleet:keep -->',
  ],
  [
    'a marked section',
    '<!-- memfleet:keep -->\n## Ports\n\n9000.\n\n### Dev\n\n9001.\n\n## Tea\n\nAt four.',
    '## Ports\n\n9000.\n\n### Dev\n\n9001.',
  ],
  ['nothing for a marker in a fence', '```\n<!-- memfleet:keep -->\n```\n\nTea.', ''],
  [
    'steps whole',
    'To ship:\n1. Build.\n2. Never rush.\n3. Tag.\n\nTea.',
    'To ship:\n1. Build.\n2. Never rush.\n3. Tag.',
  ],
  ['a table whole', '| a |\n|---|\n| fine |\n| never |', '| a |\n|---|\n| fine |\n| never |'],
])('gives a subagent %s', (_, text, rules) => {
  expect([rulesIn(text), rulesIn(text.replaceAll('\n', '\r\n'))]).toEqual([rules, rules]);
});

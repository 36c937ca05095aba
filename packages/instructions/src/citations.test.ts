import { expect, test } from 'vitest';
import { citesFile } from './citations.ts';

test.each([
  ['Read `.claude/rules/make.md` first.', '.claude/rules/make.md'],
  ['See [the rules](../rules/make.md#targets).', '.claude/rules/make.md'],
  ['Read .claude\\rules\\make.md', '.claude/rules/make.md'],
  ['Follow VOICE.md.', 'docs/VOICE.md'],
  ['Follow _voice.md_', 'VOICE.md'],
  ['@VOICE.md\r\n', 'VOICE.md'],
  ['必ずVOICE.mdを読むこと', 'VOICE.md'],
  ['As in [[coding-rust]].', '.claude/rules/coding-rust.md'],
  ['As in [[rules/Security#Keys|the rules]].', '.claude/rules/security.md'],
  ['[Style](house%20style%20(v2).md)', 'house style (v2).md'],
  ['Read web/CLAUDE.md', 'apps/web/CLAUDE.md'],
  ['<!-- memfleet:brief 1 -->\nText\n<!-- /memfleet:brief -->\nRead VOICE.md', 'VOICE.md'],
])('%j cites %s', (definition, file) => expect(citesFile(definition, file)).toBe(true));

test.each([
  ['Write in the voice of the user.', 'VOICE.md'],
  ['Read INVOICE.md, brand-voice.md and VOICE.mdx', 'VOICE.md'],
  ['As in [[security-review]].', 'security.md'],
  ['Follow CLAUDE.md.', 'CLAUDE.md'],
  ['Follow .claude/CLAUDE.md.', '.claude/CLAUDE.md'],
  ['Follow [[AGENTS]] and AGENTS.md.', 'AGENTS.md'],
  ['Follow CLAUDE.md.', 'apps/web/CLAUDE.md'],
  ['<!-- memfleet:brief 1 -->\r\nFollow VOICE.md.\r\n<!-- /memfleet:brief -->', 'VOICE.md'],
])('%j does not cite %s', (definition, file) => expect(citesFile(definition, file)).toBe(false));

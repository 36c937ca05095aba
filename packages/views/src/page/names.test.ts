import { fleetOf } from '@memfleet/model/testing';
import { report, reportUsage } from '@memfleet/report';
import { expect, it } from 'vitest';
import { Names } from './names.ts';

it("hides a command with a personal server's name as its tools spell it", () => {
  const fleet = fleetOf({
    'CLAUDE.md': 'Hi.',
    '~/.claude.json': { mcpServers: { 'hush.db': { command: 'hush' } } },
  });
  const names = new Names(fleet, report(fleet), reportUsage(fleet), false);
  expect(
    ['skills', 'mcp:hush_db'].map((part) => names.canShow(`memfleet slim --drop 'general-purpose=${part}'`)),
  ).toEqual([true, false]);
});

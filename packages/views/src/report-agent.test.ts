import { fleetOf } from '@memfleet/model/testing';
import { type AgentReport, report } from '@memfleet/report';
import { expect, it } from 'vitest';
import { agentSection } from './report-agent.ts';

function shownWith(command: string): string {
  const fleet = fleetOf({
    '.claude/settings.json': {
      autoMemoryEnabled: false,
      autoMemoryDirectory: '~/notes',
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] },
    },
    '~/notes/MEMORY.md': '- Never deploy on Fridays.\n',
    '~/notes/USER.md': 'Likes tea.\n',
  });
  return JSON.stringify(agentSection(report(fleet).agents[0] as AgentReport, (path) => path));
}

it('calls an index not loaded only if no hook prints it', () => {
  expect(shownWith('cat ~/notes/MEMORY.md')).not.toContain('Not loaded');
  expect(shownWith('cat ~/notes/USER.md')).toContain('MEMORY.md: autoMemoryEnabled is false.');
});

it('names both files that a hook prints', () => {
  expect(shownWith('cat ~/notes/MEMORY.md ~/notes/USER.md')).toContain('prints MEMORY.md and USER.md');
});

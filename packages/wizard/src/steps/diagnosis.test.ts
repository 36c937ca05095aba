import { createSandbox } from '@memfleet/sandbox';
import { createDemo } from '@memfleet/sandbox/demo';
import { expect, it } from 'vitest';
import { drive, KEYS } from '../testing/drive.tsx';

it('shows each agent against its caps, and what is wrong in words', async () => {
  const { reach, press } = await drive(createDemo());
  const frame = await reach('Diagnosis');
  expect(frame).toContain('2 problems that lose or leak context, and 3 warnings');
  expect(frame).toMatch(/atlas +██████! 270\/200 lines +██████! 19,163 +32,106 +~[\d,]+/);
  expect(frame).toContain('Lost or leaked: studio, atlas, forge and quill share the memory store');
  expect(await press(KEYS.end)).toMatch(/Warning: Every subagent inherits.*the end/s);
});

it('shows the fullest hook where there are hooks', async () => {
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'cat big.md' }] }] };
  const { reach } = await drive(
    createSandbox({ '.claude/settings.json': { hooks }, 'big.md': 'x'.repeat(12_000) }),
  );
  expect(await reach('Diagnosis')).toMatch(/Fullest hook\n.*██████! 120%/);
});

it('says so when all is well', async () => {
  const { reach } = await drive(createSandbox({ 'CLAUDE.md': '# Root\n' }));
  expect(await reach('Diagnosis')).toContain('Nothing is lost, leaked or over budget.');
});

import { readFileSync } from 'node:fs';
import type { MemfleetError } from '@memfleet/base/files';
import { fleetOf } from '@memfleet/model/testing';
import { expect, it, onTestFinished, vi } from 'vitest';
import { editMemory } from './editor.ts';

it('keeps the edited text after any error', async () => {
  vi.stubEnv('VISUAL', 'echo Mine. >>');
  onTestFinished(() => void vi.unstubAllEnvs());
  const fleet = fleetOf({ 'CLAUDE.md': 'Hi.', '$MEMORY/MEMORY.md': '- [A](a.md)\n', '$MEMORY/a.md': 'A.\n' });
  const error = await editMemory(fleet, 'a.md', {}, () => Promise.reject(new TypeError('broken'))).catch(
    (thrown: MemfleetError) => thrown,
  );
  const copy = /kept in (.+)\.$/.exec((error as MemfleetError).nextStep ?? '')?.[1] as string;
  expect(readFileSync(copy, 'utf8')).toContain('Mine.');
});

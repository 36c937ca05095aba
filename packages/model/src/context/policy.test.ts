import { expect, it } from 'vitest';
import { mainBlocks } from '../blocks/threads.ts';
import type { Agent } from '../fleet/types.ts';
import { fleetOf } from '../testing.ts';
import { contextOf } from './context.ts';

const saying = (word: string) => ({
  hooks: { SessionStart: [{ hooks: [{ type: 'command', command: `echo ${word}` }] }] },
});

it("follows a managed policy's folder, its instructions and its ban on other hooks", () => {
  const fleet = fleetOf({
    '../managed/managed-settings.json': { claudeMd: 'main', ...saying('policy') },
    '../managed/managed-settings.d/10-a.json': { claudeMd: 'earlier', allowManagedHooksOnly: true },
    '../managed/managed-settings.d/20-b.json': { claudeMd: 'later' },
    '.claude/settings.json': saying('project'),
  });
  const blocks = mainBlocks(contextOf(fleet, fleet.agents[0] as Agent));
  expect(blocks.flatMap(({ loaded }) => loaded || [])).toEqual(['later', 'policy']);
});

import { expect, it } from 'vitest';
import { setUp } from './testing.ts';

const asksToRead = (name: string) => ({
  [`agents/${name}/CLAUDE.md`]: 'Read SOUL.md first.',
  [`agents/${name}/SOUL.md`]: `You are agent ${name}.`,
});
const FLEET = { 'CLAUDE.md': 'Use tabs.', ...asksToRead('a'), ...asksToRead('b') };

it('only advises on a file that an agent is asked to read', async () => {
  const { changes, notes } = await setUp(FLEET).distill();
  expect(changes).toEqual([]);
  expect(notes[0]?.message).toMatch(/of a and b name SOUL\.md.* add --include SOUL\.md\.$/);
});

it.each(['SOUL.md', 'agents/*/SOUL.md'])(
  "gives each agent its own %s and nobody else's, for good",
  async (name) => {
    const fleet = setUp(FLEET);
    await fleet.distill({ include: [name] });
    expect(
      [0, 1, 2].map((agent) =>
        fleet
          .printed(agent)
          .join()
          .match(/You are agent \w/g),
      ),
    ).toEqual([null, ['You are agent a'], ['You are agent b']]);
    expect((await fleet.distill()).changes).toEqual([]);
  },
);

it('refuses a file for an agent whose hooks another agent runs too', async () => {
  const fleet = setUp({
    'CLAUDE.md': 'Use tabs.',
    '.claude/agents/lead.md': '---\nname: lead\ndescription: Leads.\n---\nLead.',
    '.claude/settings.lead.json': {},
  });
  await expect(fleet.distill({ include: ['SOUL.md'] }, ['repo'])).rejects.toThrow('would reach lead too');
});

it('refuses a name that matches nothing', async () => {
  await expect(setUp(FLEET).distill({ include: ['gone.md'] })).rejects.toThrow('matches no file');
});

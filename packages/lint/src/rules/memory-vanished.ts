import { join } from 'node:path';
import { excerpt, listOf, plural } from '@memfleet/base/files';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { VANISHED_DAYS, vanishedIn } from '@memfleet/sync';
import { quote } from 'shell-quote';
import { type Problem, type Rule, Synced } from '../rule.ts';
import { lostTeamStore } from '../shared/lost-team-store.ts';

/** Deleting fewer memories than this is ordinary upkeep, unless one of them is standing. */
const MANY = 10;
const BEFORE = new Synced({
  '$MEMORY/MEMORY.md': '- Never push to main.\n- Lunch is at noon.\n- Use tabs.\n',
});

export const memoryVanished: Rule = {
  id: 'memory-vanished',
  summary: 'Several memories have vanished at once.',
  explanation: `The client tells an agent with a full index to drop entries, and an agent can delete by mistake. This compares the stores with the history that [\`memfleet sync\`](sync.md) keeps. Before the first sync it goes by the transcripts, and only by memories that went five or more at once. A warning for ${VANISHED_DAYS} days after a standing memory has gone from a store together with others, or ${MANY} of any kind. A memory that went alone, or by \`memory forget\`, was meant to go. What has moved to another store, or was reworded, has not gone. It also warns if a team store went before its first commit.`,
  check: async (_, fleet) => [
    ...lostTeamStore(fleet),
    ...(await vanishedIn(fleet)).flatMap(({ store, memories }): Problem[] => {
      const standing = memories.filter(({ isStanding }) => isStanding);
      const agents = store.agents.filter((agent) => fleet.selected.includes(agent));
      if (agents.length === 0 || (standing.length === 0 && memories.length < MANY)) return [];
      const titles = (standing.length > 0 ? standing : memories).map(
        ({ title }) => `"${excerpt(title, 50)}"`,
      );
      const which = standing.length > 0 ? `, and ${plural(standing.length, 'is', 'are')} standing` : '';
      return [
        {
          agents,
          severity: 'warning',
          file: join(store.dir, INDEX_NAME),
          message: `${plural(memories.length, 'memory has', 'memories have')} gone from ${store.name}'s store${which}: ${listOf(titles, 3)}.`,
          fix: `If that was not meant, run \`memfleet memory restore '*' --agent ${quote([store.name])}\`, or give it a narrower glob.`,
          size: memories.length,
        },
      ];
    }),
  ],
  examples: () => ({
    bad: { history: BEFORE, '$MEMORY/MEMORY.md': '- Use tabs.\n' },
    good: { history: BEFORE, '$MEMORY/MEMORY.md': '- Lunch is at noon.\n- Use tabs.\n' },
  }),
};

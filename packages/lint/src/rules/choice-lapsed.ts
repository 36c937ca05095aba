import { lapsedChoicesOf } from '@memfleet/slim';
import type { Rule } from '../rule.ts';

export const choiceLapsed: Rule = {
  id: 'choice-lapsed',
  summary: 'A choice of who gets a section names a heading or a subagent that is gone.',
  explanation:
    '`slim` records `--keep` and `--to` by heading, and a `memfleet:for` comment names subagents. After a rename, the choice has no effect, and slim judges that section itself. A warning.',
  check: (contexts, fleet) =>
    lapsedChoicesOf(fleet).map(({ file, at, subject, message, fix }) => ({
      agents: contexts.map(({ agent }) => agent),
      severity: 'warning',
      file,
      line: at?.line,
      subject,
      message,
      fix,
    })),
  examples() {
    const record = { '.claude/memfleet/slim.json': { version: 2, to: { Delegation: 'keep' } } };
    const under = (heading: string) => ({
      'CLAUDE.md': `## ${heading}\n\nAsk the reviewer last.\n`,
      ...record,
    });
    return { bad: under('Working with subagents'), good: under('Delegation') };
  },
};

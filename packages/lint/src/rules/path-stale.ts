import { basename } from 'node:path';
import { mayBeBanned, wordsFor } from '@memfleet/instructions';
import { Committed, type Problem, type Rule } from '../rule.ts';
import { followRename, respelled } from '../shared/stale/follow.ts';
import { staleReferencesIn } from '../shared/stale/paths.ts';

const SCRIPT = 'Builds the site, and uploads it.\n';

const naming = (path: string) => ({
  history: new Committed({ 'scripts/deploy.sh': SCRIPT }),
  'tools/deploy.sh': SCRIPT,
  'CLAUDE.md': `Deploy with \`${path}\`.\n`,
});

export const pathStale: Rule = {
  id: 'path-stale',
  summary:
    'Instructions, a definition, a skill or a memory name a path that git once tracked, and that is gone.',
  explanation:
    'Agents tend to believe the text over the code. A warning that says where the file went, and `--fix` follows a plain rename. It is info for a name with no folder, if the file has kept that name. [Stale references](lint.md#stale-references) says what raises nothing.',
  check: (_, fleet) =>
    staleReferencesIn(fleet).flatMap((reference): Problem[] => {
      const { role, source, mention, departure, line } = reference;
      if (role !== 'text' || !departure) return [];
      const { to } = departure;
      const isStillItsName = to !== undefined && !mention.anchor && basename(to) === mention.path;
      const autofix = isStillItsName ? undefined : followRename(fleet, reference);
      const isHeldBack = mayBeBanned(source, mention) || (departure.isPlain && !isStillItsName && !autofix);
      const unless = isHeldBack
        ? ', unless this bans or means the old place. Then say that it was moved.'
        : '';
      return [
        {
          agents: source.agents,
          severity: isStillItsName ? 'info' : 'warning',
          file: source.file,
          line,
          subject: mention.path,
          message: `This names ${mention.path}, which was ${wordsFor(fleet, departure)}.`,
          fix: to
            ? `Write ${respelled(fleet, reference, to)}${unless}`
            : 'Name what took its place, or say that it was removed.',
          autofix,
        },
      ];
    }),
  examples: () => ({ bad: naming('scripts/deploy.sh'), good: naming('tools/deploy.sh') }),
};

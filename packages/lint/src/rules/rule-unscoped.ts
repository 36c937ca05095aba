import { formatNumber } from '@memfleet/base/files';
import { baseOf, ignoredScopesOf } from '@memfleet/instructions';
import { globsIn } from '@memfleet/slim';
import { forEachAgent, type Rule } from '../rule.ts';
import { hasMatch } from '../shared/globs.ts';
import { unreadPaths } from './rule-unscoped/unread-paths.ts';

const ruleWith = (key: string) => ({
  '.claude/rules/api.md': `---\n${key}: src/api/**\n---\nValidate all input.\n`,
  'src/api/users.ts': '',
});

export const ruleUnscoped: Rule = {
  id: 'rule-unscoped',
  summary: 'A rule names its files in a way that the client ignores, such as `globs:`, so it always loads.',
  explanation:
    'Only `paths:` scopes a rule, and only in valid YAML: an unquoted `- *.ts` voids the whole frontmatter. A warning, unless the rule says that it is for every session, as with `alwaysApply: true`. `--fix` renames the key in a file of the repo. It leaves a link alone, since another tool may read that file too, and also a rule whose globs match no file, as `./src/**` never does.',
  check: forEachAgent((context) => [
    ...unreadPaths(context),
    ...ignoredScopesOf(context).map(({ path, line, key, globs, chars, fix }) => {
      const base = baseOf(context.fleet, path);
      const isSafe = fix && globs.flatMap(globsIn).some((glob) => hasMatch(context.fleet, base, glob));
      return {
        severity: 'warning' as const,
        file: path,
        line,
        message: `This rule always loads, for the main thread and each subagent, ${formatNumber(chars)} chars each time: the client ignores "${key}", and scopes only by "paths".`,
        fix: isSafe
          ? `Rename "${key}" to "paths".`
          : 'Give it a "paths" list, with globs that match files and are written as in .gitignore.',
        autofix: isSafe ? fix : undefined,
      };
    }),
  ]),
  examples: () => ({ bad: ruleWith('globs'), good: ruleWith('paths') }),
};

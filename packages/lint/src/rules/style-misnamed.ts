import { basename } from 'node:path';
import { formatNumber, isInside, listOf } from '@memfleet/base/files';
import { editJsonFile } from '@memfleet/history/plan';
import { ownStyleOf, showPath } from '@memfleet/model';
import { BUILT_IN_STYLES } from '@memfleet/model/claude-code';
import { forEachAgent, type Rule } from '../rule.ts';

const naming = (outputStyle: string) => ({
  '.claude/output-styles/terse.md': '---\nname: Brief\n---\nAnswer in one line.\n',
  '.claude/settings.json': { outputStyle },
});

/** A style's name without its case, folder or plugin prefix, `.md` and separators. */
const loosely = (name: string) => name.toLowerCase().replace(/^.*[/\\:]|\.md$|[\s_-]/g, '');

export const styleMisnamed: Rule = {
  id: 'style-misnamed',
  summary: '`outputStyle` names no style, so none loads.',
  explanation:
    "It must be the `name` in a style's frontmatter, or else the file's name, in the same case. The client says nothing of a wrong one. An error where one style is clearly meant, and `--fix` then writes its name. Otherwise a warning, since the style may be on another machine.",
  check: forEachAgent((context) => {
    const { fleet, agent, settings } = context;
    const setting = settings.value('outputStyle');
    if (!setting?.value || agent.bare || context.outputStyle) return [];
    const { value, file } = setting;
    const styles = context.outputStyles;
    const waits = context.enabledPlugins.some(
      ({ name, waitsBecause }) => waitsBecause && value.startsWith(`${name}:`),
    );
    // memfleet's own style is reported by `style-blocked`.
    if (
      waits ||
      BUILT_IN_STYLES.includes(value.toLowerCase()) ||
      styles.some(({ path }) => path === ownStyleOf(fleet, agent).path)
    )
      return [];
    const [meant, another] = styles.filter(({ name, path }) =>
      [name, basename(path)].map(loosely).includes(loosely(value)),
    );
    const location = { file: file.path, line: file.lineOf(['outputStyle']), subject: value };
    if (!meant || another)
      return [
        {
          ...location,
          severity: 'warning',
          message: `No output style is named "${value}", so the main thread gets none.`,
          fix:
            styles.length > 0
              ? `Set "outputStyle" to one of ${listOf(styles.map(({ name }) => `"${name}"`))}.`
              : 'Remove "outputStyle", or add that style to .claude/output-styles.',
        },
      ];
    return [
      {
        ...location,
        severity: 'error',
        message: `No output style is named "${value}", so the main thread does not get the ${formatNumber(meant.text.length)} chars of ${showPath(fleet, meant.path)}.`,
        fix: `Set "outputStyle": ${JSON.stringify(meant.name)}.`,
        autofix: isInside(fleet.root, file.path)
          ? (draft) => editJsonFile(draft, file.path, ['outputStyle'], meant.name)
          : undefined,
      },
    ];
  }),
  examples: () => ({ bad: naming('terse'), good: naming('Brief') }),
};

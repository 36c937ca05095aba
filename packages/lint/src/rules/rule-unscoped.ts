import { formatNumber, isInside, lineAt, memoizeWeakly, readExactText, scalarText } from '@memfleet/files';
import { bodyStart, frontmatterOf } from '@memfleet/markdown';
import { forEachAgent, type Rule } from '../rule.ts';

/** What Cursor, Copilot and Kiro call it, and near misses of the client's own `paths`. */
const SCOPE_KEY = /^(globs?|applyTo|fileMatchPattern|path|Paths)[ \t]*:[ \t]*(.*)/m;
const EVERY_FILE = /^(?:\*\*?(?:\/\*\*?)?)?$/;

const ruleWith = (key: string) => ({
  '.claude/rules/api.md': `---\n${key}: src/api/**\n---\nValidate all input.\n`,
});

export const ruleUnscoped: Rule = {
  id: 'rule-unscoped',
  summary: 'A rule names its files with a key that the client ignores, such as `globs:`, so it always loads.',
  explanation:
    'Only `paths:` scopes a rule. A warning, unless the rule has `alwaysApply: true`. `--fix` renames the key in a file of the repo. It leaves a link alone, since another tool may read that file too.',
  check: forEachAgent(({ fleet, loadedInstructions }) =>
    loadedInstructions.flatMap(({ kind, path, realPath, document }) => {
      const found = kind === 'rule' && document && ignoredScopeIn(document);
      if (!found) return [];
      const isOwn = path === realPath && isInside(fleet.root, path);
      return {
        severity: 'warning',
        file: realPath,
        line: found.line,
        message: `This rule always loads, for the main thread and each subagent, ${formatNumber(document.visible.length)} chars each time: the client ignores "${found.key}", and scopes only by "paths".`,
        fix: isOwn ? `Rename "${found.key}" to "paths".` : 'Give it a "paths" list with the same globs.',
        autofix: isOwn
          ? (draft) => draft.write(path, withPaths(readExactText(draft.files, path) ?? ''))
          : undefined,
      };
    }),
  ),
  examples: () => ({ bad: ruleWith('globs'), good: ruleWith('paths') }),
};

const scopeKeyIn = (text: string) => SCOPE_KEY.exec(text.slice(0, bodyStart(text)));

const ignoredScopeIn = memoizeWeakly(({ text }: { text: string }) => {
  const match = scopeKeyIn(text);
  if (!match) return undefined;
  const key = match[1] as string;
  const fields = frontmatterOf(text);
  const globs = [fields[key]].flat().filter((glob) => typeof glob === 'string');
  const isMeantForAll =
    scalarText(fields.alwaysApply) === 'true' ||
    globs.every((glob) => glob.trim() === '') ||
    globs.some((glob) => glob.trim() !== '' && EVERY_FILE.test(glob.trim()));
  return isMeantForAll || 'paths' in fields ? undefined : { key, line: lineAt(text, match.index) };
});

function withPaths(text: string): string {
  const match = scopeKeyIn(text);
  if (!match || 'paths' in frontmatterOf(text)) return text;
  const [whole, key = '', value = ''] = match;
  // Cursor leaves `*.ts` unquoted, which is not YAML.
  const line = /^[*{!]/.test(value)
    ? `paths: ${JSON.stringify(value.trim())}`
    : `paths${whole.slice(key.length)}`;
  return text.slice(0, match.index) + line + text.slice(match.index + whole.length);
}

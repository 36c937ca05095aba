import { isInside, lineAt, memoizeWeakly, readExactText, scalarText, textsOf } from '@memfleet/base/files';
import { bodyStart, frontmatterOf } from '@memfleet/base/markdown';
import type { Draft } from '@memfleet/history/plan';
import type { AgentContext } from '@memfleet/model';

/** A rule that always loads, because it names its files with a key that the client ignores. */
interface IgnoredScope {
  path: string;
  line: number;
  key: string;
  globs: string[];
  chars: number;
  /** Renames the key to `paths`. Undefined where another tool may read the file, or the rule would then never load. */
  fix: ((draft: Draft) => void) | undefined;
}

/** The keys that Cursor, Copilot and Kiro use to scope a rule, and near misses of Claude Code's `paths`. */
const SCOPE_KEY = /^(globs?|applyTo|fileMatchPattern|path|Paths)[ \t]*:[ \t]*(.*)/m;
const EVERY_FILE = /^(?:\*\*?(?:\/\*\*?)?)?$/;
/** Globs that would not match as intended: a leading `./` or `!`, an extglob, or a folder named like `[id]`. */
const NEVER_MATCHES = /(?:^|,)\s*(?:\.\/|!)|[@+?*!]\(|(?:^|\/)\[[^/]+\]\//;

export const ignoredScopesOf = ({ fleet, loadedInstructions }: AgentContext): IgnoredScope[] =>
  loadedInstructions.flatMap(({ kind, path, realPath, document }) => {
    const found = kind === 'rule' && document && ignoredScopeIn(document);
    if (!found) return [];
    const isSafeToFix =
      path === realPath &&
      isInside(fleet.root, path) &&
      !found.globs.some((glob) => NEVER_MATCHES.test(glob));
    const fix = (draft: Draft) => draft.write(path, withPaths(readExactText(draft.files, path) ?? ''));
    return { ...found, path: realPath, chars: document.visible.length, fix: isSafeToFix ? fix : undefined };
  });

const scopeKeyIn = (text: string) => SCOPE_KEY.exec(text.slice(0, bodyStart(text)));

const ignoredScopeIn = memoizeWeakly(({ text }: { text: string }) => {
  const match = scopeKeyIn(text);
  if (!match) return undefined;
  const key = match[1] as string;
  const fields = frontmatterOf(text);
  const globs = textsOf(fields[key]);
  const isMeantForAll =
    scalarText(fields.alwaysApply) === 'true' ||
    globs.every((glob) => glob.trim() === '') ||
    globs.some((glob) => glob.trim() !== '' && EVERY_FILE.test(glob.trim()));
  return isMeantForAll || 'paths' in fields ? undefined : { key, globs, line: lineAt(text, match.index) };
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

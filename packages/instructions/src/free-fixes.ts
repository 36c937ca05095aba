import { isInside, lineAt, memoizeWeakly, readExactText, textsOf } from '@memfleet/base/files';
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
const EVERY_FILE = /^(?:\*\*?(?:\/\*\*?)?|all|always)?$/i;
/** How Cursor, Windsurf and Kiro say that a rule is for every session. Their frontmatter is often not valid YAML. */
const ALWAYS = /^(?:alwaysApply|trigger|inclusion)[ \t]*:[ \t]*["']?(?:true|yes|always)/im;
/** Globs that would not match as intended: a leading `./` or `!`, an extglob, a folder named like `[id]`, a space, or a plain word. */
const NEVER_MATCHES = /[^\s,]\s+[^\s,]|^[^*./]+$|(?:^|,)\s*(?:\.\/|!)|[@+?*!]\(|(?:^|\/)\[[^/]+\]\//;

/** Cursor leaves `*.ts` unquoted. */
const NOT_YAML = /^[*{!]/;

export const ignoredScopesOf = ({ fleet, loadedInstructions }: AgentContext): IgnoredScope[] =>
  loadedInstructions.flatMap(({ kind, path, realPath, document }) => {
    const found = kind === 'rule' && document && ignoredScopeIn(document);
    if (!found) return [];
    const isSafeToFix =
      path === realPath &&
      isInside(fleet.root, path) &&
      ![...found.globs, found.unquoted].some((glob) => NEVER_MATCHES.test(glob));
    const fix = (draft: Draft) => draft.write(path, withPaths(readExactText(draft.files, path) ?? ''));
    const { key, globs, line } = found;
    return {
      key,
      globs,
      line,
      path: realPath,
      chars: document.visible.length,
      fix: isSafeToFix ? fix : undefined,
    };
  });

const scopeKeyIn = (text: string) => SCOPE_KEY.exec(text.slice(0, bodyStart(text)));

const ignoredScopeIn = memoizeWeakly(({ text }: { text: string }) => {
  const match = scopeKeyIn(text);
  if (!match) return undefined;
  const key = match[1] as string;
  const fields = frontmatterOf(text);
  const globs = textsOf(fields[key]);
  const unquoted = NOT_YAML.test(match[2] ?? '') ? (match[2] as string).trim() : '';
  const isMeantForAll =
    ALWAYS.test(text.slice(0, bodyStart(text))) ||
    // Some tools note a rule's own path there.
    (key === 'path' && globs.every((glob) => /^[^*]*\.mdc?$/.test(glob))) ||
    globs.every((glob) => glob.trim() === '') ||
    globs.some((glob) => glob.trim() !== '' && EVERY_FILE.test(glob.trim()));
  return isMeantForAll || 'paths' in fields
    ? undefined
    : { key, globs, unquoted, line: lineAt(text, match.index) };
});

function withPaths(text: string): string {
  const match = scopeKeyIn(text);
  if (!match || 'paths' in frontmatterOf(text)) return text;
  const [whole, key = '', value = ''] = match;
  const line = NOT_YAML.test(value)
    ? `paths: ${JSON.stringify(value.trim())}`
    : `paths${whole.slice(key.length)}`;
  return text.slice(0, match.index) + line + text.slice(match.index + whole.length);
}

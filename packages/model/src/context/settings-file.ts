import {
  assertWithin,
  decode,
  encodingProblem,
  type FileView,
  LIMITS,
  lineAt,
  memoizeWeakly,
  withoutBom,
} from '@memfleet/base/files';
import { jsonc } from '@memfleet/base/lazy';
import type { ParseError } from 'jsonc-parser';
import { describeIssue } from '../validation.ts';
import { settingsIssue } from './settings-schema.ts';

/** The keys that decide what loads. */
export interface SettingsData {
  agent?: string;
  autoMemoryDirectory?: string;
  autoMemoryEnabled?: boolean;
  allowManagedHooksOnly?: boolean;
  claudeMd?: unknown;
  claudeMdExcludes?: string[];
  disableAllHooks?: boolean;
  disableBundledSkills?: boolean;
  disabledMcpjsonServers?: unknown[];
  enabledPlugins?: Record<string, unknown>;
  extraKnownMarketplaces?: unknown;
  model?: string;
  skillListingBudgetFraction?: number;
  skillListingMaxDescChars?: number;
  skillOverrides?: Record<string, 'on' | 'name-only' | 'user-invocable-only' | 'off'>;
  includeGitInstructions?: boolean;
  outputStyle?: string;
  env?: Record<string, unknown>;
  hooks?: unknown;
  permissions?: { allow?: unknown[]; deny?: unknown[]; blockReadsOutsideWorkingDirectories?: unknown };
}

interface ParsedSettings {
  /** Empty where there is a problem, because the client then ignores the whole file. */
  data: SettingsData;
  /** `trailingCommaAt` does not count a BOM. */
  problem?: { message: string; line: number; trailingCommaAt?: number };
  lineOf(path: readonly PropertyKey[]): number;
}

/** A plugin and a definition have no settings, but they declare hooks in the same form. */
export type SettingsScope =
  'managed' | 'flag' | 'root-local' | 'local' | 'project' | 'user' | 'plugin' | 'definition';

export interface SettingsFile extends ParsedSettings {
  path: string;
  scope: SettingsScope;
}

const TRAILING_COMMA = 'a trailing comma, which JSON does not allow';

export const parseSettings = memoizeWeakly((bytes: Uint8Array): ParsedSettings => {
  const text = withoutBom(decode(bytes));
  const lineOf = (path: readonly PropertyKey[]) => {
    const root = jsonc().parseTree(text);
    return lineAt(text, (root && jsonc().findNodeAtLocation(root, path as string[]))?.offset ?? 0);
  };
  const invalid = (message: string, line: number, trailingCommaAt?: number) => ({
    data: {},
    problem: { message, line, trailingCommaAt },
    lineOf,
  });

  let data: unknown;
  try {
    data = JSON.parse(text.trim() || '{}');
  } catch (error) {
    const { message, offset } = syntaxProblem(text) ?? { message: (error as Error).message, offset: 0 };
    return invalid(
      encodingProblem(bytes) ?? message,
      lineAt(text, offset),
      message === TRAILING_COMMA && !encodingProblem(bytes) ? offset : undefined,
    );
  }
  const issue = settingsIssue(data);
  return issue ? invalid(describeIssue(issue), lineOf(issue.path)) : { data: data as SettingsData, lineOf };
});

export function readSettingsFile(files: FileView, path: string): ParsedSettings | undefined {
  const bytes = files.read(path);
  if (!bytes) return undefined;
  assertWithin('settingsBytes', bytes.length, path);
  if (bytes.length > LIMITS.settingsDepth.most) assertWithin('settingsDepth', depthOf(bytes), path);
  const parsed = parseSettings(bytes);
  for (const glob of parsed.data.claudeMdExcludes ?? []) assertWithin('globChars', glob.length, path);
  return parsed;
}

/** How deeply the JSON nests. This uses no recursion, since deep nesting overflows the parser's stack. */
const depthOf = memoizeWeakly((bytes: Uint8Array): number => {
  let [depth, deepest] = [0, 0];
  for (const [token] of decode(bytes).matchAll(/"(?:[^"\\\n]|\\.)*"?|[[\]{}]/g)) {
    if (token === '[' || token === '{') deepest = Math.max(deepest, ++depth);
    else if (token === ']' || token === '}') depth = Math.max(0, depth - 1);
  }
  return deepest;
});

function syntaxProblem(text: string): { message: string; offset: number } | undefined {
  const errors: ParseError[] = [];
  jsonc().parseTree(text, errors, { disallowComments: true });
  const [first] = errors;
  if (!first) return undefined;
  const code = jsonc().printParseErrorCode(first.error);
  const before = text.slice(0, first.offset).trimEnd();
  if (code === 'InvalidCommentToken')
    return { message: 'a comment, which JSON does not allow', offset: first.offset };
  if (before.endsWith(',') && /[}\]]/.test(text[first.offset] ?? '')) {
    return { message: TRAILING_COMMA, offset: before.length - 1 };
  }
  return {
    message: `not valid JSON (${code.replace(/\B[A-Z]/g, ' $&').toLowerCase()})`,
    offset: first.offset,
  };
}

import { decode, encodingProblem, type FileView, lineAt, memoizeWeakly, withoutBom } from '@memfleet/files';
import { findNodeAtLocation, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod/mini';
import { describeIssue } from '../validation.ts';

/** The keys that decide what loads. */
export interface SettingsData {
  agent?: string;
  autoMemoryDirectory?: string;
  autoMemoryEnabled?: boolean;
  claudeMdExcludes?: string[];
  disableAllHooks?: boolean;
  includeGitInstructions?: boolean;
  env?: Record<string, unknown>;
  hooks?: unknown;
  permissions?: { allow?: unknown[] };
}

export interface ParsedSettings {
  /** Empty where there is a problem, because the client then ignores the whole file. */
  data: SettingsData;
  problem?: { message: string; line: number };
  lineOf(path: readonly PropertyKey[]): number;
}

const [string, boolean, list, record] = [z.string(), z.boolean(), z.array(z.unknown()), z.looseObject({})];

// Only keys whose wrong type was seen to void the file. The client forgives others, such as `effortLevel`.
const schema = z.partial(
  z.looseObject({
    agent: string,
    apiKeyHelper: string,
    autoMemoryDirectory: string,
    autoMemoryEnabled: boolean,
    claudeMdExcludes: z.array(string),
    cleanupPeriodDays: z.int().check(z.positive()),
    disableAllHooks: boolean,
    enableAllProjectMcpServers: boolean,
    enabledPlugins: record,
    env: record,
    includeCoAuthoredBy: boolean,
    includeGitInstructions: boolean,
    language: string,
    model: string,
    outputStyle: string,
    permissions: z.partial(
      z.looseObject({
        allow: list,
        ask: list,
        deny: list,
        additionalDirectories: z.array(string),
        defaultMode: z.enum([
          'acceptEdits',
          'auto',
          'bypassPermissions',
          'default',
          'dontAsk',
          'manual',
          'plan',
        ]),
      }),
    ),
    statusLine: record,
  }),
);

const parseBytes = memoizeWeakly((bytes: Uint8Array): ParsedSettings => {
  const text = withoutBom(decode(bytes));
  const lineOf = (path: readonly PropertyKey[]) => {
    const root = parseTree(text);
    return lineAt(text, (root && findNodeAtLocation(root, path as string[]))?.offset ?? 0);
  };
  const invalid = (message: string, line: number) => ({ data: {}, problem: { message, line }, lineOf });

  let data: unknown;
  try {
    data = JSON.parse(text.trim() || '{}');
  } catch (error) {
    const { message, offset } = syntaxProblem(text) ?? { message: (error as Error).message, offset: 0 };
    return invalid(encodingProblem(bytes) ?? message, lineAt(text, offset));
  }
  const issue = schema.safeParse(data).error?.issues[0];
  return issue ? invalid(describeIssue(issue), lineOf(issue.path)) : { data: data as SettingsData, lineOf };
});

export function readSettingsFile(files: FileView, path: string): ParsedSettings | undefined {
  const bytes = files.read(path);
  return bytes && parseBytes(bytes);
}

function syntaxProblem(text: string): { message: string; offset: number } | undefined {
  const errors: ParseError[] = [];
  parseTree(text, errors, { disallowComments: true });
  const [first] = errors;
  if (!first) return undefined;
  const code = printParseErrorCode(first.error);
  const before = text.slice(0, first.offset).trimEnd();
  if (code === 'InvalidCommentToken')
    return { message: 'a comment, which JSON does not allow', offset: first.offset };
  if (before.endsWith(',') && /[}\]]/.test(text[first.offset] ?? '')) {
    return { message: 'a trailing comma, which JSON does not allow', offset: before.length - 1 };
  }
  return {
    message: `not valid JSON (${code.replace(/\B[A-Z]/g, ' $&').toLowerCase()})`,
    offset: first.offset,
  };
}

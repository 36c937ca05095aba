import { isRecord } from '@memfleet/base/files';
import * as z from 'zod/mini';

const [string, boolean, list, record] = [z.string(), z.boolean(), z.array(z.unknown()), z.looseObject({})];
const each = (type: z.ZodMiniType, keys: string) =>
  Object.fromEntries(keys.split(/\s+/).map((key) => [key, type]));

/** The client skips most faulty hooks. But a faulty hook that could refuse a tool call invalidates the whole file. */
const guardingHooks = z.array(
  z.looseObject({
    matcher: z.optional(string),
    hooks: z.array(
      z
        .looseObject({ type: string, command: z.optional(string), timeout: z.optional(z.number()) })
        .check(z.refine((hook) => hook.type !== 'command' || hook.command !== undefined, 'has no "command"')),
    ),
  }),
);

/**
 * Only the keys for which a wrong type was seen to make the client ignore the file. It forgives others, such as
 * `effortLevel`.
 */
const SCHEMAS = new Map<string, z.ZodMiniType>(
  Object.entries({
    ...each(
      string,
      `$schema agent apiKeyHelper autoMemoryDirectory autoUpdatesChannel awsAuthRefresh language model
      otelHeadersHelper outputStyle plansDirectory`,
    ),
    ...each(
      boolean,
      `alwaysThinkingEnabled autoMemoryEnabled disableAllHooks disableBundledSkills enableAllProjectMcpServers fastMode
      includeCoAuthoredBy includeGitInstructions respectGitignore skipDangerousModePermissionPrompt spinnerTipsEnabled`,
    ),
    ...each(list, 'availableModels companyAnnouncements disabledMcpjsonServers enabledMcpjsonServers'),
    ...each(record, 'enabledPlugins env fileSuggestion sandbox worktree'),
    attribution: z.union([record, boolean]),
    claudeMdExcludes: z.array(string),
    cleanupPeriodDays: z.int().check(z.positive()),
    hooks: z.pipe(
      z.transform((hooks) => (isRecord(hooks) ? hooks : {})),
      z.partial(z.looseObject(each(guardingHooks, 'PreToolUse PermissionRequest'))),
    ),
    permissions: z.partial(
      z.looseObject({
        ...each(list, 'allow ask deny'),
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
    skillListingBudgetFraction: z.number().check(z.positive(), z.maximum(1)),
    skillListingMaxDescChars: z.int().check(z.positive()),
    skillOverrides: z.record(string, z.enum(['on', 'name-only', 'user-invocable-only', 'off'])),
    statusLine: z.looseObject({ type: string }),
  }),
);

/** The first value that makes the client ignore the settings file. */
export function settingsIssue(data: unknown): { path: PropertyKey[]; message: string } | undefined {
  if (!isRecord(data)) return record.safeParse(data).error?.issues[0];
  for (const [key, value] of Object.entries(data)) {
    const issue = SCHEMAS.get(key)?.safeParse(value).error?.issues[0];
    if (issue) return { path: [key, ...issue.path], message: issue.message };
  }
  return undefined;
}

import { assertWithin, isRecord, memoizeWeakly, scalarText } from '@memfleet/base/files';
import type { SettingsFile } from '../context/settings-file.ts';

/** The events whose output becomes context. */
const CONTEXT_EVENTS = ['SessionStart', 'UserPromptSubmit', 'SubagentStart'] as const;
export type ContextEvent = (typeof CONTEXT_EVENTS)[number];

/** A hook as a settings file has it. */
export interface DeclaredHook {
  event: string;
  matcher: string;
  /** `command`, or a kind that memfleet cannot read, such as `http`. */
  type: string;
  command: string;
  /** With these, the command is run without a shell. */
  args: string[] | undefined;
  /** Its command is not for `sh`. */
  isPowerShell: boolean;
  isAsync: boolean;
  hasCondition: boolean;
  /** It is written directly in the event's list, without the `hooks` array that must be around it. */
  isMisplaced: boolean;
  /** What makes the client skip it. */
  flaw: string | undefined;
  file: SettingsFile;
  /** The keys that lead to the hook in `file`. */
  jsonPath: (string | number)[];
}

export const MISPLACED = 'it is not inside a nested "hooks" array';

export const isContextHook = (hook: DeclaredHook): hook is DeclaredHook & { event: ContextEvent } =>
  CONTEXT_EVENTS.includes(hook.event as ContextEvent);

const recordsIn = (list: unknown) =>
  (Array.isArray(list) ? [...list.entries()] : []).filter(
    (entry): entry is [number, Record<string, unknown>] => isRecord(entry[1]),
  );

function flawOf({ type, timeout = 1 }: Record<string, unknown>): string | undefined {
  if (typeof type !== 'string') return 'it has no "type"';
  return typeof timeout === 'number' ? undefined : 'its "timeout" is not a number';
}

export const declaredHooks = memoizeWeakly((file: SettingsFile): DeclaredHook[] => {
  const events = isRecord(file.data.hooks) ? Object.entries(file.data.hooks) : [];
  const hooks = events.flatMap(([event, entries]) =>
    recordsIn(entries).flatMap(([entryIndex, entry]) => {
      const isMisplaced = !Array.isArray(entry.hooks);
      return recordsIn(isMisplaced ? [entry] : entry.hooks).map(([index, hook]) => ({
        event,
        matcher: typeof entry.matcher === 'string' ? entry.matcher : '',
        type: scalarText(hook.type),
        command: scalarText(hook.command ?? hook.url ?? hook.prompt),
        args: Array.isArray(hook.args) ? hook.args.map(scalarText) : undefined,
        isPowerShell: hook.shell === 'powershell' && !Array.isArray(hook.args),
        isAsync: hook.async === true,
        hasCondition: Boolean(hook.if),
        isMisplaced,
        flaw: flawOf(hook),
        file,
        jsonPath: ['hooks', event, entryIndex, ...(isMisplaced ? [] : ['hooks', index])],
      }));
    }),
  );
  assertWithin('hooks', hooks.length, file.path);
  return hooks;
});

/** Whether a hook fires for a session's source (`startup`, `compact`) or for a subagent's type. */
export function matcherAccepts(matcher: string, value: string): boolean {
  if (matcher === '' || matcher === '*') return true;
  if (/^[\w\s|,-]+$/.test(matcher)) return matcher.split(/[|,]/).some((name) => name.trim() === value);
  try {
    return new RegExp(matcher).test(value);
  } catch {
    return false;
  }
}

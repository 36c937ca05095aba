import { isDeepStrictEqual } from 'node:util';
import { isRecord, MemfleetError, readText, withoutBom } from '@memfleet/base/files';
import { type Draft, editJsonFile } from '@memfleet/history/plan';
import { type HookSite, parseCommand } from '@memfleet/model/hook-script';

type HookFields = { command?: unknown; args?: unknown; if?: unknown };
type HookEntry = { hooks?: (HookFields | null)[] } | null;

function entriesIn(draft: Draft, settingsFile: string, event: string): HookEntry[] {
  const settings = JSON.parse(withoutBom(readText(draft.files, settingsFile) ?? '').trim() || '{}');
  const { hooks = {} } = settings;
  const { [event]: entries = [] } = isRecord(hooks) ? hooks : { [event]: null };
  if (Array.isArray(entries)) return entries;
  throw new MemfleetError(`"hooks" must be an object, and "hooks.${event}" a list`, {
    code: 'invalid-settings',
    file: settingsFile,
    nextStep: 'Claude Code ignores these hooks as they are. Correct them.',
  });
}

const hooksOf = (entry: HookEntry) => (Array.isArray(entry?.hooks) ? entry.hooks : []);

/**
 * Sets the site's hooks for one event. A hook that is already there keeps its position, and any fields that the user
 * added.
 */
export function setHooks(
  draft: Draft,
  { settingsFile, subdir }: HookSite,
  { event, matcher }: { event: string; matcher: string },
  wanted: { command: string; if?: string }[],
): void {
  const slotOf = ({ command }: HookFields) => {
    const parsed = typeof command === 'string' ? parseCommand(command) : undefined;
    return parsed?.subdir === subdir ? `${parsed.group} ${parsed.part}` : undefined;
  };
  const bySlot = new Map(wanted.map((hook) => [slotOf(hook), hook]));
  const absent = new Set(wanted);
  for (const [entryIndex, entry] of entriesIn(draft, settingsFile, event).entries()) {
    for (const [index, hook] of hooksOf(entry).entries()) {
      const fields = hook && bySlot.get(slotOf(hook));
      if (!fields) continue;
      absent.delete(fields);
      for (const key of ['command', 'if'] as const) {
        if (fields[key] && fields[key] !== hook[key])
          editJsonFile(draft, settingsFile, ['hooks', event, entryIndex, 'hooks', index, key], fields[key]);
      }
    }
  }
  removeHooks(draft, settingsFile, event, (hook) => slotOf(hook) !== undefined && !bySlot.has(slotOf(hook)));
  const hooks = [...absent].map((fields) => ({ type: 'command', ...fields }));
  if (hooks.length > 0) editJsonFile(draft, settingsFile, ['hooks', event, -1], { matcher, hooks });
}

/** Replaces the matching hooks of one event with these. Returns whether that changed anything. */
export function replaceHooks(
  draft: Draft,
  settingsFile: string,
  event: string,
  matches: (hook: HookFields) => boolean,
  entry: { matcher?: string; hooks: object[] },
): boolean {
  const present = entriesIn(draft, settingsFile, event)
    .flatMap(hooksOf)
    .filter((hook) => matches(hook ?? {}));
  if (isDeepStrictEqual(present, entry.hooks)) return false;
  removeHooks(draft, settingsFile, event, matches);
  if (entry.hooks.length > 0) editJsonFile(draft, settingsFile, ['hooks', event, -1], entry);
  return true;
}

/** Removes the matching hooks of one event, and any entry that this leaves empty. Returns whether there were any. */
export function removeHooks(
  draft: Draft,
  settingsFile: string,
  event: string,
  matches: (hook: HookFields) => boolean,
): boolean {
  const paths = entriesIn(draft, settingsFile, event).flatMap((entry, entryIndex) => {
    const hooks = hooksOf(entry);
    const doomed = [...hooks.keys()].filter((index) => matches(hooks[index] ?? {}));
    return doomed.length > 0 && doomed.length === hooks.length
      ? [[entryIndex]]
      : doomed.map((index) => [entryIndex, 'hooks', index]);
  });
  for (const path of paths.toReversed())
    editJsonFile(draft, settingsFile, ['hooks', event, ...path], undefined);
  if (paths.length > 0 && entriesIn(draft, settingsFile, event).length === 0)
    editJsonFile(draft, settingsFile, ['hooks', event], undefined);
  return paths.length > 0;
}

import { isRecord, MemfleetError, readText, withoutBom } from '@memfleet/files';
import { type Draft, editJsonFile } from '@memfleet/plan';

/** Not `resume`: a resumed session still has the old output, and changed output would be added beside it. */
const MATCHER = 'startup|clear|compact';

export type HookFields = { command?: unknown; args?: unknown };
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

export function addHooks(draft: Draft, settingsFile: string, commands: string[]): void {
  const present = entriesIn(draft, settingsFile, 'SessionStart')
    .flatMap(hooksOf)
    .map((hook) => hook?.command);
  const hooks = commands
    .filter((command) => !present.includes(command))
    .map((command) => ({ type: 'command', command }));
  if (hooks.length > 0)
    editJsonFile(draft, settingsFile, ['hooks', 'SessionStart', -1], { matcher: MATCHER, hooks });
}

/** Removes the matching hooks of one event, and any entry that this leaves empty. Gives whether there were any. */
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

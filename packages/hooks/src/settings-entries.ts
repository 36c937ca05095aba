import { isRecord, MemfleetError, readText, withoutBom } from '@memfleet/files';
import { type Draft, editJsonFile } from '@memfleet/plan';

/** Not `resume`: a resumed session still has the old output, and changed output would be added beside it. */
const MATCHER = 'startup|clear|compact';

type HookEntry = { hooks?: ({ command?: unknown } | null)[] } | null;

function entriesIn(draft: Draft, settingsFile: string, event: string): HookEntry[] {
  const settings = JSON.parse(withoutBom(readText(draft.files, settingsFile) ?? '').trim() || '{}');
  const { hooks = {} } = settings;
  const { [event]: entries = [] } = isRecord(hooks) ? hooks : { [event]: null };
  if (Array.isArray(entries)) return entries;
  throw new MemfleetError(`"hooks" must be an object, and "hooks.${event}" a list`, {
    file: settingsFile,
    nextStep: 'Claude Code ignores these hooks as they are. Correct them.',
  });
}

const commandsOf = (entry: HookEntry): unknown[] =>
  Array.isArray(entry?.hooks) ? entry.hooks.map((hook) => hook?.command) : [];

export function addHooks(draft: Draft, settingsFile: string, commands: string[]): void {
  const present = entriesIn(draft, settingsFile, 'SessionStart').flatMap(commandsOf);
  const hooks = commands
    .filter((command) => !present.includes(command))
    .map((command) => ({ type: 'command', command }));
  if (hooks.length > 0)
    editJsonFile(draft, settingsFile, ['hooks', 'SessionStart', -1], { matcher: MATCHER, hooks });
}

/** Removes the matching hooks of one event, and any entry that this leaves empty. */
export function removeHooks(
  draft: Draft,
  settingsFile: string,
  event: string,
  matches: (command: string) => boolean,
): void {
  for (const [entryIndex, entry] of [...entriesIn(draft, settingsFile, event).entries()].reverse()) {
    const commands = commandsOf(entry);
    const doomed = commands.flatMap((command, index) =>
      typeof command === 'string' && matches(command) ? [index] : [],
    );
    const paths =
      doomed.length > 0 && doomed.length === commands.length ? [[]] : doomed.map((index) => ['hooks', index]);
    for (const path of paths.reverse())
      editJsonFile(draft, settingsFile, ['hooks', event, entryIndex, ...path], undefined);
  }
}

import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  decode,
  isInside,
  isRecord,
  lineEndingOf,
  listOf,
  portablePath,
  readJsonObject,
  recordOf,
  unique,
  withLineEnding,
  withoutBom,
} from '@memfleet/base/files';
import { inertGit } from '@memfleet/base/git';
import { Draft, editJson, editJsonFile, type Plan } from '@memfleet/history/plan';
import { removeHooks } from '@memfleet/instructions';
import { contextOf, dirsWithClientFiles, type Fleet, showPath } from '@memfleet/model';
import { isGeneratedCommand, isRecallHook, isSyncHook } from '@memfleet/model/hook-script';
import { disablePlugin } from '../guard/index.ts';

/** The lists and tables that memfleet makes where they are missing, the inner ones first. */
const CONTAINERS = [
  ['hooks'],
  ['permissions', 'allow'],
  ['permissions'],
  ['enabledPlugins'],
  ['extraKnownMarketplaces'],
];
const MOST_COMMITS = 30;

function settingsFilesOf(fleet: Fleet): string[] {
  const { files, root } = fleet;
  const read = fleet.agents.flatMap((agent) =>
    contextOf(fleet, agent).settings.files.map(({ path }) => path),
  );
  const present = [root, ...dirsWithClientFiles(fleet)].flatMap((dir) =>
    files
      .list(join(dir, '.claude'))
      .flatMap(({ name }) => (/^settings\b.*\.json$/.test(name) ? join(dir, '.claude', name) : [])),
  );
  return unique([...read, ...present].map((path) => files.realPath(path))).filter((path) =>
    isInside(root, path),
  );
}

const isGenerated = ({ command }: { command?: unknown }) =>
  typeof command === 'string' && isGeneratedCommand(command);

/** Takes out the generated hooks, sync's hooks, the plugin, and the permission `rules` that pointers needed. */
export function planSettings(fleet: Fleet, rules: string[]): Plan {
  const draft = new Draft(fleet.files, fleet.root);
  const removeAll = (file: string, matches: Parameters<typeof removeHooks>[3]) =>
    Object.entries(recordOf(readJsonObject(draft.files, file).hooks)).filter(
      ([event, entries]) => Array.isArray(entries) && removeHooks(draft, file, event, matches),
    ).length > 0;
  const removeRules = (file: string) => {
    const { allow } = recordOf(readJsonObject(draft.files, file).permissions);
    const own = Array.isArray(allow) ? [...allow.keys()].filter((at) => rules.includes(allow[at])) : [];
    for (const at of own.reverse()) editJsonFile(draft, file, ['permissions', 'allow', at], undefined);
    return own.length > 0;
  };
  const removals: Record<string, (file: string) => boolean> = {
    "memfleet's hooks": (file) => removeAll(file, isGenerated),
    'the hooks that sync memory': (file) => removeAll(file, isSyncHook),
    'the hook that recalls memories': (file) => removeAll(file, isRecallHook),
    'the plugin and its guard': (file) => disablePlugin(draft, file),
    "the permission to read a pointer's file": removeRules,
  };
  const files = settingsFilesOf(fleet);
  for (const [what, remove] of Object.entries(removals)) {
    const changed = files.filter(remove).map((file) => showPath(fleet, file));
    if (changed.length > 0) draft.say(`Take ${what} out of ${listOf(changed, 3)}.`);
  }
  return draft.finish();
}

/** Removes the lists, tables and settings files that the plan has emptied, unless git has them empty too. */
export function planTidySettings(fleet: Fleet, { changes }: Plan): Plan {
  const draft = new Draft(fleet.files, fleet.root);
  const files = settingsFilesOf(fleet);
  const git = inertGit(fleet, fleet.root);
  for (const { path, before, after } of changes) {
    if (!before || !after || !files.includes(path)) continue;
    const earlier = parsed(decode(before.bytes));
    let text = decode(after.bytes);
    for (const keys of CONTAINERS) {
      const [was, is] = [earlier, parsed(text)].map((data) =>
        keys.reduce((at, key) => recordOf(at)[key], data),
      );
      if (isEmpty(is) && !isEmpty(was)) text = editJson(text, keys, undefined);
    }
    const committed = committedLike(
      git,
      portablePath(fleet.root, path),
      text,
      lineEndingOf(decode(before.bytes)),
    );
    if (committed !== undefined) draft.write(path, committed);
    else if (isEmpty(parsed(text))) draft.remove(path);
    else draft.write(path, text);
  }
  return draft.finish();
}

/**
 * The committed text of a settings file, if it differs from `text` only in empty lists and layout. Adding a hook erased
 * those, so only git still has them.
 */
function committedLike(
  git: ReturnType<typeof inertGit>,
  name: string,
  text: string,
  ending: string,
): string | undefined {
  const log = ['log', `-${MOST_COMMITS}`, '--no-show-signature', '--format=%H', '--', name];
  for (const commit of git('--literal-pathspecs', ...log)?.match(/\w+/g) ?? []) {
    const old = git('cat-file', 'blob', `${commit}:./${name}`);
    if (old === undefined) return undefined;
    if (!isDeepStrictEqual(withoutEmpties(parsed(old)), withoutEmpties(parsed(text)))) continue;
    const isSame = isDeepStrictEqual(parsed(old), parsed(text)) && !isEmpty(parsed(text));
    if (isSame) return text;
    // git may have changed the line endings at the checkout.
    return lineEndingOf(old) === ending ? old : withLineEnding(old, ending);
  }
  return undefined;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(withoutBom(text).trim() || '{}');
  } catch {
    return undefined;
  }
}

const isEmpty = (value: unknown) =>
  typeof value === 'object' && value !== null && Object.keys(value).length === 0;

/** Drops the empty lists and tables that memfleet fills. An empty list elsewhere may mean something. */
function withoutEmpties(value: unknown, keys: string[] = []): unknown {
  if (!isRecord(value)) return value;
  const isFilled = (path: string[]) =>
    (path[0] === 'hooks' && path.length === 2) || CONTAINERS.some((one) => one.join() === path.join());
  const entries = Object.entries(value).map(
    ([key, inner]) => [key, withoutEmpties(inner, [...keys, key])] as const,
  );
  return Object.fromEntries(entries.filter(([key, inner]) => !(isFilled([...keys, key]) && isEmpty(inner))));
}

import { basename, dirname } from 'node:path';
import {
  assertWithin,
  type FileView,
  isFile,
  memoize,
  memoizeWeakly,
  pathIn,
  portablePath,
  scalarText,
  uniqueBy,
} from '@memfleet/base/files';
import { BUILT_IN_SKILLS, SKILL_CAP_BYTES } from '../claude-code/index.ts';
import { type FrontmatterFile, isOn, isScoped, readFrontmatterFile, textOf } from '../context/fields.ts';
import { foldersOf, inListingOrder, markdownIn } from '../context/folders.ts';
import type { Agent, Workspace } from '../fleet/types.ts';
import { type Plugin, partsOf, pathsAt } from '../plugins/plugin.ts';

export const SKILL_FILE = 'SKILL.md';
const FIRST_LINE_CHARS = 100;

/** A skill or a command. The client treats them alike. */
export interface Skill extends FrontmatterFile {
  /** The name in the listing, by which it is called. */
  name: string;
  /** The `name:` of its frontmatter, where the listing shows that too. */
  alias: string | undefined;
  path: string;
  /** With its `when_to_use`, and with no cap applied. */
  description: string;
  plugin: Plugin | undefined;
  /** Why its own file keeps it out of the listing. `choice` is `disable-model-invocation`. */
  hiddenBy: 'choice' | 'paths' | 'size' | 'no-description' | undefined;
}

/**
 * All skills and commands, in the order of the listing. If several have one name, the client lists the first that is
 * not hidden.
 */
export function skillsOf(workspace: Workspace, agent: Agent, plugins: Plugin[]): Skill[] {
  if (agent.bare) return [];
  const { files } = workspace;
  const { project, added, user } = foldersOf(workspace, agent);
  const folders = [...user, ...project, ...added];
  const all = [
    ...folders.flatMap(skillsOfFolder(files)),
    ...folders.flatMap(commandsOfFolder(files)).sort((a, b) => inListingOrder(a.name, b.name)),
    ...plugins.flatMap((plugin) => commandsAmong(files, partsOf(files, plugin, 'commands'), plugin)),
    ...plugins.flatMap((plugin) => skillsOfPlugin(files, plugin)),
  ];
  return withFreeAliases(uniqueBy(all, ({ path }) => files.realPath(path)));
}

/** The first skill to claim an alias gets it, unless another skill has that as its name. */
function withFreeAliases(skills: Skill[]): Skill[] {
  const taken = new Set([...skills, ...BUILT_IN_SKILLS].map(({ name }) => name));
  return skills.map((skill) => {
    if (!skill.alias || skill.hiddenBy === 'paths') return skill;
    if (taken.has(skill.alias)) return { ...skill, alias: undefined };
    taken.add(skill.alias);
    return skill;
  });
}

const skillsOfFolder = memoizeWeakly((files: FileView) =>
  memoize((dir: string) => skillsIn(files, pathIn(dir, 'skills'))),
);

const commandsOfFolder = memoizeWeakly((files: FileView) =>
  memoize((dir: string) => {
    const top = pathIn(dir, 'commands');
    return commandsAmong(
      files,
      markdownIn(files)(top).map((path) => ({ path, top })),
    );
  }),
);

function skillsIn(files: FileView, dir: string, plugin?: Plugin): Skill[] {
  const names = files.list(dir).flatMap(({ name, kind }) => (kind === 'file' ? [] : name));
  assertWithin('listed', names.length, dir);
  return names
    .sort(inListingOrder)
    .flatMap((name) => skillAt(files, pathIn(dir, name, SKILL_FILE), name, plugin));
}

function skillsOfPlugin(files: FileView, plugin: Plugin): Skill[] {
  const named = pathsAt(plugin, 'skills');
  const usual = plugin.isListedOnly && named.length > 0 ? [] : [pathIn(plugin.dir, 'skills')];
  return [...usual, ...named].flatMap((dir) =>
    isFile(files, pathIn(dir, SKILL_FILE))
      ? skillAt(files, pathIn(dir, SKILL_FILE), basename(dir), plugin)
      : skillsIn(files, dir, plugin),
  );
}

/** A folder of commands that has a SKILL.md counts as one skill, and the files beside the SKILL.md are ignored. */
function commandsAmong(files: FileView, found: { path: string; top: string }[], plugin?: Plugin): Skill[] {
  const isSkill = (path: string) => basename(path) === SKILL_FILE;
  const skillDirs = new Set(found.flatMap(({ path }) => (isSkill(path) ? dirname(path) : [])));
  return found
    .filter(({ path }) => isSkill(path) || !skillDirs.has(dirname(path)))
    .flatMap(({ path, top }) => {
      const name = portablePath(top, isSkill(path) ? dirname(path) : path.slice(0, -'.md'.length));
      return skillAt(files, path, name.replaceAll('/', ':'), plugin);
    });
}

function skillAt(files: FileView, path: string, ownName: string, plugin: Plugin | undefined): Skill[] {
  const file = isFile(files, path) ? readFrontmatterFile(files, path) : undefined;
  if (!file) return [];
  const { fields } = file;
  const isCommand = basename(path) !== SKILL_FILE;
  const qualified = (name: string) => (plugin ? `${plugin.name}:${name}` : name);
  const given = scalarText(fields.name);
  const summary =
    textOf(fields.description) || firstLineOf(file.body) || (isCommand ? 'Custom command' : 'Skill');
  const when = [fields.when_to_use].flat().map(scalarText).join(',');
  const aliasFrom = (name: string) => {
    if (!plugin) return isCommand ? undefined : name;
    return name.startsWith(`${plugin.name}:`) ? name : qualified(ownName.replace(/[^:]*$/, () => name));
  };
  const hiddenBy = (): Skill['hiddenBy'] => {
    if (isOn(fields['disable-model-invocation'])) return 'choice';
    if (file.bytes > SKILL_CAP_BYTES) return 'size';
    if (plugin) return textOf(fields.description) || when ? undefined : 'no-description';
    return !isCommand && isScoped(fields) ? 'paths' : undefined;
  };
  return [
    {
      ...file,
      name: qualified(ownName),
      alias: /^[^\s/]+$/.test(given) ? aliasFrom(given) : undefined,
      path,
      description: when ? `${summary} - ${when}` : summary,
      plugin,
      hiddenBy: hiddenBy(),
    },
  ];
}

function firstLineOf(body: string): string {
  const line = (/\S.*/.exec(body)?.[0] ?? '').trim().replace(/^#+\s+/, '');
  return line.length > FIRST_LINE_CHARS ? `${line.slice(0, FIRST_LINE_CHARS - 3)}...` : line;
}

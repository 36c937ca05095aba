import { basename, dirname, isAbsolute, join, parse, resolve } from 'node:path';
import {
  expandHome,
  isInside,
  portablePath,
  recordOf,
  scalarText,
  textsOf,
  unique,
} from '@memfleet/base/files';
import { picomatch } from '@memfleet/base/lazy';
import { frontmatterOf } from '@memfleet/base/markdown';
import { jsonParser, readConfigs, settingOf, valueAt } from '../config.ts';
import type { OtherClient } from '../descriptor.ts';
import { isVisible, passOver, skillFilesIn } from '../skills.ts';
import type { ClientConfig, ListedSkill, Scope, Subagent } from '../view.ts';
import { ANY_DEPTH, type Walk } from '../walk.ts';
import { recording } from './recording.ts';

const NAMES = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'];
const CONFIGS = ['opencode.json', 'opencode.jsonc'];

export const opencode: OtherClient = {
  name: 'opencode',
  label: 'OpenCode',
  signs: [...CONFIGS, '.opencode'],
  skillFolders: {
    project: ['.claude/skills', '.agents/skills', '.opencode/skills'],
    user: ['.claude/skills', '.agents/skills', '.config/opencode/skills'],
  },
  rootFiles: NAMES,
  otherRootFiles: { by: 'config', file: 'opencode.json', format: 'json', key: ['instructions'] },
  recording,
  load(walk) {
    const { view, home } = walk;
    // Outside git, OpenCode searches up to the file system's root.
    const upwards = walk.dirsFrom(walk.gitRoot ?? parse(walk.launchDir).root).reverse();
    const userDir = join(walk.userDir('XDG_CONFIG_HOME', '.config'), 'opencode');
    const ownDirs = unique([...upwards, home].map((dir) => join(dir, '.opencode')));
    const read = (dirs: string[], names: string[]) =>
      readConfigs(
        walk,
        dirs.flatMap((dir) => walk.filesIn(dir, names)),
        jsonParser({ allowTrailingComma: true }),
      );
    const user = read([userDir], ['config.json', ...CONFIGS]);
    const project = read([...upwards.toReversed(), ...ownDirs], CONFIGS);
    const isOff = (part: string) =>
      ['', part].some((end) =>
        /^(?:true|1)$/i.test(walk.variable(`OPENCODE_DISABLE_CLAUDE_CODE${end}`) ?? ''),
      );
    const isRead = (path: string) => basename(path) !== 'CLAUDE.md' || !isOff('_PROMPT');

    const userFiles = [join(userDir, 'AGENTS.md'), join(home, '.claude/CLAUDE.md')].filter(
      (path) => isRead(path) && walk.isFile(path),
    );
    // Only the first of `NAMES` that exists in any of these directories is loaded.
    const [first = [], ...others] = NAMES.filter(isRead)
      .map((name) => upwards.flatMap((dir) => walk.filesIn(dir, [name])))
      .filter(({ length }) => length > 0);
    const added = [settingOf(user, 'instructions'), ...project.map(({ data }) => data.instructions)]
      .flatMap(textsOf)
      .filter((entry) => !/^https?:\/\//.test(entry))
      .flatMap((entry) => filesOfEntry(walk, expandHome(entry, home), upwards));
    const groups = [...[...userFiles.slice(0, 1), ...first].map((path) => [path]), ...added];
    const paths = unique(groups.flat());
    for (const path of paths) {
      const file = walk.load(path, path === userFiles[0] ? 'user' : 'project');
      file.unordered = groups.find((group) => group.includes(path))?.length !== 1;
      walk.skipOtherImports(file, 'plain-text');
    }
    for (const [by, ...rest] of [userFiles, [...first, ...others.flat()]])
      if (by)
        walk.hide(
          rest.filter((path) => !paths.includes(path)),
          by,
        );

    const configs = [...user, ...project];
    const borrowed = isOff('_SKILLS') ? ['.agents/skills'] : ['.claude/skills', '.agents/skills'];
    const borrowedIn = (scope: Scope, dirs: string[]) =>
      skillFilesIn(
        walk,
        scope,
        dirs.flatMap((dir) => borrowed.map((name) => join(dir, name))),
        ANY_DEPTH,
      );
    const ownIn = (scope: Scope, folders: string[]) =>
      skillFilesIn(walk, scope, folders, ANY_DEPTH, isVisible);
    const skillDirs = (dir: string) => [join(dir, 'skill'), join(dir, 'skills')];
    const named = textsOf(settingOf(configs, 'skills', 'paths'));
    view.skills = listed(walk, [
      ...borrowedIn('user', [home]),
      ...borrowedIn('project', upwards),
      ...ownIn('user', skillDirs(userDir)),
      ...ownIn('project', ownDirs.flatMap(skillDirs)),
      ...ownIn(
        'project',
        named.map((path) => resolve(walk.launchDir, expandHome(path, home))),
      ),
    ]);
    view.subagents = subagentsOf(walk, [userDir, ...ownDirs], configs);
  },
};

/** A relative entry of `instructions` is a glob that is tried in each of `upwards`. Gives the matches by directory. */
function filesOfEntry(walk: Walk, entry: string, upwards: string[]): string[][] {
  const [dirs, pattern] = isAbsolute(entry) ? [[dirname(entry)], basename(entry)] : [upwards, entry];
  const { base, glob } = picomatch().scan(pattern);
  if (!glob) return dirs.map((dir) => walk.filesIn(dir, [pattern]));
  const matches = picomatch().matcherOf(glob, { dot: !isAbsolute(entry) });
  const depth = glob.includes('**') ? ANY_DEPTH : glob.split('/').length - 1;
  // Outside git the client would crawl the whole disk for such a glob. The model stays in the project.
  const isBounded = (dir: string) => !pattern.startsWith('**') || isInside(walk.fleet.root, dir);
  return dirs.filter(isBounded).map((dir) => {
    const top = join(dir, base);
    return walk
      .filesBelow(top, depth, ({ name, kind }) => name !== '.git' && (kind === 'dir' || !glob.includes('**')))
      .filter((path) => matches(portablePath(top, path)));
  });
}

function listed(walk: Walk, found: { path: string; scope: Scope }[]): ListedSkill[] {
  const skills = found.flatMap(({ path, scope }) => {
    const { name, description } = frontmatterOf(walk.read(path) ?? '');
    return typeof name === 'string' && typeof description === 'string'
      ? { name, description, path, scope }
      : passOver(walk, path, 'it lacks a name or a description');
  });
  return [...new Map(skills.map((skill) => [skill.name, skill])).values()];
}

function subagentsOf(walk: Walk, dirs: string[], configs: ClientConfig[]): Subagent[] {
  const inConfigs = configs.flatMap(({ path, data }) =>
    Object.entries(recordOf(data.agent)).map(([name, fields]) => ({ name, path, fields: recordOf(fields) })),
  );
  const inFiles = dirs
    .flatMap((dir) => [join(dir, 'agent'), join(dir, 'agents')])
    .flatMap((folder) =>
      walk.filesBelow(folder, ANY_DEPTH).flatMap((path) => {
        const fields = frontmatterOf(walk.read(path) ?? '');
        const name = scalarText(fields.name) || portablePath(folder, path).replace(/\.md$/, '');
        return path.endsWith('.md') ? { name, path, fields } : [];
      }),
    );
  const subagents = new Map<string, Subagent>(
    ['general', 'explore'].map((name) => [
      name,
      { name, inheritsInstructions: true, inheritsSkills: name === 'general' },
    ]),
  );
  for (const { name, path, fields } of [...inConfigs, ...inFiles]) {
    const isPrimary = (fields.mode ?? (['build', 'plan'].includes(name) && 'primary')) === 'primary';
    const lacksSkills =
      valueAt(fields, 'tools', 'skill') === false || valueAt(fields, 'permission', 'skill') === 'deny';
    const inheritsSkills = !lacksSkills && name !== 'explore';
    if (isPrimary || fields.disable === true) subagents.delete(name);
    else subagents.set(name, { name, path, inheritsInstructions: true, inheritsSkills });
  }
  return [...subagents.values()];
}

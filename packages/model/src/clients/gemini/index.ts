import { basename, dirname, join } from 'node:path';
import { scalarText, textsOf, unique } from '@memfleet/base/files';
import { frontmatterOf } from '@memfleet/base/markdown';
import { jsonParser, readConfigs, settingOf, valueAt } from '../config.ts';
import type { OtherClient } from '../descriptor.ts';
import { isVisible, passOver, skillFilesIn, skillFoldersIn } from '../skills.ts';
import type { ClientConfig, ListedSkill, Subagent } from '../view.ts';
import type { Walk } from '../walk.ts';
import { importAsTree, importFlat } from './imports.ts';
import { recording } from './recording.ts';

const SETTINGS = '.gemini/settings.json';
const NAMES_KEY = ['context', 'fileName'];
const SKILL_FOLDERS = ['.gemini/skills', '.agents/skills'];

export const gemini: OtherClient = {
  name: 'gemini',
  label: 'Gemini CLI',
  signs: ['.gemini', 'GEMINI.md'],
  skillFolders: { project: SKILL_FOLDERS, user: SKILL_FOLDERS },
  rootFiles: ['GEMINI.md'],
  otherRootFiles: { by: 'config', file: SETTINGS, format: 'json', key: NAMES_KEY },
  recording,
  load(walk) {
    const { view, launchDir } = walk;
    const home = walk.userDir('GEMINI_CLI_HOME', '');
    const paths = [home, launchDir].map((dir) => join(dir, SETTINGS));
    const configs = readConfigs(walk, paths, jsonParser({ allowTrailingComma: false }));
    const names = unique([
      ...textsOf(settingOf(configs, ...NAMES_KEY)).map((name) => name.trim()),
      'GEMINI.md',
    ]);
    const markers = textsOf(settingOf(configs, 'context', 'memoryBoundaryMarkers') ?? '.git');
    const follow = settingOf(configs, 'context', 'importFormat') === 'flat' ? importFlat : importAsTree;

    const dirs = walk.dirsFrom(walk.rootBy(markers) ?? launchDir);
    for (const dir of dirs.slice(0, -1))
      for (const path of dir === home ? [] : walk.filesIn(dir, [SETTINGS]))
        passOver(walk, path, 'Gemini CLI reads only the settings in the launch dir');
    const user = walk.filesIn(join(home, '.gemini'), names);
    const project = dirs.flatMap((dir) => walk.filesIn(dir, names));
    // Sorted as text, so `Docs/GEMINI.md` comes before `GEMINI.md`.
    for (const path of walk.withoutLinks([...user, ...walk.withoutLinks(project).sort()])) {
      const root = walk.rootBy(markers, dirname(path)) ?? dirname(path);
      follow(walk, root, walk.load(path, user.includes(path) ? 'user' : 'project'));
    }
    view.skills = settingOf(configs, 'skills', 'enabled') === false ? [] : skillsOf(walk, home, configs);
    view.subagents = subagentsOf(walk, home);
  },
};

function skillsOf(walk: Walk, home: string, configs: ClientConfig[]): ListedSkill[] {
  const disabled = configs.flatMap(({ data }) => textsOf(valueAt(data, 'skills', 'disabled')));
  const skills = [
    ...skillFilesIn(walk, 'user', skillFoldersIn(walk, 'user', [home]), 1, isVisible),
    ...skillFilesIn(walk, 'project', skillFoldersIn(walk, 'project', [walk.launchDir]), 1, isVisible),
  ].flatMap(({ path, scope }) => {
    const { name, description } = frontmatterOf(walk.read(path) ?? '');
    if (name === undefined || description === undefined)
      return passOver(walk, path, 'it lacks a name or a description');
    return {
      name: scalarText(name).replace(/[:\\/<>*?"|]/g, '-'),
      description: scalarText(description),
      path,
      scope,
    };
  });
  return [...new Map(skills.map((skill) => [skill.name, skill])).values()].filter(
    ({ name }) => !disabled.some((off) => off.toLowerCase() === name.toLowerCase()),
  );
}

function subagentsOf(walk: Walk, home: string): Subagent[] {
  const custom = unique([home, walk.launchDir])
    .flatMap((dir) => walk.filesBelow(join(dir, '.gemini/agents'), 0))
    .filter((path) => /^[^_].*\.md$/.test(basename(path)) && !walk.files.isLink(path))
    .flatMap((path) => {
      const { name, description } = frontmatterOf(walk.read(path) ?? '');
      return /^[a-z0-9_-]+$/.test(scalarText(name)) && description ? { name: scalarText(name), path } : [];
    });
  return [{ name: 'generalist' }, { name: 'codebase_investigator' }, ...custom].map((subagent) => ({
    ...subagent,
    inheritsInstructions: true,
    inheritsSkills: subagent.name === 'generalist',
  }));
}

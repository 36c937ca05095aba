import { basename, dirname, join } from 'node:path';
import { recordOf, scalarText, textsOf, unique, uniqueBy } from '@memfleet/base/files';
import { projectDirOf } from '@memfleet/base/git';
import { frontmatterOf } from '@memfleet/base/markdown';
import { parseToml, parseYaml, readConfigs, settingOf } from '../config.ts';
import type { OtherClient } from '../descriptor.ts';
import { isVisible, passOver, skillFilesIn, skillFoldersIn } from '../skills.ts';
import { isTakenAsTrusted } from '../trusted.ts';
import type { ClientConfig, ListedSkill } from '../view.ts';
import { ANY_DEPTH, type Walk } from '../walk.ts';
import { recording } from './recording.ts';

const NAMES = ['AGENTS.override.md', 'AGENTS.md'];
const CAP = { bytes: 32_768, key: 'project_doc_max_bytes' };
const FALLBACKS = 'project_doc_fallback_filenames';
const PROJECT_CONFIG = '.codex/config.toml';
const SKILL_DEPTH = 6;
const MAX_NAME_CHARS = 64;

export const codex: OtherClient = {
  name: 'codex',
  label: 'Codex',
  signs: ['.codex', 'AGENTS.override.md'],
  skillFolders: { project: ['.codex/skills', '.agents/skills'], user: ['.codex/skills', '.agents/skills'] },
  rootFiles: NAMES,
  otherRootFiles: {
    by: 'config',
    file: PROJECT_CONFIG,
    format: 'toml',
    key: [FALLBACKS],
    onlyIf: 'the project is trusted in Codex, and the directory has no AGENTS.md',
  },
  recording,
  load(walk) {
    const { view, launchDir } = walk;
    const userDir = walk.userDir('CODEX_HOME', '.codex');
    const user = readConfigs(walk, [join(userDir, 'config.toml')], parseToml);
    const root = walk.rootBy(textsOf(settingOf(user, 'project_root_markers') ?? '.git')) ?? launchDir;
    const dirs = walk.dirsFrom(root);
    const trustOf = (...candidates: string[]) =>
      [...candidates, walk.gitRoot ?? launchDir, projectDirOf(walk.files, launchDir)]
        .map((dir) => settingOf(user, 'projects', dir, 'trust_level'))
        .find(Boolean);
    const layers = dirs.filter((dir) => join(dir, '.codex') !== userDir);
    const trusted = layers.filter((dir) => trustOf(dir, root) === 'trusted' || isTakenAsTrusted(walk.fleet));
    const project = layers.flatMap((dir) =>
      readConfigs(walk, [join(dir, PROJECT_CONFIG)], parseToml).flatMap((config) =>
        trusted.includes(dir) ? config : passOver(walk, config.path, 'the project is not trusted in Codex'),
      ),
    );
    const configs = [...user, ...project];

    const userFiles = walk.filesIn(userDir, NAMES).filter((path) => walk.read(path)?.trim());
    loadFirst(walk, userFiles, 'user');
    // Codex ignores a fallback that has a folder in it.
    const names = unique([...NAMES, ...textsOf(settingOf(configs, FALLBACKS))]).filter(
      (name) => !name.includes('/'),
    );
    const found = dirs.map((dir) => walk.filesIn(dir, names));
    if (trustOf(launchDir) !== 'untrusted') loadUpToCap(walk, found, settingOf(configs, CAP.key));
    else for (const path of found.flat()) view.hidden.push({ path, by: user[0]?.path, reason: 'config' });

    view.skills = skillsOf(walk, dirs, userDir, user);
    const definitions = [userDir, ...trusted.map((dir) => join(dir, '.codex'))]
      .flatMap((dir) => walk.filesBelow(join(dir, 'agents'), ANY_DEPTH))
      .filter((path) => path.endsWith('.toml'));
    const custom = readConfigs(walk, definitions, parseToml)
      .filter(({ data }) => data.name && data.description && data.developer_instructions)
      .map(({ path, data }) => ({ name: scalarText(data.name), path }));
    view.subagents = [...['default', 'explorer', 'worker'].map((name) => ({ name })), ...custom].map(
      (subagent) => ({ ...subagent, inheritsInstructions: true, inheritsSkills: true }),
    );
  },
};

function loadFirst(walk: Walk, [path, ...others]: string[], scope: 'user' | 'project') {
  if (!path) return undefined;
  walk.hide(others, path);
  const file = walk.load(path, scope);
  walk.skipOtherImports(file, 'plain-text');
  return file;
}

/** Files load from the root down, so the file nearest to the launch dir is the first to be cut. */
function loadUpToCap(walk: Walk, filesByDir: string[][], setting: unknown): void {
  const cap = { ...CAP, bytes: typeof setting === 'number' && setting >= 0 ? setting : CAP.bytes };
  let room = cap.bytes;
  for (const paths of filesByDir) {
    const file = loadFirst(walk, paths, 'project');
    if (!file?.text.trim()) continue;
    const bytes = Buffer.from(file.text);
    if (bytes.length > room) {
      file.arrives = bytes.subarray(0, room).toString();
      walk.view.cut.push({ path: file.path, bytes: bytes.length, keptBytes: room, cap });
    }
    if (file.arrives.trim()) room = Math.max(0, room - bytes.length);
  }
}

function skillsOf(walk: Walk, dirs: string[], userDir: string, user: ClientConfig[]): ListedSkill[] {
  const { realPath, isLink } = walk.files;
  const userFolders = [join(userDir, 'skills'), join(walk.home, '.agents/skills')];
  const found = [
    ...skillFilesIn(walk, 'project', skillFoldersIn(walk, 'project', dirs), SKILL_DEPTH, isVisible),
    ...skillFilesIn(walk, 'user', userFolders, SKILL_DEPTH, isVisible),
  ].flatMap((file) =>
    isLink(file.path) ? passOver(walk, file.path, 'it is a link; link its folder instead') : file,
  );
  const switches = [settingOf(user, 'skills', 'config')].flat().map(recordOf);
  return uniqueBy(found, ({ path }) => realPath(path)).flatMap(({ path, scope }) => {
    const fields = frontmatterOf(walk.read(path) ?? '');
    const name = scalarText(fields.name).trim() || basename(dirname(realPath(path)));
    if (!scalarText(fields.description).trim()) return passOver(walk, path, 'it has no description');
    if (name.length > MAX_NAME_CHARS) return passOver(walk, path, `its name is over ${MAX_NAME_CHARS} chars`);
    const own = switches.findLast(
      (one) => one.name === name || textsOf(one.path).map(realPath).includes(realPath(path)),
    );
    const metadata = readConfigs(walk, [join(dirname(path), 'agents/openai.yaml')], parseYaml);
    const isOff =
      own?.enabled === false || settingOf(metadata, 'policy', 'allow_implicit_invocation') === false;
    return isOff ? [] : { name, path, scope, description: '' };
  });
}

import { basename, dirname, join, parse } from 'node:path';
import {
  byName,
  isRecord,
  scalarText,
  selfAndAncestors,
  textsOf,
  uniqueBy,
  unlessUnreadable,
} from '@memfleet/base/files';
import { jsonParser, parseYaml, readConfigs, settingOf } from '../config.ts';
import { isVisible, passOver, type SkillFile, skillFilesIn } from '../skills.ts';
import type { ListedSkill, Scope } from '../view.ts';
import { ANY_DEPTH, type Walk } from '../walk.ts';

const MAX_NAME_CHARS = 64;
const MAX_DESCRIPTION_CHARS = 1_024;
const LISTING_CHARS = 15_000;
const ENTRY_CHARS = 87;
/** The size of Copilot's built-in skills, which are listed after the user's skills and before the commands. */
const BUILT_IN_CHARS = 769;
const FRONTMATTER = /(?<![\s\S])\uFEFF?---[^\S\n]*\n([\s\S]*?)^---.*/m;

const isCommand = (path: string) => basename(path) !== 'SKILL.md';

/** Unlike Claude Code, Copilot does not repair frontmatter. `fields` is undefined if the YAML is invalid. */
export function partsOf(walk: Walk, path: string) {
  const text = walk.read(path) ?? '';
  const [head = '', yaml = ''] = FRONTMATTER.exec(text) ?? [];
  const data = unlessUnreadable(() => parseYaml(yaml, path) ?? {});
  return { hasHead: head !== '', fields: isRecord(data) ? data : undefined, body: text.slice(head.length) };
}

export function skillsOf(walk: Walk, userDir: string): ListedSkill[] {
  const [, ...above] = walk.dirsFrom(walk.gitRoot ?? parse(walk.launchDir).root).reverse();
  const dirGroups = [[walk.launchDir], above.filter((dir) => dir !== walk.home)];
  const skillsBelow = (scope: Scope, folders: string[]) => {
    const found = skillFilesIn(walk, scope, folders, ANY_DEPTH, isVisible);
    const skillDirs = new Set(found.map(({ path }) => dirname(path)));
    return found.filter(
      ({ path }) => !selfAndAncestors(dirname(dirname(path))).some((dir) => skillDirs.has(dir)),
    );
  };
  const commandsIn = (dir: string) =>
    walk
      .filesBelow(join(dir, '.claude/commands'), 0)
      .flatMap((path): SkillFile[] => (path.endsWith('.md') ? [{ path, scope: 'project' }] : []));
  const groups = [
    ...walk.view.client.skillFolders.project.flatMap((name) =>
      dirGroups.map((dirs) =>
        skillsBelow(
          'project',
          dirs.map((dir) => join(dir, name)),
        ),
      ),
    ),
    ...[userDir, join(walk.home, '.agents')].map((dir) => skillsBelow('user', [join(dir, 'skills')])),
    ...dirGroups.map((dirs) => dirs.flatMap(commandsIn)),
  ];
  const settings = readConfigs(
    walk,
    [join(userDir, 'settings.json')],
    jsonParser({ allowTrailingComma: true }),
  );
  const disabled = textsOf(settingOf(settings, 'disabledSkills'));
  const all = groups.flatMap((group) => group.flatMap((file) => skillAt(walk, file)).sort(byName));
  return withinBudget(
    uniqueBy(all, ({ name }) => name).flatMap(({ isManual, ...skill }) =>
      isManual || disabled.includes(skill.name) ? [] : skill,
    ),
  );
}

function skillAt(walk: Walk, { path, scope }: SkillFile) {
  const { hasHead, fields, body } = partsOf(walk, path);
  if (!fields) return passOver(walk, path, 'its frontmatter is not valid YAML');
  if (!hasHead && !isCommand(path)) return passOver(walk, path, 'it has no frontmatter');
  const name = (scalarText(fields.name) || basename(isCommand(path) ? path : dirname(path), '.md')).replace(
    /\s+/g,
    '-',
  );
  const description = scalarText(fields.description).trim() || summaryOf(body);
  if (name.length > MAX_NAME_CHARS) return passOver(walk, path, `its name is over ${MAX_NAME_CHARS} chars`);
  if (description.length > MAX_DESCRIPTION_CHARS)
    return passOver(walk, path, `its description is over ${MAX_DESCRIPTION_CHARS} chars`);
  return [{ name, path, scope, description, isManual: fields['disable-model-invocation'] === true }];
}

const summaryOf = (body: string) =>
  body
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith('#'))
    .slice(0, 3)
    .join(' ')
    .slice(0, MAX_DESCRIPTION_CHARS);

/** From the first entry that does not fit, only names are listed. */
function withinBudget(skills: ListedSkill[]): ListedSkill[] {
  let chars = 0;
  return skills.map((skill) => {
    const { name, description, scope, path } = skill;
    const escaped = description
      .replace(/["']/g, '&quot;')
      .replace(/&(?!quot;)/g, '&amp;')
      .replace(/[<>]/g, '&lt;');
    chars += ENTRY_CHARS + name.length + escaped.length + scope.length;
    return chars + (isCommand(path) ? BUILT_IN_CHARS : 0) > LISTING_CHARS
      ? { ...skill, description: '' }
      : skill;
  });
}

import { basename, dirname, join } from 'node:path';
import { scalarText, textsOf, unique, uniqueBy } from '@memfleet/base/files';
import type { OtherClient } from '../descriptor.ts';
import { isVisible } from '../skills.ts';
import type { Scope, Subagent } from '../view.ts';
import { ANY_DEPTH, type Walk } from '../walk.ts';
import { followImports } from './imports.ts';
import { recording } from './recording.ts';
import { partsOf, skillsOf } from './skills.ts';

const OWN_FILE = '.github/copilot-instructions.md';
const NAMES = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'];
const NAMES_BETWEEN = [OWN_FILE, 'AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md'];
const EVERY_FILE = ['', '*', '**', '**/*'];
const BUILT_IN = ['general-purpose', 'explore', 'task', 'code-review', 'research', 'security-review'];

export const copilot: OtherClient = {
  name: 'copilot',
  label: 'Copilot CLI',
  signs: [OWN_FILE, '.github/instructions', '.github/agents'],
  skillFolders: {
    project: ['.github/skills', '.agents/skills', '.claude/skills'],
    user: ['.copilot/skills', '.agents/skills'],
  },
  rootFiles: NAMES,
  otherRootFiles: { by: 'import', file: 'AGENTS.md' },
  recording,
  load(walk) {
    const { view, dirs, launchDir } = walk;
    const userDir = walk.userDir('COPILOT_HOME', '.copilot');
    const root = walk.gitRoot ?? launchDir;
    const rootAndLaunchDir = unique([root, launchDir]);
    const named = (parents: string[], names: string[]) =>
      parents.flatMap((dir) => names.flatMap((name) => inAnyCase(walk, join(dir, name))));

    const sent = new Map<string, string>();
    for (const path of named([userDir], ['copilot-instructions.md']))
      loadOnce(walk, sent, path, 'user', userDir);
    for (const path of [
      ...named(rootAndLaunchDir, [OWN_FILE]),
      ...rootAndLaunchDir.flatMap((dir) => walk.withoutLinks(named([dir], NAMES))),
      ...named(dirs.slice(1, -1).reverse(), NAMES_BETWEEN),
    ])
      loadOnce(walk, sent, path, 'project', root);

    const rulesIn = (dir: string, ending: string) =>
      walk
        .filesBelow(dir, ANY_DEPTH, (entry) => entry.kind === 'dir' && isVisible(entry))
        .filter((path) => path.toLowerCase().endsWith(ending) && !basename(path).startsWith('.'));
    const user = rulesIn(join(userDir, 'instructions'), '.instructions.md');
    const project = rootAndLaunchDir.flatMap((dir) => [
      ...rulesIn(join(dir, '.github/instructions'), '.instructions.md'),
      ...rulesIn(join(dir, '.claude/rules'), '.md'),
    ]);
    for (const path of uniqueBy([...user, ...project], walk.files.realPath))
      loadRule(walk, path, user.includes(path) ? 'user' : 'project');

    view.skills = skillsOf(walk, userDir);
    view.subagents = subagentsOf(walk, userDir);
  },
};

function inAnyCase(walk: Walk, path: string): string[] {
  const names = walk.list(dirname(path)).map(({ name }) => name);
  const others = names.filter((name) => name.toLowerCase() === basename(path).toLowerCase());
  return walk.filesIn(dirname(path), [basename(path), ...others]).slice(0, 1);
}

/** A file is left out if an earlier one has the same text and the same imports. */
function loadOnce(walk: Walk, sent: Map<string, string>, path: string, scope: Scope, root: string): void {
  const { loaded, unfollowed } = walk.view;
  const before = { loaded: loaded.length, unfollowed: unfollowed.length };
  const file = walk.load(path, scope);
  const ignoresImports = basename(path).toLowerCase() === 'gemini.md';
  if (ignoresImports) walk.skipOtherImports(file, 'plain-text');
  const whole = [file.text, ...(ignoresImports ? [] : followImports(walk, root, file))].join('\0');
  const earlier = sent.get(whole);
  if (earlier) {
    loaded.length = before.loaded;
    unfollowed.length = before.unfollowed;
    walk.hide([path], earlier);
  } else sent.set(whole, path);
}

function loadRule(walk: Walk, path: string, scope: Scope): void {
  const { applyTo, paths, excludeAgent } = partsOf(walk, path).fields ?? {};
  const globs = textsOf(applyTo ?? paths).flatMap((list) =>
    list.split(/,(?![^{]*\})/).map((glob) => glob.trim()),
  );
  if (textsOf(excludeAgent).includes('coding-agent'))
    walk.view.hidden.push({ path, by: undefined, reason: 'config' });
  else if (EVERY_FILE.includes(globs.join())) walk.skipOtherImports(walk.load(path, scope), 'plain-text');
  else walk.view.scoped.push({ path, globs });
}

function subagentsOf(walk: Walk, userDir: string): Subagent[] {
  const folders = walk.dirs
    .toReversed()
    .flatMap((dir) => [join(dir, '.github/agents'), join(dir, '.claude/agents')]);
  const custom = [join(userDir, 'agents'), ...folders]
    .flatMap((folder) => walk.filesBelow(folder, ANY_DEPTH))
    .flatMap((path): Subagent[] => {
      const fields = path.endsWith('.md') ? partsOf(walk, path).fields : undefined;
      if (!fields?.description) return [];
      const tools = textsOf(fields.tools ?? '*').flatMap((list) => list.toLowerCase().split(/\s*,\s*/));
      return [
        {
          name: scalarText(fields.name) || basename(path).replace(/(?:\.agent)?\.md$/, ''),
          path,
          inheritsInstructions: fields['include-custom-instructions'] === true,
          inheritsSkills: tools.includes('*') || tools.includes('skill'),
        },
      ];
    });
  const builtIn = BUILT_IN.map((name) => ({
    name,
    inheritsInstructions: name === 'general-purpose',
    inheritsSkills: name !== 'explore',
  }));
  return uniqueBy([...builtIn, ...custom], ({ name }) => name);
}

import { basename, dirname, join } from 'node:path';
import {
  type FileView,
  isFile,
  isInside,
  listOf,
  memoize,
  memoizeWeakly,
  pathIn,
} from '@memfleet/base/files';
import {
  type AgentContext,
  callableSkills,
  definitionBlocks,
  foldersOf,
  readFrontmatterFile,
  SKILL_FILE,
  type Skill,
  showPath,
} from '@memfleet/model';
import { type AgentProblem, forEachAgent, type Rule } from '../rule.ts';

const SKILL = '---\ndescription: Use it to cut a release.\n---\nTag the commit.\n';
/** Files deeper than this are more likely a vendored collection than a misplaced skill. */
const MOST_DEPTH = 3;

export const skillUnlisted: Rule = {
  id: 'skill-unlisted',
  summary: 'A skill is never listed, so the model cannot find it.',
  explanation:
    "The client finds only `skills/<name>/SKILL.md`, of up to 1,000,000 bytes. It also skips a plugin's skill that has no description. These are errors in the repo, and warnings elsewhere. A skill of the repo that loses its name to one of yours, or that a subagent's `skills:` names in vain, is a warning.",
  check: forEachAgent((context) => {
    const { fleet, agent } = context;
    if (agent.bare) return [];
    const { project, user } = foldersOf(fleet, agent);
    const misplaced = [...project, ...user].flatMap(misplacedIn(fleet.files)).map(({ path, rightPath }) => ({
      ...at(context, path),
      message: 'This skill is never listed: the client looks only for skills/<name>/SKILL.md.',
      fix: `Move it to ${showPath(fleet, rightPath)}.`,
    }));
    return [
      ...misplaced,
      ...context.skills.flatMap((skill) => hidden(context, skill) ?? []),
      ...notPreloaded(context),
    ];
  }),
  examples: () => ({
    bad: { '.claude/skills/release.md': SKILL },
    good: { '.claude/skills/release/SKILL.md': SKILL },
  }),
};

const at = ({ fleet }: AgentContext, file: string) =>
  ({ file, severity: isInside(fleet.root, file) ? 'error' : 'warning' }) as const;

/** Files with a skill's frontmatter, outside the folder of any skill or plugin that loads. */
const misplacedIn = memoizeWeakly((files: FileView) =>
  memoize((folder: string) => {
    const top = pathIn(folder, 'skills');
    const below = (dir: string, depth: number): string[] => {
      if (depth === 1 && [SKILL_FILE, '.claude-plugin'].some((name) => files.stat(pathIn(dir, name))))
        return [];
      return files.list(dir).flatMap(({ name, kind }) => {
        if (kind === 'dir')
          return depth < MOST_DEPTH && !/^[._]/.test(name) ? below(pathIn(dir, name), depth + 1) : [];
        const isCandidate =
          depth === 0 ? name.endsWith('.md') && name !== 'README.md' : name.toLowerCase() === 'skill.md';
        return isCandidate && isFile(files, pathIn(dir, name)) ? pathIn(dir, name) : [];
      });
    };
    return below(top, 0)
      .filter((path) => readFrontmatterFile(files, path)?.fields.description)
      .map((path) => ({
        path,
        rightPath: join(
          top,
          dirname(path) === top ? basename(path, '.md') : basename(dirname(path)),
          SKILL_FILE,
        ),
      }));
  }),
);

function hidden(context: AgentContext, skill: Skill): AgentProblem | undefined {
  const { fleet } = context;
  const { path, name, hiddenBy, plugin } = skill;
  const isInRepo = isInside(fleet.root, path);
  if (hiddenBy === 'size')
    return {
      ...at(context, path),
      message: 'This skill is never listed: its file is over 1,000,000 bytes.',
      fix: 'Move most of its text to files beside it, and link to them.',
    };
  if (hiddenBy === 'no-description' && isInRepo)
    return {
      ...at(context, path),
      message: `This skill is never listed: one of the plugin ${plugin?.name} needs a description.`,
      fix: 'Give it "description:", or "disable-model-invocation: true" if only you call it.',
    };
  const winner = isInRepo && !hiddenBy ? listedAs(context).get(name) : undefined;
  if (!winner || isInside(fleet.root, winner.path) || winner.body === skill.body) return undefined;
  return {
    severity: 'warning',
    file: path,
    message: `This skill is not listed here: ${showPath(fleet, winner.path)} has the same name, and wins.`,
    fix: 'Rename one of the two.',
  };
}

const listedAs = memoizeWeakly(
  (context: AgentContext) => new Map(callableSkills(context).own.map((skill) => [skill.name, skill])),
);

const notPreloaded = (context: AgentContext): AgentProblem[] =>
  context.definitions
    .filter(({ preloads, path }) => preloads.length > 0 && isInside(context.fleet.root, path))
    .flatMap((definition) => {
      const lost = definitionBlocks(context, definition).filter(
        ({ channel, text, loaded }) => channel === 'preloaded-skill' && text === undefined && loaded === '',
      );
      if (lost.length === 0) return [];
      return {
        severity: 'warning',
        file: definition.path,
        subject: 'skills',
        message: `This subagent starts without ${listOf(lost.map(({ name }) => `"${name}"`))}: no skill that the model may call has that name here.`,
        fix: 'Correct the name under "skills:", install the skill, or take "disable-model-invocation" out of it.',
      };
    });

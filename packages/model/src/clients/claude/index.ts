import { isInside, textsOf } from '@memfleet/base/files';
import { frontmatterOf } from '@memfleet/base/markdown';
import {
  type AgentContext,
  callableSkills,
  contextOf,
  getsClaudeMd,
  type Instruction,
  namesAFile,
  subagentThread,
  subagentTypes,
} from '../../index.ts';
import type { ClientDescriptor } from '../descriptor.ts';
import type { LoadedFile, UnfollowedImport } from '../view.ts';
import type { Walk } from '../walk.ts';

const UNFOLLOWED: Partial<Record<NonNullable<Instruction['skipped']>, UnfollowedImport['reason']>> = {
  missing: 'missing',
  'not-a-file': 'missing',
  'not-text': 'form',
  punctuated: 'form',
  'too-deep': 'too-deep',
  unapproved: 'outside',
  cycle: 'cycle',
};

/** Claude Code in the same terms as the other clients, for comparison. The rest of this package models it in full. */
export const claude: ClientDescriptor = {
  name: 'claude',
  label: 'Claude Code',
  signs: ['CLAUDE.md', '.claude'],
  skillFolders: { project: ['.claude/skills'], user: ['.claude/skills'] },
  rootFiles: ['CLAUDE.md', 'CLAUDE.local.md'],
  otherRootFiles: { by: 'import', file: 'CLAUDE.md' },
  load(walk) {
    const { fleet, launchDir: dir, view } = walk;
    const { configDir } = fleet.environment;
    const agent = [...fleet.selected, ...fleet.agents].find((known) => known.dir === dir);
    const context = contextOf(fleet, agent ?? { name: 'root', dir, configDir, isRoot: false, reason: '' });
    if (!context.instructionsOffBecause) loadInstructions(walk, context);
    view.skills = callableSkills(context).own.map(({ name, path, description }) => ({
      name,
      path,
      description,
      scope: walk.dirs.some((one) => isInside(one, path)) ? 'project' : 'user',
    }));
    view.subagents = subagentTypes(context).map((name) => {
      const thread = subagentThread(context, name);
      const path = thread.definition?.path;
      return {
        name,
        path,
        inheritsInstructions: getsClaudeMd(thread),
        inheritsSkills: thread.hasTool('Skill'),
      };
    });
    for (const { path: file, problem } of context.settings.files)
      if (problem) view.problems.push({ file, line: problem.line, cause: problem.message });
  },
};

function loadInstructions(walk: Walk, { instructions, loadedInstructions }: AgentContext): void {
  const { view } = walk;
  const arrivals = new Map<Instruction, LoadedFile>();
  for (const instruction of instructions) {
    const { path, realPath, skipped, importedBy, document } = instruction;
    const importer = importedBy && arrivals.get(importedBy.file);
    const from = importer && { file: importer, at: importedBy.at };
    const unfollowed = skipped && UNFOLLOWED[skipped];
    if (!skipped) {
      const file = walk.load(
        path,
        ['user', 'managed'].includes(instruction.scope) ? 'user' : 'project',
        from,
      );
      file.arrives = document?.visible ?? '';
      arrivals.set(instruction, file);
    } else if (skipped === 'scoped') {
      view.scoped.push({ path, globs: textsOf(frontmatterOf(document?.text ?? '').paths) });
    } else if (skipped === 'excluded') {
      view.hidden.push({ path, by: undefined, reason: 'config' });
    } else if (skipped === 'shadowed' || skipped === 'repeat') {
      const by = loadedInstructions.find((other) =>
        skipped === 'repeat'
          ? other.realPath === realPath
          : other.kind === 'claude-md' && other.scope !== 'user',
      );
      if (by && by.path !== path) walk.hide([path], by.path);
    } else if (from && unfollowed && (unfollowed !== 'missing' || namesAFile(from.at))) {
      walk.skipImport(from.file, from.at, unfollowed);
    }
  }
}

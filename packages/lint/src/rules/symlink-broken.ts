import { basename, dirname, resolve } from 'node:path';
import {
  isFile,
  isInside,
  lineEndingOf,
  memoize,
  pathIn,
  readText,
  selfAndAncestors,
  unique,
} from '@memfleet/base/files';
import { gitRootOf, inertGit } from '@memfleet/base/git';
import { type AgentContext, type Fleet, type Instruction, showPath } from '@memfleet/model';
import type { AgentProblem, Rule } from '../rule.ts';
import { forEachAgent } from '../rule.ts';

const MOST_CHARS = 260;
const ONE_PATH = /^(?![@#<[-])[^\n:*?"|]+$/;
const IN_LAUNCH_DIR = ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.claude'];
const IN_CLAUDE_DIR = ['CLAUDE.md', 'settings.json', 'rules', 'agents'];
const DIRS = ['.claude', 'rules', 'agents'];
const RESTORE = 'make it a link again: `git config core.symlinks true`, then delete it and check it out';

export const symlinkBroken: Rule = {
  id: 'symlink-broken',
  summary: 'A link to instructions was checked out as a text file, or leads nowhere.',
  explanation:
    "Without `core.symlinks`, as on most Windows machines, git writes a link as a file that holds its target's path, and the model gets only that path. That is an error. `--fix` makes it an import, unless git still tracks the file as a link: a commit would then break the link for everyone. A link that leads nowhere is a warning, since its target may be on another machine.",
  check(contexts, fleet) {
    const inDir = memoize((dir: string) => brokenEntries(fleet, dir, IN_LAUNCH_DIR));
    const inClaudeDir = memoize((dir: string) => brokenEntries(fleet, dir, IN_CLAUDE_DIR));
    const upFrom = memoize((start: string) =>
      selfAndAncestors(start)
        .filter((dir) => isInside(fleet.root, dir))
        .flatMap((dir) => [...inDir(dir), ...inClaudeDir(pathIn(dir, '.claude'))]),
    );
    return forEachAgent((context) => {
      const { agent, instructions, loadedInstructions, instructionsOffBecause } = context;
      if (instructionsOffBecause) return [];
      const dangling = instructions.filter(({ kind, skipped }) => kind === 'rule' && skipped === 'missing');
      return unique([
        ...upFrom(agent.dir),
        ...inClaudeDir(agent.configDir),
        ...dangling.map(({ path }) => leadsNowhere(path)),
        ...loadedInstructions.flatMap((file) => fileAsText(context, file) ?? []),
      ]);
    })(contexts, fleet);
  },
  examples: () => ({
    bad: { 'CLAUDE.md': 'AGENTS.md', 'AGENTS.md': 'Use tabs.\n' },
    good: { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': 'Use tabs.\n' },
  }),
};

/**
 * If a file's whole text is the path of an existing file, returns that file. git checks a link out that way where it
 * cannot make links.
 */
function targetOf({ files }: Fleet, file: string, text: string): string | undefined {
  if (text.length > MOST_CHARS || !ONE_PATH.test(text)) return undefined;
  const target = resolve(dirname(file), text);
  return files.stat(target) && files.realPath(target) !== file ? target : undefined;
}

function fileAsText(
  { fleet, loadedInstructions }: AgentContext,
  { realPath, document }: Instruction,
): AgentProblem | undefined {
  if (!document || document.text.length > MOST_CHARS) return undefined;
  const written = document.text.trim();
  const target = targetOf(fleet, realPath, written);
  if (!target || !isFile(fleet.files, target)) return undefined;
  if (loadedInstructions.some((file) => file.realPath === fleet.files.realPath(target))) return undefined;

  // An import's path must start with an ASCII char.
  const asImport = `@${/^[\w./]/.test(written) ? '' : './'}${written.replaceAll('\\', '/').replaceAll(' ', '\\ ')}`;
  const isLink = isTrackedAsLink(fleet, realPath);
  const mayEdit = isLink === false && isInside(fleet.root, realPath);
  return {
    severity: 'error',
    file: realPath,
    message: `The model gets only the text "${written}", and nothing of ${showPath(fleet, target)}: this looks like a link that was checked out as text.`,
    fix: isLink
      ? `git tracks it as a link. Run \`git rm --cached\` on it, replace its text with ${asImport} and add it again, or ${RESTORE}.`
      : `Replace its text with ${asImport}, which works on every system.`,
    autofix: mayEdit ? (draft) => draft.write(realPath, asImport + lineEndingOf(document.text)) : undefined,
  };
}

/** Undefined where git cannot be asked. */
function isTrackedAsLink(fleet: Fleet, file: string): boolean | undefined {
  if (!gitRootOf(fleet.files, dirname(file))) return false;
  return inertGit(fleet, dirname(file))(
    'ls-files',
    '--stage',
    '--',
    `:(literal)${basename(file)}`,
  )?.startsWith('120000');
}

function brokenEntries(fleet: Fleet, dir: string, names: string[]): AgentProblem[] {
  const { files } = fleet;
  return names.flatMap((name): AgentProblem[] => {
    const path = pathIn(dir, name);
    const stat = files.stat(path);
    if (!stat) return files.isLink(path) ? [leadsNowhere(path)] : [];
    if (!DIRS.includes(name) || stat.kind !== 'file' || stat.size > MOST_CHARS) return [];
    const target = targetOf(fleet, path, readText(files, path)?.trim() ?? '');
    if (!target) return [];
    return [
      {
        severity: 'error',
        file: path,
        message: `Nothing in ${showPath(fleet, target)} loads: this file only holds that path, like a link that was checked out as text.`,
        fix: `Put a copy of that directory here, or ${RESTORE}.`,
      },
    ];
  });
}

const leadsNowhere = (file: string): AgentProblem => ({
  severity: 'warning',
  file,
  message: 'This link leads nowhere, so the client passes over it and says nothing.',
  fix: 'Point it at where its target is now, or remove it.',
});

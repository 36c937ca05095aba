import { join } from 'node:path';
import { type FileView, isGitIgnored, isInside, readText } from '@memfleet/files';
import { type Fleet, type Instruction, namesAFile, SKIP_NOTES, showPath } from '@memfleet/model';
import type { Problem, Rule } from '../rule.ts';

export const importDead: Rule = {
  id: 'import-dead',
  summary: 'An import names a file that is missing, or that the client will not read.',

  check: (contexts, fleet) =>
    contexts.flatMap(({ agent, instructions, instructionsOffBecause }) =>
      (instructionsOffBecause ? [] : instructions).flatMap((file): Problem[] => {
        const { importedBy, skipped } = file;
        if (!importedBy || !skipped) return [];
        const isDead =
          skipped === 'not-text' ||
          skipped === 'too-large' ||
          (['missing', 'not-a-file'].includes(skipped) && namesAFile(importedBy.at));
        if (!isDead) return [];
        const excuse = skipped === 'missing' ? whyItMayExistElsewhere(fleet, file) : undefined;
        const cause =
          skipped === 'missing' ? `${showPath(fleet, file.path)} does not exist` : SKIP_NOTES[skipped];
        return [
          {
            agents: [agent],
            severity: excuse ? 'info' : 'error',
            file: importedBy.file.path,
            line: importedBy.line,
            subject: importedBy.at.path,
            message: `@${importedBy.at.path} loads nothing: ${cause}.${excuse ? ` ${excuse}` : ''}`,
            fix:
              skipped === 'missing'
                ? 'Correct the path, which starts at the importing file, or remove the import.'
                : 'Import a Markdown file of up to 4 MiB in its place.',
          },
        ];
      }),
    ),

  examples: {
    bad: { files: { 'CLAUDE.md': '@docs/style.md\n' } },
    good: {
      files: {
        'CLAUDE.md': '@docs/style.md\n\nAsk @maintainers before you update @types/node.\n',
        'docs/style.md': 'Use tabs.\n',
      },
    },
  },
};

function whyItMayExistElsewhere({ files, root }: Fleet, { path }: Instruction): string | undefined {
  if (!isInside(root, path)) return 'It is outside the repo, so other machines may have it.';
  if (/\{\{|<\w|\$\{?\w/.test(path.slice(root.length)))
    return 'It looks like a template that is still to be filled in.';
  if (isGitIgnored(files, root, path)) return 'git ignores it, so other clones may have it.';
  return isInSubmodule(files, root, path) ? 'It is in a submodule that may not be checked out.' : undefined;
}

function isInSubmodule(files: FileView, root: string, path: string): boolean {
  const submodules = [
    ...(readText(files, join(root, '.gitmodules')) ?? '').matchAll(/^\s*path\s*=\s*(.+)/gm),
  ];
  const dirs = submodules.map(([, dir = '']) => join(root, dir.trim()));
  return dirs.some((dir) => isInside(dir, path) && files.list(dir).length === 0);
}

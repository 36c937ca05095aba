import { namesAFile, SKIP_NOTES, showPath } from '@memfleet/model';
import { forEachAgent, type Rule } from '../rule.ts';
import { whyItMayExistElsewhere } from '../shared/absence.ts';
import { isLoadedAnotherWay, locationOfImport, skippedImports } from '../shared/imports.ts';
import { cutShortProblem } from './import-dead/cut-short.ts';

export const importDead: Rule = {
  id: 'import-dead',
  summary: 'An import names a file that is missing, or that the client will not read.',
  explanation:
    'The client says nothing, and the model sees only the path. An error, or info if the file is git-ignored, outside the repo, in an empty submodule or an unfilled template. Handles, emails and package names raise nothing. A path ends at a space or a backslash, which is an error wherever the file is, and `--fix` rewrites it if the file is there.',
  check: forEachAgent((context) =>
    skippedImports(context, 'missing', 'not-a-file', 'not-text', 'too-large', 'punctuated').flatMap(
      (file) => {
        const { fleet } = context;
        const { skipped, importedBy } = file;
        const isMissing = skipped === 'missing';
        if (isMissing || skipped === 'not-a-file') {
          const misread = cutShortProblem(fleet, file);
          if (misread || !namesAFile(importedBy.at)) return misread ?? [];
        }
        if (isLoadedAnotherWay(context, file)) return [];
        const excuse = isMissing ? whyItMayExistElsewhere(fleet, file.path) : undefined;
        const cause = isMissing ? `${showPath(fleet, file.path)} does not exist` : SKIP_NOTES[skipped];
        return {
          ...locationOfImport(file),
          severity: excuse ? 'info' : 'error',
          message: `@${importedBy.at.path} loads nothing: ${cause}.${excuse ? ` ${excuse}` : ''}`,
          fix: FIXES[skipped] ?? 'Import a text file of up to 4 MiB in its place.',
        };
      },
    ),
  ),
  examples: () => ({
    bad: { 'CLAUDE.md': '@style.md\n', 'docs/style.md': 'Use tabs.\n' },
    good: {
      'CLAUDE.md': '@docs/style.md\n\nAsk @maintainers before you update @types/node.\n',
      'docs/style.md': 'Use tabs.\n',
    },
  }),
};

const FIXES: Record<string, string> = {
  missing: 'Correct the path, which starts at the importing file, or remove the import.',
  punctuated: 'Put a space after the path.',
};

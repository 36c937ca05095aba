import { encodingProblem, isUtf16 } from '@memfleet/base/files';
import { autoMemoryBlocks, instructionBlocks } from '@memfleet/model';
import type { AgentProblem, Rule } from '../rule.ts';
import { forEachAgent } from '../rule.ts';

const TEXT = 'Use tabs.\n';

export const fileUnreadable: Rule = {
  id: 'file-unreadable',
  summary: 'An instruction file or memory index is not UTF-8, or is over 4 MiB.',
  explanation:
    'PowerShell 5 saves UTF-16, which reaches the model as garbage. A file over 4 MiB is skipped whole. Both are errors. Any other encoding loses only its non-ASCII chars, and is a warning.',
  check: forEachAgent((context) =>
    [...instructionBlocks(context), ...autoMemoryBlocks(context)].flatMap(
      ({ path, loaded, instruction }): AgentProblem[] => {
        if (instruction?.skipped === 'too-large' && !instruction.importedBy)
          return [
            {
              severity: 'error',
              file: path,
              message: 'None of this file loads: it is over 4 MiB.',
              fix: 'Make it smaller.',
            },
          ];
        const bytes = loaded ? context.fleet.files.read(context.fleet.files.realPath(path)) : undefined;
        const problem = bytes && encodingProblem(bytes);
        if (!problem) return [];
        const isAllLost = isUtf16(bytes);
        const message = `This file is ${problem}, so the model gets ${isAllLost ? 'garbage' : '\uFFFD in place of some chars'}.`;
        return [{ severity: isAllLost ? 'error' : 'warning', file: path, message, fix: 'Save it as UTF-8.' }];
      },
    ),
  ),
  examples: () => ({
    bad: { 'CLAUDE.md': Buffer.from(`\uFEFF${TEXT}`, 'utf16le') },
    good: { 'CLAUDE.md': TEXT },
  }),
};

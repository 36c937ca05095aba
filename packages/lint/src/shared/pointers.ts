import { memoizeWeakly } from '@memfleet/files';
import type { AgentContext } from '@memfleet/model';

/** The pointers in an agent's instructions, each with the file that it names. */
export const pointersOf = memoizeWeakly(
  (context: AgentContext): { file: string; line: number; path: string }[] => {
    if (!context.loadedInstructions.some(({ document }) => document?.pointers.length)) return [];
    return context
      .instructionsThroughPointers()
      .flatMap(({ path, importedBy }) =>
        importedBy?.pointer ? { file: importedBy.file.realPath, line: importedBy.line, path } : [],
      );
  },
);

export const deadPointersOf = (context: AgentContext) =>
  pointersOf(context).filter(({ path }) => !context.fleet.files.stat(path));

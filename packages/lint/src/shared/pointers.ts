import { memoizeWeakly } from '@memfleet/files';
import type { AgentContext } from '@memfleet/model';

/** What would load if every pointer were an import again. Nothing, for an agent that has no pointer. */
export const filesThroughPointers = memoizeWeakly((context: AgentContext) =>
  context.loadedInstructions.some(({ document }) => document?.pointers.length)
    ? context.instructionsThroughPointers()
    : [],
);

/** The pointers in an agent's instructions, each with the file that it names. */
export const pointersOf = (context: AgentContext): { file: string; line: number; path: string }[] =>
  filesThroughPointers(context).flatMap(({ path, importedBy }) =>
    importedBy?.pointer ? { file: importedBy.file.realPath, line: importedBy.line, path } : [],
  );

export const deadPointersOf = (context: AgentContext) =>
  pointersOf(context).filter(({ path }) => !context.fleet.files.stat(path));

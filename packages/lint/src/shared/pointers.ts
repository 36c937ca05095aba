import { dirname, resolve } from 'node:path';
import { expandHome, isInside, lineAt, memoizeWeakly, portablePath } from '@memfleet/base/files';
import { findDemandPointers, findOldSlimPointers } from '@memfleet/base/markdown';
import { type AgentContext, type InstructionDocument, importChain } from '@memfleet/model';

/** What would load if every pointer were an import again. Nothing, for an agent that has no pointer. */
export const filesThroughPointers = (context: AgentContext) =>
  context.loadedInstructions.some(({ document }) => document?.pointers.length)
    ? context.instructionsThroughPointers()
    : [];

/** The pointers in an agent's instructions, each with the file that it names. */
export const pointersOf = (context: AgentContext): { file: string; line: number; path: string }[] =>
  filesThroughPointers(context).flatMap(({ path, importedBy }) =>
    importedBy?.pointer ? { file: importedBy.file.realPath, line: importedBy.line, path } : [],
  );

export const deadPointersOf = (context: AgentContext) =>
  pointersOf(context).filter(({ path }) => !context.fleet.files.stat(path));

const slimPointersIn = memoizeWeakly(({ text }: InstructionDocument) => [
  ...findDemandPointers(text),
  ...findOldSlimPointers(text),
]);

export const deadSlimPointersOf = ({
  fleet: { root, files, environment },
  loadedInstructions,
}: AgentContext) =>
  loadedInstructions.flatMap((instruction) => {
    const { realPath: file, document } = instruction;
    const pointers = document && isInside(root, file) ? slimPointersIn(document) : [];
    return pointers.flatMap((pointer) => {
      const top = importChain(instruction).at(-1) ?? instruction;
      const ownerDir = resolve(
        root,
        portablePath(root, dirname(top.path)).replace(/(?:^|\/)\.claude(?:\/.*)?$/, ''),
      );
      const from = pointer.fromRoot ? root : 'kind' in pointer ? dirname(file) : ownerDir;
      const path = resolve(from, expandHome(pointer.path, environment.home));
      return files.stat(path) ? [] : { file, line: lineAt(document?.text ?? '', pointer.start), path };
    });
  });

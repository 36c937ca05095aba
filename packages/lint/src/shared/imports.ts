import type { AgentContext, Instruction } from '@memfleet/model';

export type SkippedImport = Instruction & Required<Pick<Instruction, 'importedBy' | 'skipped'>>;

/** The imports that load nothing, for one of these reasons. */
export function skippedImports(
  { instructions, instructionsOffBecause }: AgentContext,
  ...reasons: Instruction['skipped'][]
): SkippedImport[] {
  return (instructionsOffBecause ? [] : instructions).filter(
    (file): file is SkippedImport => Boolean(file.importedBy) && reasons.includes(file.skipped),
  );
}

export const isLoadedAnotherWay = (
  { loadedInstructions }: AgentContext,
  { realPath }: Instruction,
): boolean => loadedInstructions.some((file) => file.realPath === realPath);

export const locationOfImport = ({ importedBy: { file, line, at } }: SkippedImport) => ({
  file: file.realPath,
  line,
  subject: at.path,
});

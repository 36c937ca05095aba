import type { Import, PointerKind } from '@memfleet/base/markdown';
import type { InstructionDocument } from '../documents.ts';

export type InstructionScope = 'managed' | 'user' | 'project' | 'local';

export type SkipReason =
  | 'missing'
  | 'not-a-file'
  | 'not-text'
  | 'too-large'
  | 'too-deep'
  | 'unapproved'
  | 'excluded'
  | 'punctuated'
  | 'repeat'
  | 'cycle'
  | 'empty'
  | 'scoped'
  | 'shadowed';

/** An instruction file that the client loads, or is told to and does not. */
export interface Instruction {
  path: string;
  realPath: string;
  kind: 'claude-md' | 'rule' | 'import';
  scope: InstructionScope;
  /** Hops from the CLAUDE.md or rule at the top. */
  depth: number;
  /** `pointer` is set where a pointer was followed as if it were still an import. */
  importedBy?: { file: Instruction; at: Import; line: number; pointer?: PointerKind };
  document?: InstructionDocument;
  skipped?: SkipReason;
}

/** The files through which this one is imported, nearest first. */
export function importChain({ importedBy }: Instruction): Instruction[] {
  return importedBy ? [importedBy.file, ...importChain(importedBy.file)] : [];
}

/** `@name` and `@scope/package` are far more often a handle or a package than a file that has gone. */
export function namesAFile({ path }: Import): boolean {
  return /^(?:\.{1,2}\/|~\/)|\.(?:md|markdown|mdx|txt|json|ya?ml|toml)$/i.test(path);
}

/** The path by which the client knows a file. The client resolves symlinks only for rules. */
export const clientPath = ({ kind, path, realPath }: Instruction): string =>
  kind === 'rule' ? realPath : path;

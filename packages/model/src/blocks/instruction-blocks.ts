import { encodingProblem } from '@memfleet/files';
import { MAX_IMPORT_HOPS } from '../client.ts';
import type { AgentContext } from '../context/context.ts';
import { type Instruction, namesAFile, type SkipReason } from '../context/instruction.ts';
import { readDocument } from '../documents.ts';
import type { Block } from './block.ts';

export const SKIP_NOTES: Record<SkipReason, string> = {
  missing: 'the file does not exist',
  'not-a-file': 'it is not a file',
  'not-text': 'the client imports no file with this extension',
  'too-large': 'it is over 4 MiB',
  'too-deep': `it is more than ${MAX_IMPORT_HOPS} imports deep`,
  unapproved: 'it is outside the launch dir, and external imports are not approved',
  excluded: 'claudeMdExcludes matches it',
  punctuated: 'this client version takes the punctuation after the import for part of its name',
  repeat: 'it is already loaded above',
  cycle: 'it imports itself, and is already loaded above',
  empty: 'it has no text but frontmatter and comments',
  scoped: 'its "paths" keep it until a matching file is read',
  shadowed: 'AGENTS.md loads only where no CLAUDE.md does, and not in older clients',
};

const UNREAD: (SkipReason | undefined)[] = ['missing', 'not-a-file', 'not-text', 'too-large'];

export function instructionBlocks({ fleet, instructions, instructionsOffBecause }: AgentContext): Block[] {
  return instructions.filter(isWorthListing).map((instruction) => {
    const { kind, path, skipped } = instruction;
    const bytes = skipped ? undefined : fleet.files.read(instruction.realPath);
    const problem = bytes && encodingProblem(bytes);
    const notLoaded = instructionsOffBecause ?? (skipped && SKIP_NOTES[skipped]);
    let text: string | undefined;
    return {
      channel: kind,
      path,
      // Read on demand: lint has no use for the text of a file that does not load.
      get text() {
        text ??= UNREAD.includes(skipped) ? undefined : readDocument(fleet, path)?.visible;
        return text;
      },
      loaded: notLoaded ? '' : instruction.document?.visible,
      note: notLoaded ?? (problem && `it arrives garbled: ${problem}`),
      instruction,
    };
  });
}

function isWorthListing({ skipped, importedBy }: Instruction): boolean {
  const mayBeAHandle = skipped === 'missing' || skipped === 'not-a-file';
  return !mayBeAHandle || !importedBy || namesAFile(importedBy.at);
}

import { encodingProblem, memoizeWeakly } from '@memfleet/base/files';
import type { Block } from '../blocks/block.ts';
import type { ChannelDescriptor } from '../blocks/descriptor.ts';
import { getsClaudeMd } from '../blocks/thread.ts';
import { INSTRUCTION_CAP_BYTES, MAX_IMPORT_HOPS } from '../claude-code/index.ts';
import type { AgentContext } from '../context/context.ts';
import { textOf } from '../context/fields.ts';
import { type Instruction, namesAFile, type SkipReason } from '../context/instruction.ts';
import { readDocument } from '../documents.ts';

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

export const instructionBlocks = memoizeWeakly(
  ({ fleet, instructions, instructionsOffBecause }: AgentContext): Block[] =>
    instructions.filter(isWorthListing).map((instruction) => {
      const { kind, path, skipped, document } = instruction;
      const bytes = skipped ? undefined : fleet.files.read(instruction.realPath);
      const problem = bytes && encodingProblem(bytes);
      const notLoaded = instructionsOffBecause ?? (skipped && SKIP_NOTES[skipped]);
      const block: Block = {
        channel: kind,
        path,
        text: document?.visible,
        loaded: notLoaded ? '' : document?.visible,
        note: notLoaded ?? (problem && `it arrives garbled: ${problem}`),
        instruction,
      };
      if (document || UNREAD.includes(skipped)) return block;
      // Read on demand: lint has no use for the text of a file that does not load.
      return {
        ...block,
        get text() {
          return readDocument(fleet, path)?.visible;
        },
      };
    }),
);

function isWorthListing({ skipped, importedBy }: Instruction): boolean {
  const mayBeAHandle = skipped === 'missing' || skipped === 'not-a-file';
  return !mayBeAHandle || !importedBy || namesAFile(importedBy.at);
}

/** A managed policy can hold its instructions in a settings key. */
const withPolicyText = memoizeWeakly((context: AgentContext): Block[] => {
  const policy = context.settings.files.find(
    ({ scope, data }) => scope === 'managed' && textOf(data.claudeMd),
  );
  if (!policy || context.instructionsOffBecause) return instructionBlocks(context);
  const text = textOf(policy.data.claudeMd);
  return [{ channel: 'claude-md', path: policy.path, text, loaded: text }, ...instructionBlocks(context)];
});

const instructionChannel = (label: string): ChannelDescriptor => ({
  label,
  holds: 'instructions',
  arrivesAs: 'file',
  paid: 'session',
  cached: true,
  inherited: true,
  ofAgent: withPolicyText,
  reaches: getsClaudeMd,
  capOf: ({ path }, { fleet }) => ({
    limit: INSTRUCTION_CAP_BYTES,
    unit: 'bytes',
    used: fleet.files.stat(path)?.size ?? null,
  }),
});

export const claudeMd = instructionChannel('instructions');
export const rule = instructionChannel('rule');
export const importedFile = instructionChannel('import');

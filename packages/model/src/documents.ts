import { decode, type FileView, MemfleetError, memoizeWeakly } from '@memfleet/files';
import { type Instructions, MarkdownLimitError, readInstructions } from '@memfleet/markdown';

export interface Document extends Instructions {
  text: string;
}

// Keyed by content, so a file that every agent loads is parsed once, before and after a plan.
const parseBytes = memoizeWeakly((bytes: Uint8Array): Document => {
  const text = decode(bytes);
  return { text, ...readInstructions(text) };
});

export function readDocument(files: FileView, path: string): Document | undefined {
  const bytes = files.read(files.realPath(path));
  return bytes && parsing(path, () => parseBytes(bytes));
}

/** Names the file if its Markdown is past a limit. */
export function parsing<T>(file: string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof MarkdownLimitError)) throw error;
    throw new MemfleetError(error.message, {
      file,
      nextStep: 'memfleet does not read such Markdown. Simplify the file.',
    });
  }
}

import { basename, extname } from 'node:path';
import { decode, encodingProblem } from '@memfleet/files';
import { mergeJson } from './merge-json.ts';
import { mergeText } from './merge-text.ts';

export interface Versions<Content> {
  /** Before the apply. Empty if the apply made the file. */
  original: Content;
  applied: Content;
  current: Content;
}

/** The file with the apply taken out and later edits kept, or undefined where the two cannot be told apart. */
export function withoutApply(path: string, versions: Versions<Uint8Array>): string | undefined {
  if (Object.values(versions).some(encodingProblem)) return undefined;
  const texts = {
    original: decode(versions.original),
    applied: decode(versions.applied),
    current: decode(versions.current),
  };
  return extname(path) === '.json' ? mergeJson(texts) : mergeText(texts, basename(path) === 'MEMORY.md');
}

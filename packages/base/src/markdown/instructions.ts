import type { Span } from './edits.ts';
import { findImports, type Import } from './imports.ts';
import { assertWithinLimits } from './limits.ts';
import { findPointers, type Pointer } from './pointers.ts';
import { sourceOf } from './source.ts';
import { visibleText } from './visible.ts';

export interface Instructions {
  /** What the client passes on: no frontmatter, no block comments, trimmed. */
  visible: string;
  imports: Import[];
  pointers: (Pointer & Span)[];
}

/** Reads an instruction file as the client does. */
export function readInstructions(text: string): Instructions {
  const source = sourceOf(text);
  return { visible: visibleText(source), imports: findImports(source), pointers: findPointers(source) };
}

/** For files in which `@` is plain text, such as a memory index. */
export function readVisible(text: string): string {
  assertWithinLimits(text);
  return visibleText(sourceOf(text));
}

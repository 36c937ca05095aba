export { type Chapter, chaptersOf } from './chapters.ts';
export { findComments } from './comments.ts';
export { applyEdits, type Edit, type Span } from './edits.ts';
export { joinPassages } from './excerpt.ts';
export { isMarkdown } from './file-kind.ts';
export { bodyStart, fieldsAsRead, frontmatterOf } from './frontmatter.ts';
export type { Import } from './imports.ts';
export { type Instructions, readInstructions, readVisible } from './instructions.ts';
export { MarkdownLimitError, parsing } from './limits.ts';
export { findLinkTargets } from './links.ts';
export { ancestorsOf, outline, type Passage, type PassageKind } from './outline.ts';
export {
  codeSpan,
  type DemandPointer,
  endOfPointer,
  findDemandPointers,
  findOldSlimPointers,
  formatDemandPointer,
  formatPointer,
  POINTER_EDIT,
  type Pointer,
  type PointerKind,
} from './pointers.ts';
export { withYamlKey } from './yaml-edit.ts';

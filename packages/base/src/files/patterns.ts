/**
 * For a pattern with large Unicode classes. Node expands those of a literal while it loads the file, which is slow,
 * although most runs of lint never use the pattern.
 */
export function lazyPattern(source: string, flags: string): () => RegExp {
  let pattern: RegExp | undefined;
  return () => (pattern ??= new RegExp(source, flags));
}

export const MAX_NESTING = 100;

/** Text that is refused because parsing it could take minutes or overflow the stack. */
export class MarkdownLimitError extends Error {}

const DEEP_CONTAINERS = new RegExp(
  `^(?:[ \\t]*(?:>|(?:[-*+]|\\d{1,9}[.)])[ \\t])){${MAX_NESTING + 1}}|^[ \\t]{${MAX_NESTING * 4},}(?:>|[-*+]|\\d+[.)])`,
  'm',
);

export function assertWithinLimits(body: string): void {
  if (DEEP_CONTAINERS.test(body)) {
    throw new MarkdownLimitError(`lists or quotes nest more than ${MAX_NESTING} deep`);
  }
}

import { resolve } from 'node:path';
import { diskView, isDir } from '@memfleet/base/files';

/** A last operand that starts like a path, and is a directory, names the fleet. */
export function wordsAndDir(operands: string[]): { words: string; dir: string | undefined } {
  const last = operands.at(-1) ?? '';
  const hasDir =
    operands.length > 1 &&
    /^(?:\.\.?(?:[/\\]|$)|[/\\]|[A-Za-z]:)/.test(last) &&
    isDir(diskView(), resolve(last));
  return { words: operands.slice(0, hasDir ? -1 : undefined).join(' '), dir: hasDir ? last : undefined };
}

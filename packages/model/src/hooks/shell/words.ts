import { basename, dirname, resolve } from 'node:path';
import { picomatch } from '@memfleet/base/lazy';
import type { ParsedScript, Word, WordPart } from 'unbash';
import { type Shell, Unreadable } from './shell.ts';

/** Reads a `$(…)` and gives its output. */
export type Substitute = (script: ParsedScript) => string;

const MAX_WORD_CHARS = 8_000_000;

/** The arguments that one word becomes. */
export function expandWord(shell: Shell, word: Word, substitute: Substitute): string[] {
  const parts = word.parts ?? [];
  const pieces = parts.map((part) => expandParts(shell, [part], substitute));
  const splits = parts.some(
    ({ type }, index) => type.endsWith('Expansion') && /^$|[\s*?[]/.test(pieces[index] as string),
  );
  if (splits) throw new Unreadable();
  const value = expandTilde(shell, word, word.parts ? pieces.join('') : word.value);
  return parts.some(({ type }) => type === 'Glob') ? matchGlob(shell, value) : [value];
}

/** A word where the shell neither splits nor globs, as in an assignment. */
export function expandWhole(shell: Shell, word: Word, substitute: Substitute): string {
  return expandTilde(shell, word, word.parts ? expandParts(shell, word.parts, substitute) : word.value);
}

export function expandParts(shell: Shell, parts: readonly WordPart[], substitute: Substitute): string {
  let text = '';
  for (const part of parts) {
    text += expandPart(shell, part, substitute);
    if (text.length > MAX_WORD_CHARS) throw new Unreadable();
  }
  return text;
}

function expandPart(shell: Shell, part: WordPart, substitute: Substitute): string {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'Glob':
      return part.value;
    case 'DoubleQuoted':
      return expandParts(shell, part.parts, substitute);
    case 'SimpleExpansion':
      return lookUp(shell, part.text.slice(1));
    case 'ParameterExpansion': {
      const { operation } = part;
      if (part.prefix || (part.index && part.parameter !== 'BASH_SOURCE')) throw new Unreadable();
      if (!operation) return lookUp(shell, part.parameter);
      if (operation.type !== 'Default' || operation.operator !== ':-') throw new Unreadable();
      return lookUp(shell, part.parameter) || expandWhole(shell, operation.operand, substitute);
    }
    case 'CommandExpansion':
      if (!part.script) throw new Unreadable();
      return substitute(part.script).replace(/\n+$/, '');
    default:
      throw new Unreadable();
  }
}

function lookUp(shell: Shell, name: string): string {
  const value = name === 'PWD' ? shell.cwd : (shell.assigned.get(name) ?? shell.variable(name));
  if (value === undefined) throw new Unreadable();
  return value;
}

function expandTilde(shell: Shell, word: Word, value: string): string {
  return /^~(?:\/|$)/.test(word.text) ? lookUp(shell, 'HOME') + value.slice(1) : value;
}

function matchGlob({ files, cwd, trace }: Shell, pattern: string): string[] {
  trace.findsFiles = true;
  const dir = dirname(pattern);
  if (/[*?[]/.test(dir) || pattern.endsWith('/')) throw new Unreadable();
  const matches = picomatch().matcherOf(basename(pattern), {
    nobrace: true,
    noextglob: true,
    nonegate: true,
  });
  const names = files.list(resolve(cwd, dir)).filter(({ name }) => matches(name));
  return names.length > 0
    ? names.map(({ name }) => pattern.slice(0, pattern.lastIndexOf('/') + 1) + name)
    : [pattern];
}

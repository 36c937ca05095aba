import { basename, resolve } from 'node:path';
import type { Command, Statement } from 'unbash';
import type { DeclaredHook } from '../declared.ts';
import { type ShellSetup, shellIn, substituteIn, withProjectDir } from './interpreter.ts';
import { parserFor, ShellExit, Unreadable } from './shell.ts';
import { expandWord } from './words.ts';

export interface Script {
  path: string;
  /** It is run by its own path, so its `#!` line counts. Otherwise it is passed to a shell. */
  isDirect: boolean;
}

/** The files that a hook's command starts as programs or gives to a shell, as far as its text tells. */
export function scriptsOf(
  { command, args }: Pick<DeclaredHook, 'command' | 'args'>,
  setup: ShellSetup,
): Script[] {
  const shell = shellIn(setup);
  const wordsOf = ({ name, args: rest }: Command): string[] => {
    const words: string[] = [];
    try {
      for (const word of name ? [name, ...rest] : [])
        if (word.type === 'Word') words.push(...expandWord(shell, word, substituteIn(shell)));
    } catch (error) {
      if (!(error instanceof Unreadable || error instanceof ShellExit)) throw error;
    }
    return words;
  };
  const calls = args
    ? [[command, ...args].map((word) => withProjectDir(word, setup.cwd))]
    : parserFor(setup.files)(command).commands.flatMap((statement) =>
        commandsIn(statement.command).map(wordsOf),
      );

  let { cwd } = setup;
  return calls.flatMap(([program = '', ...rest]): Script[] => {
    const operand = rest.find((word) => !word.startsWith('-'));
    if (program === 'cd' && operand) cwd = resolve(cwd, operand);
    if (/^(?:(?:ba|da|z)?sh|source|\.)$/.test(basename(program)))
      return operand && !rest.includes('-c') ? [{ path: resolve(cwd, operand), isDirect: false }] : [];
    return program.includes('/') ? [{ path: resolve(cwd, program), isDirect: true }] : [];
  });
}

function commandsIn(node: Statement['command']): Command[] {
  if (node.type === 'AndOr' || node.type === 'Pipeline') return node.commands.flatMap(commandsIn);
  return node.type === 'Command' ? [node] : [];
}

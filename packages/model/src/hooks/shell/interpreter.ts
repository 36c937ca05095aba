import { basename, resolve } from 'node:path';
import { type FileView, lineAt, readText, unique } from '@memfleet/base/files';
import type { Command, ParsedScript, Statement } from 'unbash';
import type { Ending, HookRun } from '../run.ts';
import { BUILTINS, print, readPrinted } from './builtins.ts';
import { parserFor, type Shell, ShellExit, Unreadable } from './shell.ts';
import { expandParts, expandWhole, expandWord, type Substitute } from './words.ts';

/** Far more than a hook that prints files needs. It stops scripts that call each other forever. */
const MAX_STEPS = 500;
const MAX_SCRIPT_CHARS = 1_000_000;
const NOT_FOUND = 127;
export const NOT_EXECUTABLE = 126;
/** A `#!` line that ends in CRLF. The system takes the CR as part of the interpreter's name, and does not find it. */
export const CRLF_SHEBANG = /^#! *(?:\S*\/env +)?\S+\r\n/;

export type ShellSetup = Pick<Shell, 'files' | 'cwd' | 'variable'>;

export const shellIn = (setup: ShellSetup): Shell => ({
  ...setup,
  assigned: new Map(),
  dialect: dialectOf(setup.files, 'sh'),
  exitOnError: false,
  stdout: '',
  source: { text: '' },
  trace: { printed: [], missing: [], steps: 0 },
});

/** With `args` there is no shell, so the client replaces `${CLAUDE_PROJECT_DIR}` itself. */
export const withProjectDir = (word: string, dir: string): string =>
  word.replace(/\$\{CLAUDE_PROJECT_DIR\}/g, () => dir);

/** Simulates a simple sequence of commands such as `cat` and `echo`. Undefined for anything else. Nothing is run. */
export function readShellCommand(
  { command, args }: { command: string; args: string[] | undefined },
  setup: ShellSetup,
): HookRun | undefined {
  const shell = shellIn(setup);
  const { trace } = shell;
  try {
    const exitCode = args
      ? runProgram(
          shell,
          [command, ...args].map((word) => withProjectDir(word, setup.cwd)),
        )
      : runSource(shell, command);
    return {
      stdout: shell.stdout,
      exitCode,
      printed: unique(trace.printed),
      missing: unique(trace.missing),
      findsFiles: trace.findsFiles,
      failedAt: exitCode === 0 ? undefined : trace.failedAt,
    };
  } catch (error) {
    if (error instanceof Unreadable || error instanceof ShellExit) return undefined;
    throw error;
  }
}

function dialectOf(files: FileView, name: string): Shell['dialect'] {
  if (name === 'bash') return 'bash';
  return basename(files.realPath('/bin/sh')) === 'dash' ? 'dash' : 'posix-bash';
}

/** @internal Its type names unbash, which users of the API do not have. */
export const endingAt = ({ file, text }: Shell['source'], { pos, end }: Statement): Ending => ({
  file,
  line: lineAt(text, pos),
  text: text.slice(pos, end).trim(),
});

function runSource(shell: Shell, source: string, file?: string): number {
  // A shell takes a carriage return for part of a word, which the parser does not.
  if (source.length > MAX_SCRIPT_CHARS || source.includes('\r')) throw new Unreadable();
  shell.source = { file, text: source };
  return runScript(shell, parserFor(shell.files)(source));
}

function runScript(shell: Shell, script: ParsedScript): number {
  if (script.errors?.length) throw new Unreadable();
  let code = 0;
  let hasExited = false;
  for (const statement of script.commands) {
    shell.trace.failedAt = undefined;
    try {
      code = runStatement(shell, statement);
    } catch (error) {
      if (!(error instanceof ShellExit)) throw error;
      [code, hasExited] = [error.code, true];
    }
    // If the statement called a script that failed, `failedAt` already has that script's line.
    if (code !== 0) shell.trace.failedAt ??= endingAt(shell.source, statement);
    if (hasExited) break;
  }
  return code;
}

function runStatement(shell: Shell, { command, background }: Statement): number {
  if (background) throw new Unreadable();
  const chain = command.type === 'AndOr' ? command : { commands: [command], operators: [] };
  let code = 0;
  for (const [index, link] of chain.commands.entries()) {
    if (link.type !== 'Command') throw new Unreadable();
    const isShortCircuited = index > 0 && (chain.operators[index - 1] === '&&' ? code !== 0 : code === 0);
    if (isShortCircuited) continue;
    shell.trace.failedAt = undefined;
    code = runCommand(shell, link);
    if (code !== 0 && shell.exitOnError && index === chain.commands.length - 1) throw new ShellExit(code);
  }
  return code;
}

/** @internal Its type names unbash, which users of the API do not have. */
export const substituteIn =
  (shell: Shell, onExit?: (code: number) => void): Substitute =>
  (script) => {
    const subshell = { ...shell, assigned: new Map(shell.assigned), stdout: '' };
    const code = runScript(subshell, script);
    shell.trace.failedAt = undefined;
    onExit?.(code);
    return subshell.stdout;
  };

function runCommand(shell: Shell, command: Command): number {
  if (++shell.trace.steps > MAX_STEPS) throw new Unreadable();
  let lastSubstitution = 0;
  const substitute = substituteIn(shell, (code) => {
    lastSubstitution = code;
  });

  for (const assignment of command.prefix) {
    if (assignment.type !== 'Assignment') continue;
    if (command.name || assignment.append || assignment.value.type !== 'Word') throw new Unreadable();
    shell.assigned.set(assignment.name, expandWhole(shell, assignment.value, substitute));
  }
  if (!command.name && command.redirects.length > 0) throw new Unreadable();
  if (!command.name) return lastSubstitution;

  let stdin: string | undefined;
  let isSilenced = false;
  for (const redirect of command.redirects) {
    if (redirect.type === 'HereDoc' && redirect.operator === '<<') {
      const { parts, text } = redirect.body;
      stdin = parts ? expandParts(shell, parts, substitute) : text;
      continue;
    }
    if (redirect.type !== 'Redirect' || !redirect.target) throw new Unreadable();
    const target = expandWhole(shell, redirect.target, substitute);
    const isStderr = redirect.descriptor?.type === 'FileDescriptor' && redirect.descriptor.value === 2;
    if (redirect.operator === '<') {
      // A missing file can end the whole script if the command is one of the shell's own.
      if (!/(?:^|\/)cat$/.test(command.name.text) || command.args.length > 0) throw new Unreadable();
      stdin = readPrinted(shell, target);
      if (stdin === undefined) return 1;
    } else if (target === '/dev/null' || (redirect.operator === '>&' && target === '2'))
      isSilenced ||= !isStderr;
    else throw new Unreadable();
  }

  const words = [command.name, ...command.args].flatMap((word) => {
    if (word.type !== 'Word') throw new Unreadable();
    return expandWord(shell, word, substitute);
  });
  const before = shell.stdout;
  const code = runProgram(shell, words, stdin);
  if (isSilenced) shell.stdout = before;
  return code;
}

function runProgram(shell: Shell, [name = '', ...args]: string[], stdin?: string): number {
  const program = name.replace(/^\/(?:usr\/)?bin\//, '');
  const builtin = BUILTINS.get(program);
  if (builtin) return builtin(shell, args, stdin);

  const isShell = program === 'bash' || program === 'sh';
  if (isShell && args[0] === '-c' && args.length === 2)
    return runChild(shell, program, program, args[1] as string);
  const isInterpreter = isShell || /^(?:node|python3?|zsh)$/.test(program);
  const script = isInterpreter ? args[0] : name;
  if (!script || script.startsWith('-') || (!isInterpreter && !script.includes('/'))) throw new Unreadable();

  const path = resolve(shell.cwd, script);
  const stat = shell.files.stat(path);
  // Node tries extensions, so only a name that has one is known to be missing.
  if (!stat && (isShell || !isInterpreter || /\.\w+$/.test(script))) {
    shell.trace.missing.push(path);
    return NOT_FOUND;
  }
  if (stat?.kind !== 'file' || stat.size > MAX_SCRIPT_CHARS || (isInterpreter && !isShell))
    throw new Unreadable();
  if (!isInterpreter && process.platform !== 'win32' && (stat.mode & 0o111) === 0) return NOT_EXECUTABLE;

  const source = readText(shell.files, path) ?? '';
  if (!isShell && process.platform !== 'win32' && CRLF_SHEBANG.test(source)) return NOT_FOUND;
  const interpreter = isShell
    ? program
    : source.startsWith('#!')
      ? /^#!.*[/ ](bash|sh)\n/.exec(source)?.[1]
      : 'sh';
  if (!interpreter) throw new Unreadable();
  return runChild(shell, interpreter, script, source, path);
}

function runChild(shell: Shell, interpreter: string, name: string, source: string, file?: string): number {
  const assigned = new Map([
    ['0', name],
    ['BASH_SOURCE', name],
  ]);
  const child: Shell = {
    ...shell,
    assigned,
    dialect: dialectOf(shell.files, interpreter),
    exitOnError: false,
    stdout: '',
  };
  const code = runSource(child, source, file);
  print(shell, child.stdout);
  return code;
}

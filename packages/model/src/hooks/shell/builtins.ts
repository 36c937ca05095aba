import { dirname, resolve } from 'node:path';
import { isDir, isFile, LIMITS, readText } from '@memfleet/base/files';
import { type Shell, ShellExit, Unreadable } from './shell.ts';

/** Prints to `shell.stdout` and gives the exit code. */
type Builtin = (shell: Shell, args: string[], stdin: string | undefined) => number;

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\\': '\\' };

function unescaped(text: string): string {
  return text.replace(/\\(.)/gs, (whole, letter: string) => {
    if (/[0-7abcefvxuU"]/.test(letter)) throw new Unreadable();
    return ESCAPES[letter] ?? whole;
  });
}

export function print(shell: Shell, text: string): number {
  if (shell.stdout.length + text.length > LIMITS.fileBytes.most) throw new Unreadable();
  shell.stdout += text;
  return 0;
}

/**
 * Resolves a path. Gives up on those where `resolve` and the system can disagree, such as `gone/../a.md`, `a.md/` and
 * an empty name.
 */
function locate({ files, cwd }: Shell, name: string): string {
  const mustBeDirs = [...name.matchAll(/\/(?:\.{0,2}$|\.\.\/)/g)].map(({ index }) =>
    resolve(cwd, name.slice(0, index + 1)),
  );
  if (name === '' || mustBeDirs.some((dir) => !isDir(files, dir) || files.isLink(dir)))
    throw new Unreadable();
  return resolve(cwd, name);
}

/** The text of a file that a command prints, or undefined if there is none. */
export function readPrinted(shell: Shell, name: string): string | undefined {
  const { files, trace } = shell;
  const path = locate(shell, name);
  const stat = files.stat(path);
  if (stat && (stat.kind === 'other' || stat.size > LIMITS.fileBytes.most)) throw new Unreadable();
  const text = readText(files, path);
  (text === undefined ? trace.missing : trace.printed).push(path);
  return text;
}

const cat: Builtin = (shell, args, stdin) => {
  const names = args[0] === '--' ? args.slice(1) : args;
  if (names.length === 0 && stdin !== undefined) return print(shell, stdin);
  if (names.length === 0 || names.some((name) => name.startsWith('-'))) throw new Unreadable();
  const codes = names.map((name) => {
    const text = readPrinted(shell, name);
    return text === undefined ? 1 : print(shell, text);
  });
  return Number(codes.includes(1));
};

const echo: Builtin = (shell, args) => {
  const flagPattern = { bash: /^-[neE]+$/, dash: /^-n$/, 'posix-bash': /^-[neE]+$/ }[shell.dialect];
  const flags = flagPattern.test(args[0] ?? '') ? (args[0] as string) : '';
  if (flags && shell.dialect === 'posix-bash') throw new Unreadable();
  const text = args.slice(flags ? 1 : 0).join(' ');
  const interpreted = shell.dialect === 'dash' || flags.includes('e');
  if (shell.dialect === 'posix-bash' && text.includes('\\')) throw new Unreadable();
  return print(shell, (interpreted ? unescaped(text) : text) + (flags.includes('n') ? '' : '\n'));
};

const printf: Builtin = (shell, args) => {
  const [format, ...values] = args[0] === '--' ? args.slice(1) : args;
  if (format === undefined || args[0]?.match(/^-[^-]|^--./)) throw new Unreadable();
  const pieces = format.split(/(%.?)/s);
  do {
    for (const [index, piece] of pieces.entries()) {
      if (index % 2 === 0) print(shell, unescaped(piece));
      else if (piece === '%%') print(shell, '%');
      else if (piece === '%s') print(shell, values.shift() ?? '');
      else if (piece === '%b') print(shell, unescaped(values.shift() ?? ''));
      else throw new Unreadable();
    }
  } while (values.length > 0 && pieces.some((piece) => /^%[sb]$/.test(piece)));
  return 0;
};

const cd: Builtin = (shell, args) => {
  const [target, ...more] = args.filter((arg) => arg !== '--');
  if (target === undefined || more.length > 0 || target.startsWith('-')) throw new Unreadable();
  const dir = locate(shell, target);
  if (!isDir(shell.files, dir)) return 1;
  shell.cwd = dir;
  return 0;
};

const set: Builtin = (shell, args) => {
  // With no option, or a bare `-o`, it prints the shell's state. dash has no pipefail.
  const options = shell.dialect === 'dash' ? /^(?: -[eu]+)+$/ : /^(?: -[eu]+| -[eu]*o pipefail)+$/;
  if (!options.test(args.map((arg) => ` ${arg}`).join(''))) throw new Unreadable();
  shell.exitOnError ||= args.some((arg) => /^-.*e/.test(arg));
  return 0;
};

const test: Builtin = (shell, args) => {
  const { files, trace } = shell;
  const [flag, name, ...more] = args;
  if (name === undefined || more.length > 0 || !/^-[fersd]$/.test(flag ?? '')) throw new Unreadable();
  const path = locate(shell, name);
  const stat = files.stat(path);
  if (flag === '-s' && stat && stat.kind !== 'file') throw new Unreadable();
  const tests: Record<string, unknown> = {
    '-f': isFile(files, path),
    '-d': isDir(files, path),
    '-s': stat?.size,
  };
  const isAbsent = !(tests[flag as string] ?? (flag === '-s' ? false : stat));
  trace.findsFiles ||= isAbsent;
  return Number(isAbsent);
};

/** Only a quiet search for plain words. */
const grep: Builtin = (shell, [flag = '', words = '', name, ...more]) => {
  if (!/^-(?:q[sF]?|[sF]q)$/.test(flag) || !/^\w[\w :=-]*$/.test(words)) throw new Unreadable();
  if (name === undefined || name.startsWith('-') || more.length > 0) throw new Unreadable();
  const path = locate(shell, name);
  const stat = shell.files.stat(path);
  if (stat && (stat.kind !== 'file' || stat.size > LIMITS.fileBytes.most)) throw new Unreadable();
  shell.trace.findsFiles = true;
  return stat ? Number(!readText(shell.files, path)?.includes(words)) : 2;
};

const pwd: Builtin = (shell, args) => {
  if (args.some((arg) => arg !== '-P')) throw new Unreadable();
  return print(shell, `${args.length > 0 ? shell.files.realPath(shell.cwd) : shell.cwd}\n`);
};

const printDirname: Builtin = (shell, args) => {
  const [path, ...more] = args[0] === '--' ? args.slice(1) : args;
  if (path === undefined || more.length > 0 || path.startsWith('-')) throw new Unreadable();
  return print(shell, `${dirname(path)}\n`);
};

const exit: Builtin = (_shell, [code]) => {
  if (!/^\d+$/.test(code ?? '')) throw new Unreadable();
  throw new ShellExit(Number(code));
};

export const BUILTINS = new Map<string, Builtin>([
  ['cat', cat],
  ['echo', echo],
  ['printf', printf],
  ['cd', cd],
  ['set', set],
  ['exit', exit],
  ['test', test],
  ['[', (shell, args) => test(shell, args.slice(0, -1), undefined)],
  ['grep', grep],
  ['pwd', pwd],
  ['dirname', printDirname],
  ['true', () => 0],
  [':', () => 0],
  ['false', () => 1],
]);

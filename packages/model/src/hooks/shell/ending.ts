import { readText } from '@memfleet/base/files';
import type { Statement } from 'unbash';
import type { DeclaredHook } from '../declared.ts';
import type { Ending } from '../run.ts';
import { endingAt, type ShellSetup } from './interpreter.ts';
import { scriptsOf } from './scripts.ts';
import { parserFor } from './shell.ts';

const MOST_SCRIPTS = 4;
const LARGEST_SCRIPT = 100_000;
const TEST = /^(?:! )?(?:\[\[? |test |grep |command -v |which )|\| *grep /;
const PRINTS = /^\s*(?:echo|printf|cat)\b[^>\n]*$/m;

/**
 * For a hook that cannot be simulated: the test, such as `[ -f x ] && …`, that ends its command or the last script it
 * calls. When that test fails, so does the hook. `losesText` is set if plain text is printed before the test.
 */
export function endingOf(
  hook: Pick<DeclaredHook, 'command' | 'args'>,
  setup: ShellSetup,
): (Ending & { losesText: boolean }) | undefined {
  let call = hook;
  let file: string | undefined;
  let text = hook.command;
  let before = '';
  for (let depth = 0; depth < MOST_SCRIPTS; depth++) {
    if (!call.args) {
      const last = parserFor(setup.files)(text).commands.at(-1);
      if (!last) return undefined;
      const ending = endingAt({ file, text }, last);
      before += `\n${text.slice(0, last.pos)}`;
      if (isTest(last, ending.text))
        return { ...ending, losesText: PRINTS.test(before) && !before.includes('hookSpecificOutput') };
      if (last.command.type === 'AndOr' && last.command.operators.includes('||')) return undefined;
      call = { command: ending.text, args: undefined };
    }
    file = scriptsOf(call, setup).at(-1)?.path;
    if (!file || (setup.files.stat(file)?.size ?? 0) > LARGEST_SCRIPT) return undefined;
    text = readText(setup.files, file) ?? '';
    if (/^#!(?!.*\b(?:ba|da|z)?sh\b)/.test(text)) return undefined;
    call = { command: text, args: undefined };
  }
  return undefined;
}

const isTest = ({ command }: Statement, text: string) =>
  TEST.test(text) &&
  (command.type === 'AndOr'
    ? !command.operators.includes('||')
    : ['Command', 'Pipeline', 'TestCommand'].includes(command.type));

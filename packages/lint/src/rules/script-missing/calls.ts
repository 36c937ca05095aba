import type { Span } from '@memfleet/base/markdown';
import { codeAt, type Source } from '@memfleet/instructions';
import { parse } from 'shell-quote';
import { justRecipes } from './just-recipes.ts';
import { makeTargets } from './make-targets.ts';
import { packageScripts } from './package-scripts.ts';
import type { Call, Tool } from './tool.ts';

export interface CallInText extends Call, Span {
  program: string;
  tool: Tool;
  /** It may be prose that only looks like a command. */
  isLoose: boolean;
}

const COMMAND = /\b(npm|pnpm|yarn|bun|make|just) +(?=[\w-])/g;
const STARTS_COMMAND = /(?:^|&&|[;|(]|^\s*[$>] )\s*(?:\w+=\S* +)*$/;
const NAME = /^\w(?:[\w:.-]*\w)?$/;
const STAND_IN =
  /^(?:x+|foo|bar|name|script|command|cmd|target|recipe|task|(?:my|your|some)[-_].*|.*[-_]name)$/i;

/** The commands in a text that run something by name. In prose only `npm run` and its like count, since "make" is a word. */
export function callsIn(source: Source): CallInText[] {
  const { text } = source;
  if (!['`', '~~~', 'run '].some((cue) => text.includes(cue))) return [];
  return [...text.matchAll(COMMAND)].flatMap(({ 0: opening, 1: program = '', index: start }) => {
    const code = codeAt(source, start);
    const from = start + opening.length;
    const rest = /^.*/.exec(text.slice(from, Math.min(code?.end ?? text.length, from + 300)))?.[0] ?? '';
    const before = /.*$/.exec(text.slice(Math.max(code?.start ?? 0, start - 200), start))?.[0] ?? '';
    const tool = program === 'make' ? makeTargets : program === 'just' ? justRecipes : packageScripts;
    if (code ? !STARTS_COMMAND.test(before) : tool !== packageScripts || !rest.startsWith('run ')) return [];
    const call = tool.callIn(program, argumentsIn(code ? rest : rest.replace(/[.,:;!?)"'*]+(?:\s.*|$)/, '')));
    if (!call || !NAME.test(call.name) || STAND_IN.test(call.name)) return [];
    const isLoose = code
      ? tool !== packageScripts &&
        /^(?:te?xt|)$/.test(code.language ?? 'span') &&
        /^\w+ [a-z]+ [a-z]+/.test(rest)
      : !call.name.includes(':');
    return { ...call, isLoose, program, tool, start, end: from + rest.indexOf(call.name) + call.name.length };
  });
}

/** The words up to the end of the command. A placeholder, a variable or a glob stays one word that is no name. */
function argumentsIn(line: string): string[] {
  // Most commands are plain words, and shell-quote is slow.
  if (!/[^\w :./=@-]/.test(line)) return line.split(' ').filter(Boolean);
  try {
    const entries = parse(line.replace(/<[\w -]+>/g, '{}'), (name) => `$${name}`).map((entry) =>
      typeof entry === 'object' && 'pattern' in entry ? entry.pattern : entry,
    );
    const end = entries.findIndex((entry) => typeof entry !== 'string');
    return entries.slice(0, end === -1 ? undefined : end) as string[];
  } catch {
    // shell-quote throws on a `${` that is not closed.
    return [];
  }
}

import type { Fleet } from '@memfleet/model';

/** What a command line asks a tool to run. */
export interface Call {
  name: string;
  /** The word after it, which names a recipe if the name is that of a module. */
  next?: string;
  /** From a flag such as `-C`. */
  dir?: string;
  /** From a flag such as `-f`. */
  file?: string;
  /** The name or the folder of a workspace package. */
  workspace?: string;
  /** It runs in every workspace package. */
  isForAll?: boolean;
  /** The tool would also run a program of that name. */
  mayBeProgram?: boolean;
}

/** What a manifest offers. */
export interface Offer {
  names: string[];
  /** Also true for what a pattern provides. */
  has(name: string): boolean;
  hasProgram?(name: string): boolean;
  isModule?(name: string): boolean;
  /** The manifest, and those that it includes. */
  files: string[];
}

/** A program that runs what a manifest names. */
export interface Tool {
  /** The tool's word for such a name: script, target or recipe. */
  noun: string;
  manifest: RegExp;
  /** Undefined for a command that runs nothing by name, or that cannot be understood. */
  callIn(program: string, args: string[]): Call | undefined;
  /** Undefined if the manifest may offer names that cannot be known without running it. */
  offerOf(fleet: Fleet, file: string): Offer | undefined;
  /** The names that these lines of a manifest define. */
  namesIn(lines: string): string[];
}

/**
 * Takes the flags out of a command's arguments. Undefined if an unknown flag comes before the name, since it may take a
 * value.
 */
export function withoutFlags(
  args: string[],
  valued: Record<string, 'dir' | 'file' | 'workspace'>,
  plain: RegExp,
  wordsNeeded = (_words: string[]) => 1,
): (Omit<Call, 'name'> & { words: string[] }) | undefined {
  const found: Omit<Call, 'name'> & { words: string[] } = { words: [] };
  for (let at = 0; at < args.length && args[at] !== '--'; at++) {
    const arg = args[at] as string;
    const [flag = '', value] = arg.split(/=(.*)/);
    const key = Object.hasOwn(valued, flag) ? valued[flag] : undefined;
    if (key) found[key] = value ?? args[++at];
    else if (!arg.startsWith('-') && value === undefined) found.words.push(arg);
    else if (value === undefined && !plain.test(arg) && found.words.length < wordsNeeded(found.words))
      return undefined;
  }
  return found;
}

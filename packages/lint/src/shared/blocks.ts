import { lineAt, memoizeWeakly, readText } from '@memfleet/base/files';
import type { Block, Fleet } from '@memfleet/model';
import { type AgentContext, mainBlocksFromFiles } from '@memfleet/model';
import { locationOfHook } from './hooks.ts';

/** Where a piece of a block's text is written: in its file, in a file that its hook prints, or else in the hook. */
export function locationOfText(
  { files }: Fleet,
  { path, hook }: Block,
  text: string,
): { file: string; line?: number } {
  for (const file of hook ? (hook.run?.printed ?? []) : [path]) {
    const content = readText(files, files.realPath(file)) ?? '';
    const at = content.indexOf(text);
    if (at !== -1) return { file, line: lineAt(content, at) };
  }
  return hook ? locationOfHook(hook) : { file: path };
}

/** The blocks of the main thread that have text, less the git snapshot. */
export const textBlocksOf = memoizeWeakly((context: AgentContext) =>
  mainBlocksFromFiles(context).filter((block): block is Block & { loaded: string } => Boolean(block.loaded)),
);

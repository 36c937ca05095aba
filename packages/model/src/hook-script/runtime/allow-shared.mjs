import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';

/** Resolves links as far as the path exists. A broken link throws. @param {string} path @returns {string} */
const realOrNew = (path) =>
  lstatSync(path, { throwIfNoEntry: false })
    ? realpathSync.native(path)
    : join(realOrNew(dirname(path)), basename(path));

/**
 * Answers the question that the client would ask about a memory of a shared store. It counts all of `.claude` as sensitive,
 * and neither a rule nor a PreToolUse hook lifts that. Instruction files, hidden files and links that lead out still ask.
 * @param {import('./main.mjs').Site} site
 */
export function answerRequest({ groups, locate }) {
  try {
    const { tool_name: tool, tool_input: input } = JSON.parse(readFileSync(0, 'utf8'));
    const path = realOrNew(resolve(input.file_path));
    const store = groups
      .flatMap((group) => (group.store ? locate(group.store) + sep : []))
      .find((dir) => path.startsWith(dir));
    const name = store ? path.slice(store.length) : '';
    const isMemory =
      /\.md$/.test(name) && !/(?:^|[/\\])(?:\.|(?:claude|claude\.local|agents)\.md$)/i.test(name);
    if (!isMemory || !['Read', 'Edit', 'Write'].includes(tool)) return '';
    return JSON.stringify({
      hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } },
    });
  } catch {
    return '';
  }
}

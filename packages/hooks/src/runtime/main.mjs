import { lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { outputOf, stdoutFor } from './output.mjs';
import { withPlainEnds } from './text.mjs';

/** @type {{ launchDir: string, groups: import('./pack.mjs').Group[], readable?: string[] }} */
const manifest = JSON.parse(withPlainEnds(readFileSync(join(__dirname, 'context.json'), 'utf8')));

/** @param {string} path */
const locate = (path) =>
  path.startsWith('~/')
    ? join(realpathSync.native(homedir()), path.slice(2))
    : resolve(realpathSync.native(__dirname), manifest.launchDir, path);

/** @param {string} path */
function readSource(path) {
  try {
    return statSync(locate(path)).isFile() ? readFileSync(locate(path), 'utf8') : undefined;
  } catch {
    // A hook that fails delivers nothing at all, so one bad file must not stop the others.
    return undefined;
  }
}

/** Allows a Read of a listed file. For any other, and for a link in its place, it leaves the choice to the client. */
function answerRead() {
  try {
    const { tool_name: tool, tool_input: input } = JSON.parse(readFileSync(0, 'utf8'));
    if (tool !== 'Read' || !manifest.readable?.map(locate).includes(realpathSync.native(input.file_path)))
      return '';
    return JSON.stringify({
      hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow' },
    });
  } catch {
    return '';
  }
}

/** Resolves links as far as the path exists. A broken link throws. @param {string} path @returns {string} */
const realOrNew = (path) =>
  lstatSync(path, { throwIfNoEntry: false })
    ? realpathSync.native(path)
    : join(realOrNew(dirname(path)), basename(path));

/**
 * Answers the question that the client would ask about a memory of a shared store. It counts all of `.claude` as sensitive,
 * and neither a rule nor a PreToolUse hook lifts that. Instruction files, hidden files and links that lead out still ask.
 */
function answerRequest() {
  try {
    const { tool_name: tool, tool_input: input } = JSON.parse(readFileSync(0, 'utf8'));
    const path = realOrNew(resolve(input.file_path));
    const store = manifest.groups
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

const [groupName, partNumber] = process.argv.slice(-2);
const requested = manifest.groups.find(({ name }) => name === groupName);
if (groupName === 'allow-read') process.stdout.write(answerRead());
else if (groupName === 'allow-shared') process.stdout.write(answerRequest());
else if (requested)
  process.stdout.write(stdoutFor(requested, outputOf(requested, readSource).parts[Number(partNumber) - 1]));

import { readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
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

const [groupName, partNumber] = process.argv.slice(-2);
const requested = manifest.groups.find(({ name }) => name === groupName);
if (groupName === 'allow-read') process.stdout.write(answerRead());
else if (requested)
  process.stdout.write(stdoutFor(requested, outputOf(requested, readSource).parts[Number(partNumber) - 1]));

import { readFileSync, realpathSync } from 'node:fs';

/**
 * Allows a Read of a listed file. For any other, and for a link in its place, it leaves the choice to the client.
 * @param {import('./main.mjs').Site} site
 */
export function answerRead({ readable, locate }) {
  try {
    const { tool_name: tool, tool_input: input } = JSON.parse(readFileSync(0, 'utf8'));
    if (tool !== 'Read' || !readable?.map(locate).includes(realpathSync.native(input.file_path))) return '';
    return JSON.stringify({
      hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow' },
    });
  } catch {
    return '';
  }
}

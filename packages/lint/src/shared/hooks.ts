import type { DeclaredHook } from '@memfleet/model';
import type { Example } from '../rule.ts';

export const atHook = ({ file, jsonPath, event, command }: DeclaredHook) => ({
  file: file.path,
  line: file.lineOf([...jsonPath, 'command']),
  subject: `${event} ${command}`,
});

/** Settings for an example. */
export const settingsWithHook = (event: string, command: string, matcher?: string): Example => ({
  '.claude/settings.json': { hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command }] }] } },
});

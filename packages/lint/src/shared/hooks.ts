import { isInside } from '@memfleet/base/files';
import { type AgentContext, type Block, type DeclaredHook, type Hook, hookBlocks } from '@memfleet/model';
import type { ExampleFiles } from '../rule.ts';

export const locationOfHook = ({ file, jsonPath, event, command }: DeclaredHook) => ({
  file: file.path,
  line: file.lineOf([...jsonPath, 'command']),
  subject: `${event} ${command}`,
});

/** Settings for an example. */
export const settingsWithHook = (event: string, command: string, matcher?: string): ExampleFiles => ({
  '.claude/settings.json': { hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command }] }] } },
});

/** The hooks' blocks, except those of plugins outside the repo, which the user cannot correct. */
export const ownHookBlocks = (context: AgentContext, event?: Hook['event']): Block[] =>
  hookBlocks(context, event).filter(({ plugin }) => !plugin || isInside(context.fleet.root, plugin.dir));

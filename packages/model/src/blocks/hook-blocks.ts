import { HOOK_CAP, HOOK_PREVIEW_CHARS } from '../client.ts';
import type { ContextEvent } from '../hooks/declared.ts';
import { contextFrom, type Hook } from '../hooks/hooks.ts';
import type { Block, Channel } from './block.ts';

const CHANNEL_OF: Record<ContextEvent, Channel> = {
  SessionStart: 'session-start-hook',
  UserPromptSubmit: 'user-prompt-submit-hook',
  SubagentStart: 'subagent-start-hook',
};

export function hookBlock(hook: Hook): Block {
  const block = { channel: CHANNEL_OF[hook.event], path: hook.file.path, hook };
  const { text, droppedBecause } = hook.run ? contextFrom(hook.event, hook.run) : { text: undefined };
  const lostBecause = hook.idleBecause ?? droppedBecause;
  if (lostBecause) return { ...block, text, loaded: '', note: lostBecause };
  if (text === undefined)
    return { ...block, text, loaded: undefined, note: 'its output cannot be known without running it' };
  if (text.length <= HOOK_CAP) return { ...block, text, loaded: text };
  return {
    ...block,
    text,
    loaded: previewOf(text),
    note: 'it is over the cap, so only a preview and a file path arrive',
  };
}

/** The preview ends at a line's end, if that leaves more than half of it. */
function previewOf(text: string): string {
  const lineEnd = text.lastIndexOf('\n', HOOK_PREVIEW_CHARS - 1);
  return text.slice(0, lineEnd > HOOK_PREVIEW_CHARS / 2 ? lineEnd : HOOK_PREVIEW_CHARS);
}

import { HOOK_PREVIEW_CHARS } from '@memfleet/client';
import { HOOK_CAP } from '@memfleet/hooks';
import { lastRunOf } from '@memfleet/transcripts';
import type { AgentContext } from '../context/context.ts';
import type { ContextEvent } from '../hooks/declared.ts';
import { contextFrom, type Hook } from '../hooks/hooks.ts';
import type { Block, Channel } from './block.ts';

export const HOOK_CHANNELS: Record<ContextEvent, Channel> = {
  SessionStart: 'session-start-hook',
  UserPromptSubmit: 'user-prompt-submit-hook',
  SubagentStart: 'subagent-start-hook',
};

/** A hook is sized by reading it, else by its last run in a transcript, else not at all. */
export function hookBlock({ fleet, agent }: AgentContext, hook: Hook): Block {
  const recorded = hook.run || hook.idleBecause ? undefined : lastRunOf(fleet, agent, hook);
  const run = hook.run ?? recorded;
  const { text, droppedBecause } = run ? contextFrom(hook.event, run) : { text: undefined };
  const source =
    recorded &&
    `sized from its last run in a transcript${recorded.time ? `, on ${recorded.time.slice(0, 10)}` : ''}`;
  const block = (loaded: string | undefined, note?: string): Block => ({
    channel: HOOK_CHANNELS[hook.event],
    path: hook.file.path,
    hook,
    recorded,
    text,
    loaded,
    note: [note, source].filter(Boolean).join('; ') || undefined,
  });

  const lostBecause = hook.idleBecause ?? droppedBecause;
  if (lostBecause) return block('', lostBecause);
  if (text === undefined) return block(undefined, 'its output cannot be known without running it');
  return text.length <= HOOK_CAP
    ? block(text)
    : block(previewOf(text), 'it is over the cap, so only a preview and a file path arrive');
}

/** The preview ends at a line's end, if that leaves more than half of it. */
export function previewOf(text: string): string {
  const lineEnd = text.lastIndexOf('\n', HOOK_PREVIEW_CHARS - 1);
  return text.slice(0, lineEnd > HOOK_PREVIEW_CHARS / 2 ? lineEnd : HOOK_PREVIEW_CHARS);
}

import { memoizeWeakly } from '@memfleet/base/files';
import type { Block, Channel } from '../blocks/block.ts';
import type { ChannelDescriptor } from '../blocks/descriptor.ts';
import { isMain } from '../blocks/thread.ts';
import { HOOK_PREVIEW_CHARS } from '../claude-code/index.ts';
import type { AgentContext } from '../context/context.ts';
import { HOOK_CAP, isRecallHook, RECALL_CAP } from '../hook-script/index.ts';
import { type ContextEvent, matcherAccepts } from '../hooks/declared.ts';
import { contextFrom, type Hook } from '../hooks/hooks.ts';
import { lastRunOf } from '../transcripts/index.ts';

export const HOOK_CHANNELS: Record<ContextEvent, Channel> = {
  SessionStart: 'session-start-hook',
  UserPromptSubmit: 'user-prompt-submit-hook',
  SubagentStart: 'subagent-start-hook',
};

const outputOf = (event: ContextEvent) =>
  ({
    label: event,
    holds: 'hook-output',
    arrivesAs: 'hook-output',
    ofAgent: (context) => hookBlocks(context, event),
    capOf: ({ text }) => ({ limit: HOOK_CAP, unit: 'chars', used: text?.length ?? null }),
  }) satisfies Partial<ChannelDescriptor>;

export const sessionStartHook: ChannelDescriptor = {
  ...outputOf('SessionStart'),
  paid: 'session',
  cached: true,
  inherited: false,
  reaches: isMain,
};

export const userPromptSubmitHook: ChannelDescriptor = {
  ...outputOf('UserPromptSubmit'),
  paid: 'turn',
  cached: false,
  inherited: false,
  reaches: isMain,
};

export const subagentStartHook: ChannelDescriptor = {
  ...outputOf('SubagentStart'),
  paid: 'spawn',
  cached: false,
  inherited: true,
  reaches: ({ subagentType }, { hook }) =>
    subagentType !== undefined && matcherAccepts(hook?.matcher ?? '', subagentType),
  asGivenTo({ subagentType = '' }, block) {
    const { run, idleBecause } = block.hook ?? {};
    if (!run?.stdoutFor || idleBecause) return block;
    const { text } = contextFrom('SubagentStart', { ...run, stdout: run.stdoutFor(subagentType) });
    return { ...block, text, loaded: text };
  },
};

const allHookBlocks = memoizeWeakly((context: AgentContext) =>
  context.hooks.map((hook) => hookBlock(context, hook)),
);

export const hookBlocks = (context: AgentContext, event?: ContextEvent): Block[] =>
  allHookBlocks(context).filter(({ hook }) => !event || hook?.event === event);

/** A hook's output is worked out from its command. Failing that, it is taken from the last run in a transcript. */
function hookBlock({ fleet, agent, hooks }: AgentContext, hook: Hook): Block {
  if (isRecallHook(hook) && !hook.idleBecause) {
    const note = 'recalled memories: at most this much, and nothing for most prompts';
    const channel = HOOK_CHANNELS[hook.event];
    return {
      channel,
      path: hook.file.path,
      hook,
      text: undefined,
      loaded: undefined,
      size: RECALL_CAP.chars,
      note,
    };
  }
  const isUnread = !hook.run && !hook.idleBecause;
  const recorded =
    isUnread && !sharesCommandWithPlugin(hook, hooks) ? lastRunOf(fleet, agent, hook) : undefined;
  const run = hook.run ?? recorded;
  const { text, droppedBecause } = run ? contextFrom(hook.event, run) : { text: undefined };
  const source =
    recorded &&
    `sized from its last run in a transcript${recorded.time ? `, on ${recorded.time.slice(0, 10)}` : ''}`;
  const block = (loaded: string | undefined, note?: string): Block => ({
    channel: HOOK_CHANNELS[hook.event],
    path: hook.file.path,
    hook,
    plugin: hook.plugin,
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

/**
 * Whether another plugin's hook has the same command. A transcript records only the command, so it cannot tell them
 * apart.
 */
export const sharesCommandWithPlugin = (hook: Hook, hooks: Hook[]): boolean =>
  hooks.some(
    ({ plugin, event, command }) =>
      plugin !== hook.plugin && event === hook.event && command === hook.command,
  );

/** The client ends the preview at a line break, if that keeps more than half of the preview. */
export function previewOf(text: string): string {
  const lineEnd = text.lastIndexOf('\n', HOOK_PREVIEW_CHARS - 1);
  return text.slice(0, lineEnd > HOOK_PREVIEW_CHARS / 2 ? lineEnd : HOOK_PREVIEW_CHARS);
}

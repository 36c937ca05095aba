import { basename } from 'node:path';
import {
  type AgentContext,
  type Block,
  CHANNELS,
  type ChannelDescriptor,
  contextFrom,
  HOOK_CHANNELS,
  sharesCommandWithPlugin,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { isRunOf, type McpText, type RecordedRun } from '@memfleet/model/transcripts';
import {
  comparableIndex,
  filesIn,
  gitSnapshotIn,
  hookPartIn,
  memoryInstructionsIn,
  preloadedIn,
} from './arrived.ts';
import { type Checked, check, unexpected } from './check.ts';
import type { ApiRequest } from './client/request.ts';
import { checkEntry, measureServer, strayEntries } from './listings.ts';

interface Observed {
  request: ApiRequest;
  /** The hooks that ran for this thread, from its transcript. */
  runs: RecordedRun[];
  mcpText: Map<string, McpText> | undefined;
  /** The client is exactly the version whose built-in entries the model knows. */
  isModelled: boolean;
  original(path: string): string;
  /** The git snapshot once the hooks have run, since they may touch the repo before the client looks. */
  laterGitSnapshot(): string | undefined;
}

/** A policy's instructions come from a settings key, and so under no file's header. */
const arrivalOf = ({ channel, instruction }: Block) =>
  channel === 'claude-md' && !instruction ? 'text' : CHANNELS[channel].arrivesAs;

export function compareThread(context: AgentContext, blocks: Block[], evidence: Observed): Checked[] {
  const { files } = context.fleet;
  const { request } = evidence;
  const fileBlocks = blocks.filter((block) => arrivalOf(block) === 'file');
  const keyOf = (path: string) => files.realPath(evidence.original(path));
  // A file that is imported twice loads once, so only the block that loads is compared.
  const expected = new Map(
    fileBlocks
      .toSorted((a, b) => Number(Boolean(a.loaded)) - Number(Boolean(b.loaded)))
      .map((block) => [keyOf(block.path), block]),
  );
  const arrived = new Map(
    [...filesIn(request, (path) => expected.get(keyOf(path))?.loaded)].map(([path, text]) => [
      keyOf(path),
      text,
    ]),
  );
  const snapshot = gitSnapshotIn(request);

  const checkers: Record<ChannelDescriptor['arrivesAs'], (block: Block) => Checked | undefined> = {
    file(block) {
      const key = keyOf(block.path);
      return expected.get(key) === block ? check(block, arrived.get(key) ?? '') : undefined;
    },
    'hook-output': (block) => checkHook(context, block, evidence),
    entry: (block) => checkEntry(block, request),
    server: (block) => measureServer(block, request, evidence.mcpText),
    skill: (block) => check(block, preloadedIn(request, block.name ?? '')),
    'memory-instructions': (block) => check(block, memoryInstructionsIn(request)),
    snapshot(block) {
      const wasChangedByHooks = snapshot !== block.loaded && snapshot === evidence.laterGitSnapshot();
      return check(wasChangedByHooks ? { ...block, loaded: snapshot } : block, snapshot);
    },
    text: (block) => check(block, partIn(comparableIndex(request.texts.join('\n')), block)),
  };
  const checks = blocks.flatMap((block) => {
    const result = checkers[arrivalOf(block)](block);
    const isUnsure = CHANNELS[block.channel].isRecent && !context.fleet.client.listsAsModelled;
    return result?.status === 'mismatch' && isUnsure
      ? { ...result, status: 'measured' as const }
      : (result ?? []);
  });

  const strayRuns = evidence.runs.filter(
    (run) => run.event in HOOK_CHANNELS && !blocks.some(({ hook }) => hook && isRunOf(hook, run)),
  );
  return [
    ...checks,
    ...(evidence.isModelled ? strayEntries(blocks, request, context.agent.dir) : []),
    ...[...arrived]
      .filter(([key]) => !expected.has(key))
      .map(([key, text]) => unexpected(basename(key) === INDEX_NAME ? 'auto-memory' : 'import', key, text)),
    ...(snapshot && !blocks.some((block) => arrivalOf(block) === 'snapshot')
      ? [unexpected('git-snapshot', context.fleet.root, snapshot)]
      : []),
    ...strayRuns.flatMap((run) => {
      const event = run.event as keyof typeof HOOK_CHANNELS;
      const text = hookPartIn(request, contextFrom(event, run).text);
      return text
        ? [
            {
              ...unexpected(HOOK_CHANNELS[event], context.agent.dir, text),
              command: run.command,
              output: text,
            },
          ]
        : [];
    }),
  ];
}

/** For text that the client puts in a request under no header of its own. */
function partIn(request: string, { text = '', loaded = '' }: Block): string {
  return [text, loaded].find((candidate) => request.includes(comparableIndex(candidate))) ?? '';
}

function checkHook({ hooks }: AgentContext, block: Block, { request, runs }: Observed): Checked {
  const hook = block.hook as NonNullable<Block['hook']>;
  const run =
    hook.run && sharesCommandWithPlugin(hook, hooks)
      ? undefined
      : runs.find((candidate) => isRunOf(hook, candidate));
  const output = run ? contextFrom(hook.event, run).text : hook.run ? (block.text ?? '') : '';
  const isReadable = hook.run !== undefined || hook.idleBecause !== undefined;
  const result = check(
    isReadable ? block : { ...block, loaded: undefined, size: undefined },
    hookPartIn(request, output),
  );
  return { ...result, command: hook.command, output: isReadable ? undefined : output };
}

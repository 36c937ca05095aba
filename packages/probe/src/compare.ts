import { basename } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import {
  type AgentContext,
  type Block,
  CHANNELS,
  type Channel,
  type ChannelDescriptor,
  contextFrom,
  HOOK_CHANNELS,
} from '@memfleet/model';
import { isRunOf, type RecordedRun } from '@memfleet/transcripts';
import { comparable, comparableIndex, filesIn, gitSnapshotIn, hookPartIn } from './arrived.ts';
import type { ApiRequest } from './client/request.ts';

/** One block as the model has it, beside what the client sent. */
export interface Check {
  channel: Channel;
  path: string;
  command?: string;
  /** `null` where the model cannot know. */
  expectedChars: number | null;
  arrivedChars: number;
  /** `measured`: the model had no expectation to check. */
  status: 'match' | 'mismatch' | 'measured';
  /** What a hook that cannot be read really printed. */
  output?: string;
}

export interface Evidence {
  request: ApiRequest;
  /** The hooks that ran for this thread, from its transcript. */
  runs: RecordedRun[];
  original(path: string): string;
  /** The git snapshot once the hooks have run, since they may touch the repo before the client looks. */
  laterGitSnapshot(): string | undefined;
}

const arrivalOf = ({ channel }: Block) => CHANNELS[channel].arrivesAs;

export function compareThread(context: AgentContext, blocks: Block[], evidence: Evidence): Check[] {
  const { files } = context.fleet;
  const { request } = evidence;
  const fileBlocks = blocks.filter((block) => arrivalOf(block) === 'file');
  const keyOf = (path: string) => files.realPath(evidence.original(path));
  // A file that is named twice loads once, so the block that loads stands for it.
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

  const checkers: Record<ChannelDescriptor['arrivesAs'], (block: Block) => Check | undefined> = {
    file(block) {
      const key = keyOf(block.path);
      return expected.get(key) === block ? check(block, arrived.get(key) ?? '') : undefined;
    },
    'hook-output': (block) => checkHook(block, evidence),
    snapshot(block) {
      const hasMovedOn = snapshot !== block.loaded && snapshot === evidence.laterGitSnapshot();
      return check(hasMovedOn ? { ...block, loaded: snapshot } : block, snapshot);
    },
    text: (block) => check(block, partIn(comparableIndex(request.texts.join('\n')), block)),
  };
  const checks = blocks.flatMap((block) => checkers[arrivalOf(block)](block) ?? []);

  const unexpected = (channel: Channel, path: string, text: string) =>
    check({ channel, path, text, loaded: '' }, text);
  const strayRuns = evidence.runs.filter(
    (run) => run.event in HOOK_CHANNELS && !blocks.some(({ hook }) => hook && isRunOf(hook, run)),
  );
  return [
    ...checks,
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

function check({ channel, path, loaded }: Block, arrived: string): Check {
  const plain = CHANNELS[channel].holds === 'index' ? comparableIndex : comparable;
  if (loaded === undefined)
    return { channel, path, expectedChars: null, arrivedChars: arrived.length, status: 'measured' };
  // The marks that the client adds to the text, or takes from it, are not counted.
  const isSame = plain(loaded) === plain(arrived);
  return {
    channel,
    path,
    expectedChars: loaded.length,
    arrivedChars: (isSame ? loaded : arrived).length,
    status: isSame ? 'match' : 'mismatch',
  };
}

/** For text that the client puts in a request under no header of its own. */
function partIn(request: string, { text = '', loaded = '' }: Block): string {
  return [text, loaded].find((candidate) => request.includes(comparableIndex(candidate))) ?? '';
}

function checkHook(block: Block, { request, runs }: Evidence): Check {
  const hook = block.hook as NonNullable<Block['hook']>;
  const run = runs.find((candidate) => isRunOf(hook, candidate));
  const output = run ? contextFrom(hook.event, run).text : hook.run ? (block.text ?? '') : '';
  const isReadable = hook.run !== undefined || hook.idleBecause !== undefined;
  const result = check(isReadable ? block : { ...block, loaded: undefined }, hookPartIn(request, output));
  return { ...result, command: hook.command, output: isReadable ? undefined : output };
}

import type { FileView } from '@memfleet/files';
import { type Block, CHANNELS } from '@memfleet/model';
import {
  addTokens,
  type CostState,
  eventsIn,
  noTokens,
  promptTokensOf,
  type Request,
  type ScanOptions,
  type Tokens,
} from '@memfleet/transcripts';
import { CarriedContext } from './load.ts';
import { partOfSkill, partsOfAttachment, partsOfBlocks, partsOfPrompt, partsOfTools } from './parts.ts';

/** What all the threads of one scan share. */
export interface Scan {
  files: FileView;
  since: number;
  /** A fork's transcript repeats replies of its parent's. */
  seen: Set<string>;
  options: Omit<ScanOptions, 'containing'>;
  here(path: string): string;
}

/** One transcript, as far as it is within the period. */
export interface ThreadUsage {
  requests: Request[];
  tokens: Tokens;
  /** The size of its first prompt, if that is within the period. */
  firstRequest: number | undefined;
  /** It has requests from before the period too. */
  isPartial: boolean;
  isAssumed: boolean;
  load: CarriedContext;
  /** Each with the tokens of the thread's own replies up to there. */
  costs: (CostState & { replies: Tokens })[];
}

/** `today` gives the blocks that such a thread would get now. */
export function readThread(
  scan: Scan,
  file: string,
  today: () => Block[],
  parent?: CarriedContext,
): ThreadUsage {
  const load = new CarriedContext(parent);
  const usage: ThreadUsage = {
    requests: [],
    tokens: noTokens(),
    firstRequest: undefined,
    isPartial: false,
    isAssumed: false,
    load,
    costs: [],
  };
  let saysWhatLoads = parent !== undefined;
  let [hasPrompt, hasTools, isFirst] = [saysWhatLoads, saysWhatLoads, true];
  const assume = () =>
    load.add(
      partsOfBlocks(
        today().filter(({ channel }) => !recorded.has(channel) && CHANNELS[channel].paid !== 'turn'),
      ),
    );
  const recorded = new Set<string>();

  for (const event of eventsIn(scan.files, file, scan.options)) {
    if (event.kind === 'cost') usage.costs.push({ ...event, replies: { ...usage.tokens } });
    else if (event.kind === 'preloaded') load.add([partOfSkill(event.name, event.text)]);
    else if (event.kind === 'compacted') {
      load.compact();
      if (usage.isAssumed) assume();
    } else if (event.kind === 'attachment') {
      const { attachment } = event;
      const isSnapshot = attachment.type === 'prompt_snapshot';
      saysWhatLoads ||= isSnapshot || attachment.type === 'instructions';
      const parts = partsOfAttachment(attachment, scan.here);
      for (const { channel } of parts) recorded.add(channel);
      load.add(parts);
      if (isSnapshot && !hasPrompt) load.add(partsOfPrompt(attachment, today()), true);
      if (isSnapshot && !hasTools && Array.isArray(attachment.tools))
        load.add(partsOfTools(attachment.tools), true);
      hasPrompt ||= isSnapshot;
      hasTools ||= isSnapshot && Array.isArray(attachment.tools);
    } else {
      const isNew = !event.id || !scan.seen.has(event.id);
      // A line with no time counts, since its file was written within the period.
      const isCounted = isNew && !(event.time < scan.since);
      scan.seen.add(event.id);
      if (isNew && isFirst) {
        usage.isAssumed = !saysWhatLoads;
        if (usage.isAssumed) assume();
        if (isCounted) usage.firstRequest = promptTokensOf(event.tokens);
        isFirst = false;
      }
      load.request(event.tokens, isCounted);
      usage.isPartial ||= isNew && !isCounted;
      if (!isCounted) continue;
      usage.requests.push(event);
      addTokens(usage.tokens, event.tokens);
    }
  }
  return usage;
}

import { basename } from 'node:path';
import { unique } from '@memfleet/base/files';
import { type Block, CHANNELS, type Fleet } from '@memfleet/model';
import {
  addTokens,
  type CostState,
  eventsIn,
  noTokens,
  type Request,
  type ScanOptions,
  type Tokens,
} from '@memfleet/model/transcripts';
import { factorOf } from '../fit.ts';
import { CarriedContext } from './load.ts';
import { partOfSkill, partsOfAttachment, partsOfBlocks, partsOfPrompt, partsOfTools } from './parts.ts';
import { containsSection, type SparedSection } from './spared.ts';

/** What all the threads of one scan share. */
export interface Scan {
  fleet: Fleet;
  since: number;
  /** A fork's transcript repeats replies of its parent's. */
  seen: Set<string>;
  options: Omit<ScanOptions, 'containing'>;
  toRepoPath(path: string): string;
}

/** One transcript, as far as it is within the period. */
export interface ThreadUsage {
  requests: Request[];
  tokens: Tokens;
  /** When it was given its task, if that is on record. */
  startTime: number | undefined;
  /** It has requests from before the period too. */
  isPartial: boolean;
  isAssumed: boolean;
  load: CarriedContext;
  /** The time of each compaction. */
  compactions: number[];
  /** The spared sections that it went and read. */
  fetched: Set<SparedSection>;
  /** The client's running totals. `replies` sums the thread's own replies up to that point. */
  costs: (CostState & { replies: Tokens })[];
}

/** `today` gives the blocks that such a thread would get now. `parent` is for a fork. */
export function readThread(
  scan: Scan,
  file: string,
  today: () => Block[],
  { parent, spared = [] }: { parent?: CarriedContext; spared?: SparedSection[] } = {},
): ThreadUsage {
  const { files, root } = scan.fleet;
  const load = new CarriedContext((tokenizer) => factorOf(scan.fleet, tokenizer), parent);
  const usage: ThreadUsage = {
    requests: [],
    tokens: noTokens(),
    startTime: undefined,
    isPartial: false,
    isAssumed: false,
    load,
    compactions: [],
    fetched: new Set(),
    costs: [],
  };
  let saysWhatLoads = parent !== undefined;
  let [hasPrompt, hasTools, isFirst] = [saysWhatLoads, saysWhatLoads, true];
  const recorded = new Set<string>();
  const assume = () =>
    load.add(
      partsOfBlocks(
        today().filter(({ channel }) => !recorded.has(channel) && CHANNELS[channel].paid !== 'turn'),
        root,
      ),
    );

  const watched = unique(spared.map(({ path }) => basename(path)));
  for (const event of eventsIn(files, file, scan.options, watched)) {
    if (event.kind === 'cost') usage.costs.push({ ...event, replies: { ...usage.tokens } });
    else if (event.kind === 'preloaded') load.add([partOfSkill(event.name, event.text)]);
    else if (event.kind === 'task') {
      usage.startTime ??= event.time;
      load.add([], event.chars);
    } else if (event.kind === 'fetched') {
      for (const section of spared) if (containsSection(event.text, section)) usage.fetched.add(section);
    } else if (event.kind === 'compacted') {
      load.compact();
      if (usage.isAssumed) assume();
      // A compaction before the thread's first own reply was copied from its parent.
      if (!isFirst && event.time >= scan.since) usage.compactions.push(event.time);
    } else if (event.kind === 'attachment') {
      const { attachment } = event;
      const isSnapshot = attachment.type === 'prompt_snapshot';
      saysWhatLoads ||= isSnapshot || attachment.type === 'instructions';
      const parts = partsOfAttachment(attachment, scan.toRepoPath);
      for (const { channel } of parts) recorded.add(channel);
      load.add(parts, event.chars);
      if (isSnapshot && !hasPrompt) load.addToSystem(partsOfPrompt(attachment, today(), root));
      if (isSnapshot && !hasTools && Array.isArray(attachment.tools))
        load.addToSystem(partsOfTools(attachment.tools));
      hasPrompt ||= isSnapshot;
      hasTools ||= isSnapshot && Array.isArray(attachment.tools);
    } else {
      const isNew = !event.id || !scan.seen.has(event.id);
      const isCounted = isNew && event.time >= scan.since;
      scan.seen.add(event.id);
      if (isNew && isFirst) {
        usage.isAssumed = !saysWhatLoads;
        if (usage.isAssumed) assume();
        isFirst = false;
      }
      load.request(event, isCounted);
      usage.isPartial ||= isNew && !isCounted;
      if (!isCounted) continue;
      usage.requests.push(event);
      addTokens(usage.tokens, event.tokens);
    }
  }
  return usage;
}

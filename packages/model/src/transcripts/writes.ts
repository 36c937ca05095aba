import { posix } from 'node:path';
import { type FileView, isRecord, scalarText, sumOf } from '@memfleet/base/files';
import { type Session, Sessions } from './attribution.ts';
import { subagentTranscripts } from './hook-runs.ts';
import { type ScanOptions, type ScanTally, scanRecords } from './records.ts';
import type { Launcher, Roster } from './roster.ts';
import { isWindowsPath, respelled } from './spelling.ts';

/** A successful `Write` or `Edit` call. */
export interface FileWrite<Agent> {
  agent: Agent;
  sessionId: string;
  time: string;
  /** Relative to the scanned directory, with `/`. */
  file: string;
  tool: 'Write' | 'Edit';
  /** Whether a `Write` made the file. Undefined if the transcript does not say. */
  created?: boolean;
  /** The text that it replaced, as far as the transcript has it. */
  before: string | undefined;
  after: string;
}

export interface WriteScan<Agent> {
  /** Oldest first. */
  writes: FileWrite<Agent>[];
  tally: ScanTally & { transcripts: number };
}

interface WriteScanOptions {
  /** Each spelling of the directory. */
  dirs: string[];
  /** Whether the text of a file's writes is needed. It is dropped otherwise, to keep memory flat. */
  wantsText(file: string): boolean;
  onProgress?(doneBytes: number, totalBytes: number): void;
}

/** Streams the sessions' transcripts, and their subagents', for writes below one directory. */
export function scanWrites<Agent>(
  files: FileView,
  sessions: Session<Agent>[],
  options: WriteScanOptions,
): WriteScan<Agent> {
  // A Windows path has too many spellings to search for, so there each call that names a file is read.
  const containing = options.dirs.some(isWindowsPath)
    ? ['"file_path"']
    : options.dirs.map((dir) => JSON.stringify(`${dir}/`).slice(1, -1));
  // A fork copies its parent's calls, ids and all. The older transcript is the one that made them.
  const transcripts = sessions
    .toSorted((a, b) => (files.stat(a.file)?.mtimeMs ?? 0) - (files.stat(b.file)?.mtimeMs ?? 0))
    .flatMap((session) =>
      [session.file, ...subagentTranscripts(files, session.file)].map((file) => ({ session, file })),
    );
  const total = sumOf(transcripts, ({ file }) => files.stat(file)?.size ?? 0);
  const tally = { bytes: 0, skippedLines: 0, transcripts: transcripts.length };
  const afterChunk = () => void options.onProgress?.(tally.bytes, total);
  const calls = new Map<unknown, FileWrite<Agent> & { isCopy: boolean }>();
  const failed = new Set<unknown>();

  for (const { session, file } of transcripts) {
    // An error result may not name the file, so every result is read while a call still awaits its own.
    const waiting = new Set<unknown>();
    const alsoWants: ScanOptions['alsoWants'] = (line) => waiting.size > 0 && line().includes('tool_use_id');
    for (const record of scanRecords(files, file, { containing, alsoWants, tally, afterChunk })) {
      const content = isRecord(record.message) ? record.message.content : undefined;
      for (const block of Array.isArray(content) ? content.filter(isRecord) : []) {
        if (record.type === 'user' && block.type === 'tool_result') {
          waiting.delete(block.tool_use_id);
          const call = calls.get(block.tool_use_id);
          if (call && block.is_error === true) failed.add(block.tool_use_id);
          else if (call?.tool === 'Write') noteResult(call, block, record.toolUseResult, options);
        } else if (
          record.type === 'assistant' &&
          block.type === 'tool_use' &&
          (calls.get(block.id)?.isCopy ?? true)
        ) {
          const call = callIn(block, options);
          const { agent, sessionId } = session;
          const isCopy = (record.sessionId ?? sessionId) !== sessionId;
          if (!call) continue;
          waiting.add(block.id);
          calls.set(block.id ?? calls.size, {
            ...call,
            agent,
            sessionId,
            isCopy,
            time: scalarText(record.timestamp),
          });
        }
      }
    }
  }
  options.onProgress?.(total, total);
  const writes = [...calls].filter(([id]) => !failed.has(id)).map(([, write]) => write);
  return { writes: writes.sort((a, b) => (a.time < b.time ? -1 : Number(a.time > b.time))), tally };
}

function callIn({ name, input }: Record<string, unknown>, { dirs, wantsText }: WriteScanOptions) {
  if (
    !isRecord(input) ||
    typeof input.file_path !== 'string' ||
    !/^(?:Write|Edit|MultiEdit)$/.test(scalarText(name))
  )
    return undefined;
  const path = input.file_path;
  const file = dirs.map((dir) => pathBelow(dir, path)).find(Boolean);
  if (!file) return undefined;
  const edits = Array.isArray(input.edits) ? input.edits.filter(isRecord) : [input];
  const textOf = (field: string) =>
    wantsText(file) ? edits.map((edit) => scalarText(edit[field])).join('\n') : '';
  return name === 'Write'
    ? { file, tool: 'Write' as const, before: undefined, after: textOf('content') }
    : { file, tool: 'Edit' as const, before: textOf('old_string'), after: textOf('new_string') };
}

function pathBelow(dir: string, recorded: string): string | undefined {
  const separator = isWindowsPath(dir) ? '\\' : '/';
  const path = respelled(recorded, dir);
  return path.startsWith(dir + separator)
    ? posix.normalize(path.slice(dir.length + 1).replaceAll(separator, '/'))
    : undefined;
}

function noteResult(
  call: FileWrite<unknown>,
  block: Record<string, unknown>,
  details: unknown,
  { wantsText }: WriteScanOptions,
): void {
  const said = JSON.stringify(block.content) ?? '';
  if (/File created|has been (?:updated|overwritten)/.test(said))
    call.created = said.includes('File created');
  if (isRecord(details) && typeof details.originalFile === 'string' && wantsText(call.file))
    call.before = details.originalFile;
}

/** The writes of a fleet's own sessions below one directory. Only those to `textOf` come with their text. */
export const writesBy = <Agent extends Launcher>(
  fleet: Roster<Agent>,
  dir: string,
  textOf?: string,
): FileWrite<Agent>[] =>
  scanWrites(fleet.files, new Sessions(fleet).all(), { dirs: [dir], wantsText: (file) => file === textOf })
    .writes;

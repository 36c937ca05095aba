import { type FileView, isRecord, listBelow, pathIn, scalarText } from '@memfleet/base/files';
import { scanRecords } from './records.ts';

/** A hook's run as a transcript has it, uncut. */
export interface RecordedRun {
  event: string;
  command: string;
  stdout: string;
  exitCode: number;
  time: string | undefined;
  /** How many runs in a row, this one included, printed the same. */
  repeats: number;
}

export function subagentTranscripts(files: FileView, transcript: string): string[] {
  const dir = pathIn(transcript.replace(/\.jsonl$/, ''), 'subagents');
  return listBelow(files, dir)
    .filter(({ name }) => /(?:^|\/)agent-[^/]*\.jsonl$/.test(name))
    .map(({ name }) => pathIn(dir, ...name.split('/')));
}

/** The last run of each command in one transcript. */
export function hookRunsIn(files: FileView, transcript: string): RecordedRun[] {
  const runs = new Map<string, RecordedRun>();
  for (const { attachment, timestamp } of scanRecords(files, transcript, {
    containing: ['"hook_success"', '"hook_non_blocking_error"'],
  })) {
    if (
      !isRecord(attachment) ||
      typeof attachment.command !== 'string' ||
      typeof attachment.stdout !== 'string'
    )
      continue;
    const { command, stdout } = attachment;
    const event = scalarText(attachment.hookEvent);
    const time = typeof timestamp === 'string' ? timestamp : undefined;
    const earlier = runs.get(`${event} ${command}`);
    runs.set(`${event} ${command}`, {
      repeats: earlier?.stdout === stdout ? earlier.repeats + 1 : 1,
      event,
      command,
      stdout,
      exitCode: Number(scalarText(attachment.exitCode)),
      time,
    });
  }
  return [...runs.values()];
}

export interface HookCommand {
  event: string;
  command: string;
  args: string[] | undefined;
}

/** Whether a recorded run is one of this hook. The client records a hook with `args` as one line. */
export function isRunOf(hook: HookCommand, run: RecordedRun): boolean {
  return (
    run.event === hook.event &&
    [hook.command, [hook.command, ...(hook.args ?? [])].join(' ')].includes(run.command)
  );
}

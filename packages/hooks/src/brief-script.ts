import { decode, type FileView, fingerprint, memoize, refuseNewerFormat } from '@memfleet/files';
import { joinModules } from './join-modules.ts';

/** Raise it whenever the runtime prints something else for the same files. */
const FORMAT = 1;
const STAMP = /^\uFEFF?\/\/ memfleet briefs, format (\d+), checksum (\w+)\r?\n/;
const PURPOSE = `// A SubagentStart hook, written by \`memfleet slim\`. It prints what a subagent's brief lacks: personal
// instructions, those of the launch dir, and sections that have changed. It writes nothing and starts nothing.
`;

export const briefScript = memoize<void, string>(() => {
  const body = PURPOSE + joinModules(['briefs/main.mjs']);
  return `// memfleet briefs, format ${FORMAT}, checksum ${fingerprint(body)}\n${body}`;
});

export function briefScriptState(files: FileView, file: string): 'absent' | 'unedited' | 'edited' {
  const bytes = files.read(file);
  if (!bytes) return 'absent';
  const text = decode(bytes);
  const [stamp, format, checksum] = STAMP.exec(text) ?? [];
  refuseNewerFormat(file, Number(format ?? 0), FORMAT);
  return stamp !== undefined && checksum === fingerprint(text.slice(stamp.length)) ? 'unedited' : 'edited';
}

import { decode, type FileView, fingerprint, memoize, refuseNewerFormat } from '@memfleet/base/files';
import { joinModules } from './join-modules.ts';

/** Raise it whenever the runtime prints something else for the same files. */
const FORMAT = 2;
const STAMP = /^\uFEFF?\/\/ memfleet briefs, format (\d+), checksum (\w+)\r?\n/;
const PURPOSE = `// A SubagentStart hook, written by \`memfleet slim\`. It prints what a subagent's brief lacks: personal
// instructions, those of the launch dir, and sections that have changed. It writes nothing and starts nothing.
`;

/** It leaves out what a formatter changes, so that the repo's own may run over the script. */
const checksumOf = (code: string) => fingerprint(code.replace(/[\s'"(),;]/g, ''));

export const briefScript = memoize<void, string>(() => {
  const body = PURPOSE + joinModules(['briefs/main.mjs']);
  return `// memfleet briefs, format ${FORMAT}, checksum ${checksumOf(body)}\n${body}`;
});

export function briefScriptState(
  files: FileView,
  file: string,
): 'absent' | 'current' | 'outdated' | 'edited' {
  const bytes = files.read(file);
  if (!bytes) return 'absent';
  const text = decode(bytes);
  const [stamp, format, checksum] = STAMP.exec(text) ?? [];
  refuseNewerFormat(file, Number(format ?? 0), FORMAT);
  if (stamp === undefined || checksum !== checksumOf(text.slice(stamp.length))) return 'edited';
  return STAMP.exec(briefScript())?.[2] === checksum ? 'current' : 'outdated';
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode, type FileView, fingerprint, memoize, refuseNewerFormat } from '@memfleet/files';

/** CommonJS, because Node refuses to load an ES module from a path with a backslash in it. */
export const SCRIPT_NAME = 'hook.cjs';
/** The script's name in format 1. */
export const OLD_SCRIPT_NAME = 'hook.mjs';
export type ScriptName = typeof SCRIPT_NAME | typeof OLD_SCRIPT_NAME;

/** Raise it whenever the runtime prints something else for the same files. */
const FORMAT = 3;
const STAMP = /^\uFEFF?\/\/ memfleet hook, format (\d+), checksum (\w+)\r?\n/;
const CORE_MODULES = 'headings blocks excerpts change-log roles select render extract stored current'.split(
  ' ',
);
const MODULES = [
  'text',
  'hard-rules',
  'lines',
  'pieces',
  'rules-only',
  'pack',
  ...CORE_MODULES.map((name) => `core/${name}`),
  'output',
  'main',
];
const PURPOSE = `// Written by memfleet, and runs without it. It prints the files in context.json for a SessionStart hook,
// which reaches the main thread and no subagent. It writes nothing. Usage: node ${SCRIPT_NAME} <group> <part>
`;

const joined = memoize((format: number) => {
  const code = MODULES.map((name) => readFileSync(new URL(`./runtime/${name}.mjs`, import.meta.url), 'utf8'))
    .join('\n')
    .replaceAll('\r\n', '\n');
  const requires = [...code.matchAll(/^import (.*) from ('node:.*');$/gm)].map(
    ([, names, module]) => `const ${names} = require(${module});\n`,
  );
  const statements = code
    .replace(/^import .*\n/gm, '')
    .replace(/^export /gm, '')
    .replace(/import\('[\w./-]+'\)\./g, '')
    .replace(/\n{3,}/g, '\n\n');
  const body = `${PURPOSE}${requires.join('')}\n${statements}`;
  return `// memfleet hook, format ${format}, checksum ${fingerprint(body)}\n${body}`;
});

/** The runtime modules as one file. The model sizes a hook by calling the same modules, so the two agree. */
export const hookScript = (): string => joined(FORMAT);

/** Every agent has the same script, so its checksum is taken once. */
const unedited = new WeakSet<Uint8Array>();

/** `unedited` means that some memfleet wrote it and nobody has changed it since. */
export function scriptState(
  files: FileView,
  dir: string,
  name: ScriptName,
): 'absent' | 'unedited' | 'edited' {
  const file = join(dir, name);
  const bytes = files.read(file);
  if (!bytes) return 'absent';
  if (unedited.has(bytes)) return 'unedited';
  const text = decode(bytes);
  const [stamp, format, checksum] = STAMP.exec(text) ?? [];
  refuseNewerFormat(file, Number(format ?? 0), FORMAT);
  if (stamp === undefined || checksum !== fingerprint(text.slice(stamp.length))) return 'edited';
  unedited.add(bytes);
  return 'unedited';
}

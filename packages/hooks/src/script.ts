import { readFileSync } from 'node:fs';
import { fingerprint, refuseNewerFormat } from '@memfleet/files';

export const SCRIPT_NAME = 'hook.mjs';

const FORMAT = 1;
const STAMP = /^\uFEFF?\/\/ memfleet hook, format (\d+), checksum (\w+)\r?\n/;
const MODULES = ['hard-rules', 'pieces', 'pack', 'main'];
const PURPOSE = `// Written by memfleet, and runs without it. It prints the files in context.json for a SessionStart hook,
// which reaches the main thread and no subagent. Usage: node ${SCRIPT_NAME} <group> <part>
`;

/** The runtime modules as one file. The model sizes a hook by calling the same modules, so the two agree. */
export function hookScript(): string {
  const sources = MODULES.map((name) =>
    readFileSync(new URL(`./runtime/${name}.mjs`, import.meta.url), 'utf8'),
  );
  const code = sources.join('\n');
  const nodeImports = code.match(/^import .* from 'node:.*\n/gm) ?? [];
  const statements = code
    .replace(/^import .*\n/gm, '')
    .replace(/^export /gm, '')
    .replace(/import\('\.\/\w+\.mjs'\)\./g, '')
    .replace(/\n{3,}/g, '\n\n');
  const body = `${PURPOSE}${nodeImports.join('')}\n${statements}`;
  return `// memfleet hook, format ${FORMAT}, checksum ${fingerprint(body)}\n${body}`;
}

/** Whether some memfleet wrote this text and nobody has edited it since. */
export function isUneditedScript(file: string, text: string): boolean {
  const [stamp, format, checksum] = STAMP.exec(text) ?? [];
  refuseNewerFormat(file, Number(format ?? 0), FORMAT);
  return stamp !== undefined && checksum === fingerprint(text.slice(stamp.length));
}

import { isUtf8 } from 'node:buffer';
import { nodeCrypto } from '../lazy/index.ts';
import { recordOf } from './collections.ts';
import { MemfleetError } from './errors.ts';
import { memoizeWeakly } from './memoize.ts';
import type { FileView } from './view.ts';

const BOM = '\uFEFF';
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** Decodes as the client does. A BOM stays in the text, so that an edit by offset keeps it. */
export const decode: (bytes: Uint8Array) => string = memoizeWeakly((bytes: Uint8Array) => utf8.decode(bytes));

export const withoutBom = (text: string): string => (text.startsWith(BOM) ? text.slice(1) : text);

export function readText(files: FileView, path: string): string | undefined {
  const bytes = files.read(path);
  return bytes && decode(bytes);
}

export function isUtf16(bytes: Uint8Array): boolean {
  const start = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  return start === 0xfffe || start === 0xfeff;
}

/** Why these bytes would not survive being decoded and written again. */
export const encodingProblem: (bytes: Uint8Array) => string | undefined = memoizeWeakly(
  (bytes: Uint8Array) => {
    if (isUtf16(bytes)) return 'saved as UTF-16, which Claude Code cannot read';
    return isUtf8(bytes) ? undefined : 'not valid UTF-8';
  },
);

/** For text that will be edited or copied, where a lossy decoding would damage it. */
export function readExactText(files: FileView, path: string): string | undefined {
  const bytes = files.read(path);
  if (!bytes) return undefined;
  const problem = encodingProblem(bytes);
  if (problem)
    throw new MemfleetError(problem, { code: 'bad-encoding', file: path, nextStep: 'Save it as UTF-8.' });
  return decode(bytes);
}

export const lineEndingOf = (text: string): string => (/\r?\n/.exec(text)?.[0] === '\r\n' ? '\r\n' : '\n');

export const withLineEnding = (text: string, ending: string): string => text.replace(/\r?\n/g, ending);

/** Where the last `lineAt` stopped. Callers mostly work down one file, so counting can resume there. */
let lastSeen = { text: '', offset: 0, line: 1 };

export function lineAt(text: string, offset: number): number {
  const start = lastSeen.text === text && lastSeen.offset <= offset ? lastSeen : { offset: 0, line: 1 };
  let { line } = start;
  for (let at = text.indexOf('\n', start.offset); at !== -1 && at < offset; at = text.indexOf('\n', at + 1))
    line++;
  lastSeen = { text, offset, line };
  return line;
}

export const sha256 = (content: string | Uint8Array): string =>
  nodeCrypto().createHash('sha256').update(content).digest('hex');

/** A short hash of text that is the same in every checkout, whatever git does to line endings. */
export const fingerprint = (text: string): string =>
  sha256(withLineEnding(withoutBom(text), '\n')).slice(0, 16);

/** Reads another program's JSON file. Gives `{}` if the file is missing, invalid or not an object. */
export function readJsonObject(files: FileView, path: string): Record<string, unknown> {
  const bytes = files.read(path);
  return bytes ? objectIn(bytes) : {};
}

const objectIn = memoizeWeakly((bytes: Uint8Array) => {
  try {
    return recordOf(JSON.parse(withoutBom(decode(bytes))));
  } catch {
    return {};
  }
});

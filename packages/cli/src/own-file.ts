import { MemfleetError, readExactText, readText } from '@memfleet/base/files';
import { attempt, writeDurably } from '@memfleet/history/plan';
import type { Fleet } from '@memfleet/model';

/** A file that memfleet writes for the user to keep, at a path that they name. */
export interface OwnFile {
  kind: string;
  /** The flag that writes it. */
  flag: string;
  /** Text that identifies such a file. An existing file without it is never overwritten. */
  mark: string;
  mode: number;
}

export function readOwnFile({ files }: Fleet, { flag }: OwnFile, file: string): string {
  const text = readExactText(files, file);
  if (text === undefined)
    throw new MemfleetError('no such file', { code: 'not-found', file, nextStep: `Write one with ${flag}.` });
  return text;
}

export function writeOwnFile(
  { files }: Fleet,
  { kind, flag, mark, mode }: OwnFile,
  file: string,
  text: string,
): void {
  const existing = files.stat(file) || files.isLink(file) ? readText(files, file) : '';
  if (existing !== '' && !existing?.includes(mark))
    throw new MemfleetError(`exists, and is not a ${kind}`, {
      code: 'in-the-way',
      file,
      nextStep: `Give ${flag} another name.`,
    });
  attempt(file, () => writeDurably(files.realPath(file), { bytes: Buffer.from(text), mode }));
}

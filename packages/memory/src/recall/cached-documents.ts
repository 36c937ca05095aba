import { posix, sep } from 'node:path';
import { type FileView, unique, unlessUnreadable } from '@memfleet/base/files';
import { type Digest, digesterFor, documentsOf, namesIn, type SearchDocument } from '../search/documents.ts';
import type { Words } from '../search/rank.ts';
import { type Cache, stampOf } from './cache.ts';

interface Cached {
  files: [name: string, stamp: number, digest: Digest][];
  /** The stamps of the folders that hold the files. Absent while some files are still to be read. */
  folders?: [name: string, stamp: number][];
}

/**
 * How many notes are checked with each prompt, to find those that were edited in place. The client, git and most
 * editors replace the file, which changes its folder's stamp.
 */
const SAMPLED_NOTES = 300;

/** The memories of one folder. Only files that have changed are read, and those that are left at the deadline wait for the next prompt. */
export function cachedDocumentsAt(
  files: FileView,
  cache: Cache,
  dir: string,
  deadline: number,
): SearchDocument[] {
  const cached = readWords(cache, dir);
  const current = cached && isCurrent(dir, cached) ? cached : renewed(files, dir, cached, deadline);
  if (current !== cached) writeWords(cache, dir, current);
  return documentsOf(dir, new Map(current.files.map((one) => [one[0], one[2]])));
}

function isCurrent(dir: string, { files, folders }: Cached): boolean {
  const isSame = (one: [string, number, ...unknown[]]) => stampOf(dir + sep + one[0]) === one[1];
  const step = Math.ceil(files.length / SAMPLED_NOTES);
  const turn = Math.floor(Math.random() * step);
  return (
    folders?.every(isSame) === true &&
    files.every((one, at) => (at % step !== turn && !Array.isArray(one[2])) || isSame(one))
  );
}

function renewed(files: FileView, dir: string, cached: Cached | undefined, deadline: number): Cached {
  // Stamped before the listing, so that a save during the listing is not missed.
  const ofStore = stampOf(dir);
  const known = new Map(cached?.files.map((one) => [one[0], one]));
  const names = namesIn(files, dir);
  const inner = unique(names.filter((name) => name.includes('/')).map(posix.dirname));
  const current: Cached = {
    files: [],
    folders: [['', ofStore], ...inner.map((name): [string, number] => [name, stampOf(dir + sep + name)])],
  };
  const digestOf = digesterFor(files, dir, names);
  for (const name of names) {
    const [stamp, earlier] = [stampOf(dir + sep + name), known.get(name)];
    if (earlier?.[1] === stamp) current.files.push(earlier);
    else if (Date.now() > deadline) current.folders = undefined;
    else current.files.push([name, stamp, unlessUnreadable(() => digestOf(name)) ?? []]);
  }
  return current;
}

const notesIn = ({ files }: Cached) =>
  files.map((one) => one[2]).filter((digest): digest is Words => !Array.isArray(digest));

/** The notes' bodies are most of the data, so they are written as the cache's `bulk`, one on each line. */
function writeWords(cache: Cache, dir: string, { files, folders }: Cached): void {
  const light = files.map(([name, stamp, digest]) => [
    name,
    stamp,
    Array.isArray(digest) ? digest : { ...digest, body: '' },
  ]);
  cache.write(
    'words-',
    dir,
    { files: light, folders },
    notesIn({ files })
      .map(({ body }) => body)
      .join('\n'),
  );
}

function readWords(cache: Cache, dir: string): Cached | undefined {
  const cached = cache.read<Cached>('words-', dir);
  const bodies = cached?.bulk.split('\n') ?? [];
  if (cached)
    notesIn(cached).forEach((note, at) => {
      note.body = bodies[at] ?? '';
    });
  return cached;
}

import fs from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { diskView, fileError, memoize, parseStored, sha256 } from '@memfleet/base/files';
import * as z from 'zod/mini';
import { syncDir, writeDurably } from './durable.ts';
import { attempt, type NewDir } from './execute.ts';
import type { Change, FileState, Operation } from './plan.ts';

/** `applying` and `undoing` are left behind only by a run that was interrupted. */
type JournalStatus = 'applying' | 'applied' | 'undoing' | 'undone';

/** The status is part of the file's name, because a rename still works on a full disk. */
export interface JournalEntry {
  id: number;
  status: JournalStatus;
  file: string;
}

export interface Journal {
  /** Where the fleet was. Format 1 has neither this nor the operations. */
  root?: string;
  /** The birth time of the root directory. Only journals from before histories recorded their checkout have it. */
  rootBorn?: number;
  operations?: Operation[];
  command: string;
  time: string;
  summary: string[];
  newDirs: NewDir[];
  changes: Change[];
}

const ENTRY_NAME = /^(\d+)\.(applying|applied|undoing|undone)\.json$/;

const storedState = z.optional(
  z.object({ content: z.string(), mode: z.int(), mtimeMs: z.optional(z.number()) }),
);
const absolutePath = z.string().check(z.refine(isAbsolute));
const FORMAT = {
  name: 'journal',
  version: 2,
  whenDamaged: 'Move it out of its directory to go on without it.',
  schema: z
    .object({
      version: z.literal([1, 2]),
      root: z.optional(absolutePath),
      rootBorn: z.optional(z.number()),
      operations: z.optional(
        z.array(
          z.object({
            kind: z.string(),
            path: absolutePath,
            details: z.optional(z.record(z.string(), z.string())),
          }),
        ),
      ),
      command: z.string(),
      time: z.string(),
      summary: z.array(z.string()),
      newDirs: z.array(z.object({ path: absolutePath, private: z.boolean() })),
      changes: z.array(
        z.object({ path: absolutePath, private: z.boolean(), before: storedState, after: storedState }),
      ),
      /** Base64, by the SHA-256 of the bytes. */
      contents: z.record(z.string(), z.string()),
    })
    .check(
      z.refine(
        ({ changes, contents }) =>
          changes.every(({ before, after }) =>
            [before, after].every((state) => !state || state.content in contents),
          ),
        { path: ['contents'] },
      ),
    ),
};

/** Oldest first. */
export function listJournals(dir: string): JournalEntry[] {
  const entries = diskView()
    .list(dir)
    .flatMap(({ name }) => {
      const [, id, status] = ENTRY_NAME.exec(name) ?? [];
      return id ? [{ id: Number(id), status: status as JournalStatus, file: join(dir, name) }] : [];
    });
  return entries.sort((a, b) => a.id - b.id);
}

export const isUnfinished = ({ status }: JournalEntry): boolean =>
  status === 'applying' || status === 'undoing';

const fileFor = (dir: string, id: number, status: JournalStatus) =>
  join(dir, `${String(id).padStart(4, '0')}.${status}.json`);

export function startJournal(dir: string, journal: Journal): JournalEntry {
  const contents: Record<string, string> = {};
  const store = (state: FileState | undefined) => {
    if (!state) return undefined;
    const content = sha256(state.bytes);
    contents[content] ??= Buffer.from(state.bytes).toString('base64');
    return { content, mode: state.mode, mtimeMs: state.mtimeMs };
  };
  const changes = journal.changes.map((change) => ({
    path: change.path,
    private: change.private,
    before: store(change.before),
    after: store(change.after),
  }));
  const bytes = Buffer.from(JSON.stringify({ version: FORMAT.version, ...journal, changes, contents }));

  const id = (listJournals(dir).at(-1)?.id ?? 0) + 1;
  const file = fileFor(dir, id, 'applying');
  attempt(file, () => {
    writeDurably(file, { bytes, mode: 0o600 });
    syncDir(dir);
  });
  return { id, status: 'applying', file };
}

export function setStatus(entry: JournalEntry, status: JournalStatus): JournalEntry {
  const file = fileFor(dirname(entry.file), entry.id, status);
  attempt(file, () => fs.renameSync(entry.file, file));
  return { id: entry.id, status, file };
}

export function readJournal({ file }: JournalEntry): Journal {
  let text: string;
  try {
    text = fs.readFileSync(file, 'utf8');
  } catch (error) {
    throw fileError('read it', file, error);
  }
  const { version: _, contents, changes, ...journal } = parseStored(FORMAT, file, text);
  const bytesOf = memoize((content: string) => Buffer.from(contents[content] as string, 'base64'));
  const load = (state: z.infer<typeof storedState>) =>
    state && {
      bytes: bytesOf(state.content),
      mode: state.mode,
      mtimeMs: state.mtimeMs,
    };
  const loaded = changes.map((change) => ({
    ...change,
    before: load(change.before),
    after: load(change.after),
  }));
  return { ...journal, changes: loaded };
}

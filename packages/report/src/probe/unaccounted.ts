import { dirname } from 'node:path';
import {
  decode,
  diskView,
  excerpt,
  type FileView,
  isInside,
  pathIn,
  selfAndAncestors,
  unique,
  unlessUnreadable,
} from '@memfleet/base/files';
import { type AgentContext, foldersOf } from '@memfleet/model';
import { comparableIndex } from './arrived.ts';
import type { ApiRequest } from './client/request.ts';

/** Text from one of the user's files that a request has, and that no block of the model explains. */
export interface Unaccounted {
  thread: 'main' | 'subagent';
  path: string;
  /** Roughly. */
  chars: number;
  /** The start of the text that was found. */
  excerpt: string;
}

/** A run of this many chars does not recur by chance, in any language. */
const PIECE = 40;
const SIZEABLE = 5 * PIECE;
const MOST = { files: 20_000, fileBytes: 2 * 1024 * 1024 };
/** Skipped in the search: dependencies and, in `RECORDS`, the client's own records, which repeat every request. */
const NOT_THE_USERS = /^(?:\.git|node_modules|vendor|dist|target|\.?venv|worktrees)$/;
const RECORDS =
  /^(?:projects|plugins|file-history|shell-snapshots|debug|backups|cache|paste-cache|history\.jsonl|\.credentials\.json)$/;

const flat = (text: string) =>
  comparableIndex(text)
    .replace(/(?:\s|\\n)+/g, ' ')
    .replaceAll('\\"', '"');

/** How often each run of `PIECE` chars is in a request, once the accounted texts have been taken out of it. */
export function piecesIn({ texts, toolTexts }: ApiRequest, accounted: string[] = []): Map<string, number> {
  const rest = accounted
    .map((text) => flat(text).trim())
    .sort((a, b) => b.length - a.length)
    .reduce(
      (text, part) => (part.length < PIECE ? text : text.replace(part, '\0')),
      [...texts, ...toolTexts].map(flat).join('\0'),
    );
  const pieces = new Map<string, number>();
  const ends = new Map<string, number>();
  for (let at = 0; at + PIECE <= rest.length; at++) {
    const piece = rest.slice(at, at + PIECE);
    // A line of one repeated char would match at every offset, so overlapping matches count once.
    if (at < (ends.get(piece) ?? 0)) continue;
    ends.set(piece, at + PIECE);
    pieces.set(piece, (pieces.get(piece) ?? 0) + 1);
  }
  return pieces;
}

/** The user's files that contain a sizeable number of these pieces. A piece counts for the first such file. */
export function sourcesOf(context: AgentContext, pieces: Map<string, number>): Omit<Unaccounted, 'thread'>[] {
  const left = new Map(pieces);
  return userFiles(context).flatMap((path) => {
    // Each file gets its own view, so that none stays in memory. The client cannot have sent an unreadable file.
    const text = flat(decode(unlessUnreadable(() => diskView().read(path)) ?? new Uint8Array()));
    const found: string[] = [];
    for (let at = 0; at + PIECE <= text.length; at += PIECE) {
      const piece = text.slice(at, at + PIECE);
      if (!left.get(piece)) continue;
      left.set(piece, (left.get(piece) as number) - 1);
      found.push(piece);
    }
    if (found.length * PIECE < SIZEABLE) {
      for (const piece of found) left.set(piece, (left.get(piece) as number) + 1);
      return [];
    }
    const start = Math.max(0, text.lastIndexOf(' ', text.indexOf(found[0] as string)));
    return { path, chars: found.length * PIECE, excerpt: excerpt(text.slice(start)) };
  });
}

/** The likeliest first: the client's own folders, then the rest of the repo from the top down. */
function userFiles(context: AgentContext): string[] {
  const { fleet, agent, plugins, memory } = context;
  const { project, added } = foldersOf(fleet, agent);
  const files = diskView();
  const dirs = [
    ...project,
    ...added,
    agent.configDir,
    memory.dir,
    ...plugins.map(({ dir }) => dir),
    ...selfAndAncestors(agent.dir).filter((dir) => isInside(fleet.root, dir)),
    ...added.map((dir) => dirname(dir)),
  ];
  const found = new Set<string>();
  const seen = new Set<string>();
  for (const top of unique(dirs)) {
    const queue = [top];
    for (const dir of queue) {
      if (found.size >= MOST.files) break;
      if (seen.has(files.realPath(dir))) continue;
      seen.add(files.realPath(dir));
      for (const { path, isDir } of entriesOf(
        files,
        dir,
        dir === agent.configDir ? RECORDS : NOT_THE_USERS,
      )) {
        if (isDir) queue.push(path);
        else found.add(path);
      }
    }
  }
  return [...found];
}

const entriesOf = (files: FileView, dir: string, skipped: RegExp) =>
  (unlessUnreadable(() => files.list(dir)) ?? []).flatMap(({ name }) => {
    const path = pathIn(dir, name);
    const stat = skipped.test(name) ? undefined : unlessUnreadable(() => files.stat(path));
    const isDir = stat?.kind === 'dir';
    return isDir || (stat?.kind === 'file' && stat.size <= MOST.fileBytes) ? { path, isDir } : [];
  });

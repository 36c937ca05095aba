import { groupBy, pathIn, readText, sumOf, unique } from '@memfleet/base/files';
import type { Fleet, FleetStore } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { openingOf, sessionsByAge } from '@memfleet/model/transcripts';
import { journalsBeside } from '../reconcile.ts';
import { repositoryOf } from '../work.ts';
import { forgottenIn } from './forgotten.ts';
import { eventsInTranscripts } from './from-transcripts.ts';
import type { HistoryEvent } from './history.ts';
import { isMissing } from './put-back.ts';
import { lastVersions, memoryIdOf } from './versions.ts';

/** With no history, a few deliberate deletions look like an accident. So only this many at once are reported. */
const AT_ONCE = 5;
const SEARCHED_BYTES = 1_000_000;
const LINK = /\]\(([^()/:]+\.md)\)/g;

/** A cheap first check, since reading all transcripts is slow. Only sessions after `since` count. */
function mayHaveBeenEmptied({ files }: Fleet, { dir, kind, agents }: FleetStore, since: number): boolean {
  const recent = agents.flatMap((agent) => sessionsByAge(files, agent)).filter(({ time }) => time > since);
  const [newest, oldest] = [recent[0], recent.at(-1)];
  if (!newest || !oldest) return false;
  const index = pathIn(dir, INDEX_NAME);
  const text = readText(files, index)?.trim() ?? '';
  const countOf = (lines: string) => (lines ? lines.split('\n').length : 0);
  const areGone = (names: Iterable<RegExpMatchArray>) =>
    unique([...names].map(([, name = '']) => name)).filter((name) => !files.stat(pathIn(dir, name))).length >=
    AT_ONCE;

  const givenEarlier = [oldest, newest].flatMap(({ file }) =>
    openingOf(files)(file).given.flatMap((one) => (one.path === index ? one.text : [])),
  );
  const hasShrunk = givenEarlier.some((earlier) => countOf(earlier) >= countOf(text) + AT_ONCE);
  if (hasShrunk || [text, ...givenEarlier].some((lines) => areGone(lines.matchAll(LINK)))) return true;
  if (countOf(text) > AT_ONCE) return false;

  // The client makes an agent's store at its first start, and a deletion changes the folder's time.
  const folder = files.stat(dir);
  if (!text && (folder ? folder.mtimeMs > (folder.birthtimeMs || Infinity) + 1 : kind === 'agent'))
    return true;
  // A memory that was saved and lost between two session starts is in no loaded index, so search the transcripts for
  // writes.
  if (sumOf(recent, ({ file }) => files.stat(file)?.size ?? 0) > SEARCHED_BYTES) return false;
  const start = JSON.stringify(pathIn(dir, 'x')).slice(0, -2).replace(/\W/g, '\\$&');
  const written = new RegExp(`"file_path":${start}([^"]+)`, 'g');
  return areGone(recent.flatMap(({ file }) => [...(readText(files, file) ?? '').matchAll(written)]));
}

/** The memories that transcripts show in these stores, that vanished in bulk, and that no command removed. */
export function goneSinceTranscripts(fleet: Fleet, stores: FleetStore[], since: number): HistoryEvent[] {
  const suspects = stores.filter((store) => mayHaveBeenEmptied(fleet, store, since));
  if (suspects.length === 0) return [];
  const repository = repositoryOf(fleet);
  const events = eventsInTranscripts(fleet, suspects, repository.blobs).sort((a, b) => a.time - b.time);
  const missing = lastVersions(events).filter((version) => isMissing(fleet, version.key, version));
  if (missing.length < AT_ONCE) return [];
  const forgotten = new Set(forgottenIn(journalsBeside(repository), repository.blobs).map(memoryIdOf));
  const lost = missing.filter(
    (one) => !forgotten.has(memoryIdOf(one)) && (one.change !== 'went' || one.time > since),
  );
  // Memories whose deletion no transcript shows count as one group.
  return [...groupBy(lost, ({ key, change, time }) => `${key}\0${change === 'went' && time}`).values()]
    .filter((group) => group.length >= AT_ONCE)
    .flat();
}

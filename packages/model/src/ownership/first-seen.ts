import { memoize } from '@memfleet/base/files';
import type { Fleet } from '../fleet/types.ts';
import { openingOf, sessionsByAge } from '../transcripts/index.ts';
import type { FleetStore } from './catalog.ts';

const SESSIONS_READ = 12;

/**
 * Dates an entry that has no date and no file: by the earliest sampled session that was given its text, or else by the
 * last write to its index or fold. The entry may be older.
 */
export function firstSeenFinder({ files }: Fleet, { agents }: FleetStore) {
  const sessions = memoize<void, { file: string; time: number }[]>(() => {
    const all = agents.flatMap((agent) => sessionsByAge(files, agent)).sort((a, b) => a.time - b.time);
    return all.filter((_, index) => index % Math.ceil(all.length / SESSIONS_READ) === 0);
  });
  return (list: string, text: string): number | undefined => {
    const written = files.stat(list)?.mtimeMs;
    const hadIt = ({ file, time }: { file: string; time: number }) =>
      time < (written ?? 0) && openingOf(files)(file).given.some((one) => one.text.includes(text.trim()));
    return sessions().find(hadIt)?.time ?? written;
  };
}

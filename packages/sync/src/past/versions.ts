import { posix } from 'node:path';
import { globTest } from '@memfleet/split';
import { idOf, placeOf, wordingOf } from '../changes.ts';
import type { HistoryEvent } from './history.ts';

/** Identifies an event's memory among all stores. */
export const memoryIdOf = (event: Pick<HistoryEvent, 'key' | 'file' | 'entry' | 'hasTwin'>): string =>
  `${event.key}\0${event.hasTwin && event.entry ? placeOf(event.entry) : idOf(event)}`;

/** Each memory's last event, with the last text and the last entry that any event has of it. */
export function lastVersions(events: HistoryEvent[]): HistoryEvent[] {
  const versions = new Map<string, HistoryEvent>();
  for (const event of events) {
    const id = memoryIdOf(event);
    const known = versions.get(id);
    versions.set(id, { ...event, bytes: event.bytes ?? known?.bytes, entry: event.entry ?? known?.entry });
  }
  return [...versions.values()];
}

const withoutMarkup = (text: string) => text.replace(/^#+ |\*\*|`/g, '');

/** The lead-ins over a memory's entry that the glob asks for by their words. */
export const leadsNamedBy = (glob: string, { entry, change }: HistoryEvent): string[] =>
  (glob === '*' || change === 'went' ? [] : (entry?.context ?? [])).filter(
    (above) => !/^[#|]/.test(above) && globTest(glob)([], [withoutMarkup(above)]),
  );

/** All events of each memory whose file, words or heading the glob has ever matched. */
export function matching(events: HistoryEvent[], glob: string | undefined): HistoryEvent[] {
  if (glob === undefined) return events;
  const test = globTest(glob || ' ');
  const isMatch = ({ file, entry }: HistoryEvent) =>
    test(
      file ? [file, posix.basename(file)] : [],
      [
        ...(entry ? [wordingOf(entry.text), /\[([^\]]+)\]\(/.exec(entry.text)?.[1] ?? ''] : []),
        ...(entry?.context ?? []),
      ].flatMap((text) => [text.replace(/^#+ /, ''), withoutMarkup(text)]),
    );
  const ids = new Set(events.filter(isMatch).map(memoryIdOf));
  return events.filter((event) => ids.has(memoryIdOf(event)));
}

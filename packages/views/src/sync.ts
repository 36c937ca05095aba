import { excerpt } from '@memfleet/base/files';
import type { MemoryLog, RestorePlan, SyncedMemory, SyncPlan } from '@memfleet/sync';
import { cutTable, table } from './table.ts';
import { bold, dim, green, type Line, red, sections, yellow } from './text.ts';

const LABELS = { came: green('added'), changed: yellow('changed'), went: red('deleted') };

const named = ({ title, file }: Pick<SyncedMemory, 'title' | 'file'>): Line => [
  excerpt(title, 70),
  dim(file && file !== title ? `  ${file}` : ''),
];
const minuteOf = (time: string) => `${time.slice(0, 10)} ${time.slice(11, 16)}`;

export function syncView({ incoming, outgoing, remote, failure }: SyncPlan, all: boolean): Line[] {
  // Deletions come first, since they are what a user most needs to check.
  const rowsOf = (memories: SyncedMemory[]) =>
    memories
      .toSorted((a, b) => Number(b.change === 'went') - Number(a.change === 'went'))
      .map((memory) => [LABELS[memory.change], memory.store, named(memory)]);
  return sections([
    cutTable('From the remote', rowsOf(incoming), all),
    cutTable(remote && !failure ? 'To the remote' : 'Into the history', rowsOf(outgoing), all),
  ]);
}

export function logView({ hasHistory, events }: MemoryLog): Line[] {
  if (!hasHistory)
    return [
      'There is no history yet. `memfleet sync` records one, also without a remote.',
      "Until then, `memfleet memory restore '*'` brings back what the transcripts of past sessions hold.",
    ];
  if (events.length === 0) return ['The history has no such memory.'];
  const rows = events.map((event) => [
    minuteOf(event.time),
    event.machine,
    event.store,
    LABELS[event.change],
    named(event),
  ]);
  return table([['Synced, UTC', 'On', 'Store', '', 'Memory'].map(bold), ...rows]);
}

export const restoredView = ({ restored }: RestorePlan, all: boolean): Line[] =>
  cutTable(
    'Memories',
    restored.map((memory) => [
      memory.store,
      named(memory),
      dim(`from ${memory.from === 'history' ? 'the history' : `a ${memory.from}`}, ${minuteOf(memory.time)}`),
    ]),
    all,
  );

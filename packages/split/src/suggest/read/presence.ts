import { join } from 'node:path';
import { type FileView, groupBy } from '@memfleet/base/files';
import type { Agent, Fleet } from '@memfleet/model';
import type { Memory, Store } from '@memfleet/model/store';
import { type Sessions, startTimeOf } from '@memfleet/model/transcripts';

/** More files than this in one second is a clone, a copy or a restore, and says nothing of who wrote them. */
const MAX_WRITES_A_SECOND = 3;

/** The agents that were in a session when each file was last written. */
export function whoWasPresent(
  { files }: Fleet,
  store: Store,
  sessions: Sessions<Agent>,
): Map<Memory, Agent[]> {
  const writes = writesIn(files, store);
  const present = new Map(writes.map(({ memory }): [Memory, Agent[]] => [memory, []]));
  if (!writes[0]) return present;
  const earliest = writes[0].time;

  for (const [agent, own] of groupBy(sessions.all(), ({ agent }) => agent)) {
    const latestFirst = own
      .map(({ file }) => ({ file, end: files.stat(file)?.mtimeMs ?? 0 }))
      .filter(({ end }) => end >= earliest)
      .map(({ file, end }) => ({ start: startTimeOf(files, file), end }))
      .filter(({ start, end }) => start < end)
      .sort((a, b) => b.start - a.start);
    let busyUntil = Number.NEGATIVE_INFINITY;
    for (const { memory, time } of writes) {
      for (let next = latestFirst.at(-1); next && next.start <= time; next = latestFirst.at(-1)) {
        busyUntil = Math.max(busyUntil, next.end);
        latestFirst.pop();
      }
      if (time <= busyUntil) present.get(memory)?.push(agent);
    }
  }
  return present;
}

/** Oldest first. */
function writesIn(files: FileView, store: Store): { memory: Memory; time: number }[] {
  const writes = store.memories.flatMap((memory) => {
    const stat = memory.file && files.stat(join(store.dir, memory.file));
    return stat ? [{ memory, time: stat.mtimeMs }] : [];
  });
  return [...groupBy(writes, ({ time }) => Math.floor(time / 1000)).values()]
    .filter(({ length }) => length <= MAX_WRITES_A_SECOND)
    .flat()
    .sort((a, b) => a.time - b.time);
}

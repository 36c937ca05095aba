import { join } from 'node:path';
import { decode, unique } from '@memfleet/base/files';
import { ancestorsOf, bodyStart, type Passage } from '@memfleet/base/markdown';
import type { Agent, Fleet } from '@memfleet/model';
import type { Store } from '@memfleet/model/store';
import { type Memory, noteOf } from '@memfleet/model/store';
import type { Sessions } from '@memfleet/model/transcripts';
import type { RankingItem, RankingProblem } from '../problem.ts';
import { ownInstructions } from './instructions.ts';
import { linksOf, type Noted } from './links.ts';
import { whoWasPresent } from './presence.ts';

export interface Owned {
  memory: Memory;
  owners: Agent[];
}

/**
 * The start of a text is enough to show its owner, and a cap keeps one huge log from costing as much as a whole store.
 */
const MAX_CHARS = 10_000;
const MAX_INSTRUCTION_CHARS = 100_000;

/** One item for each decision, and one candidate for each agent, in their orders. */
export function problemOf(
  fleet: Fleet,
  store: Store,
  decisions: readonly Owned[],
  sessions: Sessions<Agent>,
): RankingProblem {
  const notes = decisions.map((decision) => ({
    ...decision,
    note: noteOf(store, decision.memory),
  }));
  const present = whoWasPresent(fleet, store, sessions);
  const instructions = ownInstructions(fleet);
  const positionsOf = (agents: Agent[]) => unique(agents).map((agent) => fleet.agents.indexOf(agent));

  const items = notes.map((noted): RankingItem => {
    const { memory, note, owners } = noted;
    const summary = [
      memory.file,
      ...memory.entries.map(({ text }) => text).sort(),
      note?.name,
      note?.description,
    ];
    return {
      name: memory.id,
      owners: positionsOf(owners),
      summary: summary.join('\n').slice(0, MAX_CHARS),
      body: bodyOf(fleet, store, noted).slice(0, MAX_CHARS),
      links: linksOf(store, noted.memory),
      headings: unique(memory.entries.flatMap(({ passage }) => headingsOver(passage))),
      present: positionsOf(present.get(memory) ?? []),
    };
  });
  const candidates = fleet.agents.map(({ name }, at) => ({
    name,
    instructions: instructions[at]?.slice(0, MAX_INSTRUCTION_CHARS) ?? '',
  }));
  return { candidates, items };
}

/** Frontmatter is left out: session ids, dates and its very shape are the client's doing. */
function bodyOf({ files }: Fleet, store: Store, { memory, note }: Noted): string {
  if (note) return note.text.slice(bodyStart(note.text));
  if (!memory.file) return '';
  for (const head of files.chunks(join(store.dir, memory.file), MAX_CHARS)) {
    return head.includes(0) ? '' : decode(head);
  }
  return '';
}

const headingsOver = (passage: Passage) =>
  ancestorsOf(passage)
    .filter(({ kind }) => kind !== 'table-head')
    .map(({ text }) => text);

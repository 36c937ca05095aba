import { type Agent, type Fleet, narrowedTo } from '@memfleet/model';
import { documentsAt } from '../search/documents.ts';
import { choose, termsOfPrompt } from './choose.ts';
import { loadTestFor } from './folders.ts';
import { type Recall, recallOf } from './notes.ts';
import { readableBy } from './readable.ts';

export interface RecallOptions {
  /** By default the root agent. */
  agent?: string;
}

/** What the hook would add to this prompt in a new session. */
export function recallMemories(fleet: Fleet, prompt: string, { agent }: RecallOptions = {}): Recall {
  const folders = readableBy(fleet, narrowedTo(fleet, agent ? [agent] : []).selected[0] as Agent);
  const documents = folders.flatMap(({ dir }) => documentsAt(fleet.files, dir));
  const terms = termsOfPrompt(prompt);
  return recallOf(fleet.files, choose(documents, terms, loadTestFor(fleet.files, folders)), terms);
}

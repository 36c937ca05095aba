// The stores on which search and recall are measured, with their model-labelled questions.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { unique } from '@memfleet/base/files';
import { HAS_SAMPLES, sampleFleet } from '../../test/support/samples.ts';
import FACTS from './facts.json' with { type: 'json' };
import ASKED from './questions.json' with { type: 'json' };

export interface Labelled {
  /** By file name. A memory with no text is a line with no file. */
  memories: Map<string, { line: string; text?: string }>;
  questions: { ask: string; answers: string[] }[];
  /** Prompts that no memory helps with. */
  unrelated: string[];
}

export const STEERING: string[] = ASKED.steering;
/** The ranking was fitted on the even items, so only the odd ones count. */
const heldOut = <Item>(items: Item[]) => items.filter((_, at) => at % 2 === 1);
const UNRELATED = [...heldOut(ASKED.unrelated), ...heldOut(FACTS.unrelated)];

/** The notes of all of a project's subagents, as one store. */
function sampleStore(project: string): Labelled {
  const sandbox = sampleFleet(project);
  const base = sandbox.path('.claude/agent-memory');
  const nameOf = (path: string) => `${project}-${path.replace('/', '-')}`;
  const memories: Labelled['memories'] = new Map();
  for (const agent of readdirSync(base)) {
    const lines = readFileSync(`${base}/${agent}/MEMORY.md`, 'utf8').split('\n');
    for (const file of readdirSync(`${base}/${agent}`).filter((name) => name !== 'MEMORY.md')) {
      const name = nameOf(`${agent}/${file}`);
      const line = lines.find((one) => one.includes(`](${file})`))?.replace(`](${file})`, `](${name})`) ?? '';
      memories.set(name, { line, text: readFileSync(`${base}/${agent}/${file}`, 'utf8') });
    }
  }
  rmSync(sandbox.dir, { recursive: true });
  const questions = heldOut(ASKED.questions)
    .filter((one) => one.project === project)
    .map(({ ask, answers }) => ({ ask, answers: answers.map(nameOf) }));
  return { memories, questions, unrelated: UNRELATED };
}

export function labelledStores(): Record<string, Labelled[]> {
  const facts: Labelled = {
    memories: new Map(FACTS.facts.map((fact) => [fact, { line: `- ${fact}` }])),
    questions: heldOut(FACTS.questions).map(({ ask, answers }) => ({
      ask,
      answers: answers.map((at) => FACTS.facts[at] ?? ''),
    })),
    unrelated: UNRELATED,
  };
  if (!HAS_SAMPLES) return { facts: [facts] };
  const each = unique(ASKED.questions.map(({ project }) => project)).map(sampleStore);
  const pooled = {
    memories: new Map(each.flatMap(({ memories }) => [...memories])),
    questions: each.flatMap(({ questions }) => questions),
    unrelated: UNRELATED,
  };
  return { 'each project': each, 'three projects in one store': [pooled], facts: [facts] };
}

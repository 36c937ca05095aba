// Measures search and recall beside BM25 and TF-IDF. See docs/benchmarks.md.
import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import { recallMemories, searchMemories } from '@memfleet/memory';
import { fleetIn } from '@memfleet/model/testing';
import { createSandbox } from '@memfleet/sandbox';
import { HAS_SAMPLES } from '../test/support/samples.ts';
import { baselinesFor, type Ranking } from './evaluate/baselines.ts';
import { type Labelled, labelledStores, STEERING } from './evaluate/stores.ts';

/** For each measure, whether each prompt passed. */
function measure({ memories, questions, unrelated }: Labelled): [string, boolean[]][] {
  // With these lines first, no memory loads.
  const index = '- .\n'.repeat(200) + [...memories.values()].map(({ line }) => `${line}\n`).join('');
  const notes = [...memories].flatMap(([name, { text }]) => (text ? [[`$MEMORY/${name}`, text]] : []));
  const sandbox = createSandbox({
    'CLAUDE.md': '',
    '$MEMORY/MEMORY.md': index,
    ...Object.fromEntries(notes),
  });
  const fleet = fleetIn(sandbox);
  const idOf = (path: string, text: string) => (notes.length > 0 ? basename(path) : text);
  const recall: Ranking = (prompt) =>
    recallMemories(fleet, prompt).memories.map(({ path, text }) => idOf(path, text));
  const rankings: Record<string, Ranking> = {
    ...baselinesFor(new Map([...memories].map(([id, { line, text = '' }]) => [id, `${line}\n${text}`]))),
    search: (query) =>
      searchMemories(fleet, query, { limit: 5 }).hits.map(({ path, title }) => idOf(path, title)),
    recall,
  };
  const results = Object.entries(rankings).flatMap(([name, ranking]): [string, boolean[]][] => {
    const places = questions.map(({ ask, answers }) =>
      ranking(ask)
        .slice(0, 5)
        .findIndex((id) => answers.includes(id)),
    );
    return [
      [`${name}, first`, places.map((place) => place === 0)],
      [`${name}, among five`, places.map((place) => place >= 0)],
    ];
  });
  const isQuiet = (prompt: string) => recall(prompt).length === 0;
  results.push(
    ['nothing for another subject', unrelated.map(isQuiet)],
    ['nothing for steering', STEERING.map(isQuiet)],
  );
  rmSync(sandbox.dir, { recursive: true });
  return results;
}

if (!HAS_SAMPLES) console.log('The samples are absent, so only the invented facts are measured.');
for (const [name, stores] of Object.entries(labelledStores())) {
  const all = stores.map(measure);
  console.log(`\n${name}: ${stores.map(({ memories }) => memories.size).join(', ')} memories`);
  for (const [at, [what]] of (all[0] ?? []).entries()) {
    const passes = all.flatMap((results) => results[at]?.[1] ?? []);
    const count = passes.filter(Boolean).length;
    console.log(`  ${what}: ${count} of ${passes.length}, ${Math.round((100 * count) / passes.length)}%`);
  }
}

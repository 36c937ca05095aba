import { queryOf, searchAcross, searchedIn } from '@memfleet/memory/search';
import { projectHitsView } from '@memfleet/views/projects';
import type { CommonFlags } from '../flags.ts';
import { AllProjects, storeChoiceOf } from './projects.ts';

export async function searchAll(
  query: string,
  dir: string | undefined,
  flags: CommonFlags & { limit?: number },
): Promise<void> {
  const all = new AllProjects(dir);
  const result = await searchProjects(all, query, flags.limit);
  all.conclude(flags, { command: 'memory search', query, ...result }, [projectHitsView(result, all.show)]);
}

async function searchProjects(all: AllProjects, query: string, limit: number | undefined) {
  const terms = queryOf(query);
  const found = await all.each(all.withMemory(), (one) => ({
    searched: searchedIn(one.fleet, storeChoiceOf(one)),
  }));
  const projects = new Map(found.flatMap((one) => one.searched.map(({ fleet }) => [fleet, one])));
  const { total, hits } = searchAcross(
    terms,
    found.flatMap(({ searched }) => searched),
    { limit },
  );
  return {
    total,
    hits: hits.flatMap(({ fleet, hit }) => {
      const project = projects.get(fleet);
      return project ? { root: project.root, project: project.name, ...hit } : [];
    }),
  };
}

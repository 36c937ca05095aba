import { join } from 'node:path';
import { groupBy, listOf, plural, uniqueBy } from '@memfleet/base/files';
import { type Agent, type Fleet, storeOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { readLedger, SHARED_COPY } from '@memfleet/model/store';
import {
  agentsWithout,
  archivesOf,
  decomposedStoreOf,
  type FormerStore,
  findFormerStores,
  findLeftBehind,
  findUnusedStores,
  runsHooks,
  type SharedStore,
  sharedStoreOf,
  sharedStoresIn,
} from '@memfleet/split';
import { quote } from 'shell-quote';
import { forEachAgent, type Problem, type Rule } from '../rule.ts';
import { inRepoProblems } from './memory-stranded/in-repo.ts';
import { misplacedIndexes } from './memory-stranded/misplaced.ts';

const INDEX = '- Use tabs.\n';

export const memoryStranded: Rule = {
  id: 'memory-stranded',
  summary: 'Memories sit where their agent no longer looks.',
  explanation:
    "A store is named after the repo's path, so a moved or renamed repo starts with an empty one. Settings travel with git and memory does not, so an agent that a teammate split starts empty too. A `MEMORY.md` in the repo, in its `.claude/` or in `~/.claude/` never loads by itself, nor does one in their `memory/` folders. An error where the memories are surely the agent's, and a warning or info otherwise.",
  check: (contexts, fleet) => [
    ...inRepoProblems(contexts, fleet),
    ...forEachAgent(misplacedIndexes)(contexts),
    ...fleet.selected.flatMap((agent) =>
      decomposedStoreOf(fleet, agent).flatMap((dir) => misspeltProblem(fleet, agent, dir)),
    ),
    ...fleet.selected.flatMap((agent) => archivedProblems(fleet, agent)),
    ...findUnusedStores(fleet).map(
      ({ agent, store }): Problem => ({
        agents: [agent],
        severity: 'warning',
        file: join(store, INDEX_NAME),
        message: `This store was made for ${agent.name}, whose settings no longer name it.`,
        fix: 'Run `memfleet split`.',
      }),
    ),
    ...uniqueBy([...sharedStoresIn(fleet), ...leftOverShared(fleet)], ({ dir }) => dir).flatMap((store) =>
      unsharedProblem(fleet, store),
    ),
    ...findFormerStores(fleet).flatMap((store) => formerStoreProblem(fleet, store)),
    ...[...groupBy(findLeftBehind(fleet), ({ store }) => store)].map(([store, left]): Problem => {
      const own = left.flatMap((one) => one.own);
      const what =
        own.length > 0
          ? `${plural(own.length, 'memory', 'memories')} of theirs (${listOf(own, 3)})`
          : `${plural(Math.max(...left.map(({ unowned }) => unowned)), 'memory', 'memories')} with no known owner`;
      return {
        agents: left.map(({ agent }) => agent),
        severity: own.length > 0 ? 'error' : 'warning',
        file: join(store, INDEX_NAME),
        subject: 'shared',
        message: `Agents that now have a store of their own get nothing from this one, which still holds ${what}.`,
        fix: 'Run `memfleet split` on this machine.',
        size: own.length,
      };
    }),
  ],
  examples: () => ({
    bad: { '~/.claude/projects/-former-path-repo/memory/MEMORY.md': INDEX },
    good: { '$MEMORY/MEMORY.md': INDEX },
  }),
};

/**
 * The shared store, if it still has memories. An undo removes its hooks, and leaves what agents have saved there since.
 * An eject leaves the store too, but has given the agents copies.
 */
function leftOverShared(fleet: Fleet): SharedStore[] {
  const { files, environment } = fleet;
  // Finding the store's path runs git, and most users have no folder of stores at all.
  if (!files.stat(join(environment.configDir, 'memfleet'))) return [];
  const store = sharedStoreOf(fleet, 'shared');
  const index = files.stat(join(store.dir, INDEX_NAME));
  if (!index?.size) return [];
  const { ownerships } = readLedger(files, environment.stateDir);
  const wasCopied = fleet.agents.some((agent) =>
    ownerships
      .get(storeOf(fleet, agent))
      ?.some(({ evidence, at }) => evidence === SHARED_COPY && at > index.mtimeMs),
  );
  return wasCopied ? [] : [store];
}

const archivedProblems = (fleet: Fleet, agent: Agent): Problem[] =>
  archivesOf(fleet, agent, storeOf(fleet, agent)).map((dir) => ({
    agents: [agent],
    severity: 'warning',
    file: join(dir, INDEX_NAME),
    message: `${agent.name} was retired and is back, but its memories are still in this archive.`,
    fix: 'Run `memfleet split`.',
  }));

function unsharedProblem(fleet: Fleet, store: SharedStore): Problem[] {
  const agents = agentsWithout(fleet, store, fleet.selected).filter((agent) => runsHooks(fleet, agent));
  if (agents.length === 0) return [];
  return [
    {
      agents,
      severity: 'warning',
      file: join(store.dir, INDEX_NAME),
      subject: 'unshared',
      message: `This ${store.name} store is for every agent, and no hook gives it to ${listOf(agents.map(({ name }) => name))}.`,
      fix: `Run \`memfleet memory share${store.kind === 'team' ? ' --team' : ''}\`.`,
    },
  ];
}

function misspeltProblem({ files }: Fleet, agent: Agent, dir: string): Problem[] {
  const file = join(dir, INDEX_NAME);
  const message =
    "This store's path has a decomposed accent. The client looks for the composed one, which is another directory here.";
  return files.stat(file)?.size
    ? [{ agents: [agent], severity: 'error', file, message, fix: 'Run `memfleet split`.' }]
    : [];
}

function formerStoreProblem(
  fleet: Fleet,
  { dir, agent, wasSplit, hasSameName, ranThere, sessions }: FormerStore,
): Problem[] {
  const agents = fleet.selected.filter((one) => (wasSplit ? one.isRoot : !agent || one === agent));
  const hints = [
    hasSameName && "this repo's name",
    ranThere.length > 0 && 'the same agents',
    sessions?.sign,
  ].filter((hint) => typeof hint === 'string');
  const origin = agent
    ? `It dates from before ${agent.name}'s directory was part of this git repo`
    : wasSplit
      ? 'It is what the root was left with when this fleet was split, at a path that is not here'
      : `It belongs to ${sessions?.dir ?? 'a directory'}, which is not here, and which had ${listOf(hints)}`;
  if (agents.length === 0) return [];
  return [
    {
      agents,
      severity:
        agent || wasSplit || (hasSameName && ranThere.length > 0)
          ? 'error'
          : hasSameName || sessions?.isStrong
            ? 'warning'
            : 'info',
      file: join(dir, INDEX_NAME),
      message: `No agent gets this store. ${origin}.`,
      fix: `Run \`memfleet split --from ${quote([dir])}\` to copy its memories here.`,
    },
  ];
}

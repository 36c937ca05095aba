import { join } from 'node:path';
import {
  encodingProblem,
  firstFreeName,
  groupBy,
  isInside,
  memoize,
  memoizeWeakly,
  portablePath,
  readText,
  selfAndAncestors,
  unique,
} from '@memfleet/base/files';
import { gitRootOf, ignoredAmong, leftOutOfClones } from '@memfleet/base/git';
import { baseOf } from '@memfleet/instructions';
import {
  type Agent,
  contextOf,
  DEFAULT_SUBAGENT,
  type Definition,
  type Fleet,
  markdownIn,
  readFrontmatterFile,
  readsSource,
  subagentThread,
} from '@memfleet/model';
import { BRIEF_END, BRIEF_LIST, findBrief } from '@memfleet/model/hook-script';
import { GENERAL_PURPOSE } from './general-purpose.ts';
import { listedDefinitions } from './list.ts';
import { type Sources, sourcesIn } from './sources.ts';

/** A type of subagent, by the file that defines it or would. */
export interface Subagent {
  name: string;
  path: string;
  /** Undefined for a `general-purpose` that is still the built-in one. */
  definition: Definition | undefined;
  text: string;
  /** The agents that can start it. */
  agents: Agent[];
  sources: Sources;
  /** It has a brief, or `briefs.txt` shows that it had a brief that somebody deleted. */
  isBriefed: boolean;
  /** Why it cannot have a brief. */
  obstacle: string | undefined;
}

/** A launch dir whose own instructions are more than this fraction of the total gets its own `general-purpose`. */
const MOST_FRACTION_FOR_HOOK = 0.1;

export const subagentsOf = memoizeWeakly((fleet: Fleet): Subagent[] => {
  const agents = fleet.agents.filter((agent) => !agent.bare && isInside(fleet.root, agent.dir));
  askWhatIsIgnored(fleet, agents);
  const uses = agents.flatMap((agent) => {
    const { definitions } = contextOf(fleet, agent);
    const definesGeneralPurpose = definitions.some(({ name }) => name === DEFAULT_SUBAGENT);
    return [
      ...(definesGeneralPurpose
        ? []
        : [{ agent, definition: undefined, path: newGeneralPurposeFile(fleet, agent) }]),
      ...definitions.map((definition) => ({ agent, definition, path: definition.path })),
    ];
  });
  const byFile = groupBy(uses, ({ path }) => fleet.files.realPath(path));
  const list = join(fleet.root, BRIEF_LIST);
  const ignored = leftOutOfClones(fleet, [...byFile.keys(), list]);
  const listed = listedDefinitions(fleet);

  // Sorted by path, so that the order is the same before and after `general-purpose` gets its file.
  return [...byFile]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([path, own]) => {
      const { definition } = own[0] as (typeof uses)[number];
      const bases = own.map((use) => baseOf(fleet, use.path));
      const base = selfAndAncestors(bases[0] as string).find((dir) =>
        bases.every((one) => isInside(dir, one)),
      );
      const text = definition ? (readText(fleet.files, path) ?? '') : GENERAL_PURPOSE;
      const isInRepo = isInside(fleet.root, path) && base !== undefined && isInside(fleet.root, base);
      const subagent = {
        name: definition?.name ?? DEFAULT_SUBAGENT,
        path,
        definition,
        text,
        agents: own.map(({ agent }) => agent),
        sources: sourcesIn(fleet)(isInRepo ? base : fleet.root),
        isBriefed:
          isInRepo &&
          !definition?.plugin &&
          (findBrief(text) !== undefined ||
            (listed.includes(portablePath(fleet.root, path)) && Boolean(definition?.omitClaudeMd))),
      };
      const isInAgentsFolder =
        isInRepo && !definition?.plugin && own.every((use) => /[/\\]\.claude[/\\]agents[/\\]/.test(use.path));
      const obstacle = !isInAgentsFolder
        ? "it is defined outside the repo's .claude/agents"
        : ignored.has(path) && !ignored.has(list)
          ? 'git ignores its definition'
          : (flawInDefinition(fleet, subagent) ?? flawInAgents(fleet, subagent));
      return { ...subagent, obstacle };
    });
});

/** Fills git's cache for the instructions and the definitions in one call, which saves a second run of git. */
function askWhatIsIgnored(fleet: Fleet, agents: Agent[]): void {
  const contexts = agents.map((agent) => contextOf(fleet, agent));
  const files = contexts.flatMap(({ instructions, definitions }) => [...instructions, ...definitions]);
  const paths = files.map(({ path }) => fleet.files.realPath(path));
  ignoredAmong(fleet, unique([...paths, generalPurposeFileIn(fleet.root), join(fleet.root, BRIEF_LIST)]));
}

export const generalPurposeFileIn = (dir: string): string =>
  join(dir, '.claude', 'agents', `${DEFAULT_SUBAGENT}.md`);

/** In the highest directory that has nearly all of this agent's instructions, so that agents share the file. */
function newGeneralPurposeFile(fleet: Fleet, agent: Agent): string {
  const charsIn = (dir: string) => sourcesIn(fleet)(dir).chars;
  const dirs = selfAndAncestors(agent.dir).filter((dir) => isInside(fleet.root, dir));
  const dir =
    dirs.findLast((one) => charsIn(one) >= charsIn(agent.dir) * (1 - MOST_FRACTION_FOR_HOOK)) ?? agent.dir;
  return firstFreeName(generalPurposeFileIn(dir), (path) => !fleet.files.stat(path));
}

type Candidate = Omit<Subagent, 'obstacle'>;

const namesIn = memoizeWeakly((fleet: Fleet) =>
  memoize((dir: string) =>
    markdownIn(fleet.files)(dir).map((path) => readFrontmatterFile(fleet.files, path)?.fields.name),
  ),
);
const hasNamesake = (fleet: Fleet, { name, path }: Definition) =>
  namesIn(fleet)(join(baseOf(fleet, path), '.claude', 'agents')).filter((other) => other === name).length > 1;

function flawInDefinition(fleet: Fleet, { path, definition, text, sources }: Candidate): string | undefined {
  if (!fleet.client.omitClaudeMd) return `Claude Code ${fleet.client.version} ignores omitClaudeMd`;
  if (sources.files.length === 0)
    return 'none of the instructions that it inherits are committed above its definition';
  if (!definition) return undefined;
  if (encodingProblem(fleet.files.read(path) as Uint8Array)) return 'its definition is not UTF-8';
  if (definition.fields.omitClaudeMd !== undefined && !definition.omitClaudeMd)
    return 'its definition turns omitClaudeMd off';
  if (hasNamesake(fleet, definition))
    return 'another definition beside it has the same name, and the briefs hook cannot tell them apart';
  if (!definition.omitClaudeMd && /^\uFEFF?---.*\n(?:\s*\n|#.*\n)*(?:[ \t]+\S|\{)/.test(text))
    return 'its frontmatter is indented or in braces';
  return text.includes(`\n${BRIEF_END}`) && !findBrief(text)
    ? 'the first line of its brief is gone'
    : undefined;
}

/** One person's settings must not take a brief from the team. */
const withoutPersonalSettings = memoizeWeakly((fleet: Fleet) =>
  memoizeWeakly((agent: Agent) =>
    contextOf(fleet, { ...agent, launch: { ...agent.launch, settingSources: ['project'] } }),
  ),
);

/** Every agent that can start the subagent gets the same brief, so it must be right for each. */
function flawInAgents(
  fleet: Fleet,
  { name, agents, definition, sources, isBriefed }: Candidate,
): string | undefined {
  for (const agent of agents) {
    const [context, committed] = [contextOf(fleet, agent), withoutPersonalSettings(fleet)(agent)];
    if (definition && (isBriefed ? committed : context).role?.path === definition.path)
      return `the main thread of ${agent.name} runs as it, and would get its instructions twice`;
    if (!subagentThread(context, name).hasTool('Read'))
      return 'it has no Read tool, and so could not fetch what a brief lacks';
    if (gitRootOf(fleet.files, agent.dir) !== gitRootOf(fleet.files, fleet.root))
      return `${agent.name} is in a repo of its own`;
    if (!(['user', 'project', 'local'] as const).every((source) => readsSource(agent, source)))
      return `${agent.name} starts with only some setting sources, which a hook cannot tell`;
    const excluded = committed.instructions.filter(({ skipped }) => skipped === 'excluded');
    const isExcluded = ({ realPath }: { realPath: string }) =>
      excluded.some((file) => file.realPath === realPath);
    if (committed.instructionsOffBecause || sources.files.some(isExcluded))
      return `${agent.name} is set not to load some of those instructions`;
  }
  return undefined;
}

/** Whether a brief would hold enough of what the subagent inherits to be worth its lines. */
export const wouldPay = (fleet: Fleet, { agents, sources }: Subagent, budget: number): boolean =>
  agents.some((agent) => sources.chars > Math.min(budget, contextOf(fleet, agent).inheritedChars / 2));

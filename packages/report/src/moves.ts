import { formatNumber, groupBy, listOf, plural, shellWord, sumOf, unique } from '@memfleet/base/files';
import {
  type AgentContext,
  autoMemoryBlocks,
  type Block,
  CHANNELS,
  type Channel,
  contextOf,
  DEFAULT_SUBAGENT,
  definitionBlocks,
  type Fleet,
  getsClaudeMd,
  hookBlocks,
  linesCut,
  listingsOverBudget,
  showPath,
  subagentThread,
} from '@memfleet/model';
import { findInlinePersonas, surveyImports } from '@memfleet/pointers';
import { firstBriefsOf, hasBriefs } from '@memfleet/slim';

/** A suggested command that would save context, or stop text from being lost. */
export interface Move {
  command: string;
  agents: string[];
  /** The chars that it saves, or rescues, summed over those agents. */
  chars: number;
  /** It ends a loss or a leak, and so comes before any saving. */
  fixesLoss: boolean;
  why: string;
  /** The kind of text that it saves on each spawn or, for `turn`, on each turn. */
  spares?: TextKind;
  /** `chars` for each agent, in the order of `agents`. */
  charsByAgent?: number[];
}

export type TextKind = 'instructions' | 'index' | 'listing' | 'turn';

/** Less than this is not worth anyone's time. */
const WORTHWHILE_CHARS = 1_000;
const LARGE_CHARS = 5_000;
const MOST_MOVES = 4;

type Gain = (context: AgentContext) => number;

export const isOfKind = (kind: TextKind, channel: Channel): boolean =>
  kind === 'turn'
    ? CHANNELS[channel].paid === 'turn'
    : CHANNELS[channel].holds === kind && CHANNELS[channel].inherited;

const typesOf = ({ definitions, role, agent }: AgentContext): string[] =>
  agent.bare
    ? []
    : unique([DEFAULT_SUBAGENT, ...definitions.flatMap((one) => (one === role ? [] : one.name))]);

/** The subagent types that get this kind of text, and so would gain. Only general-purpose and custom types count. */
export const gainersOf = (context: AgentContext, kind: TextKind): string[] =>
  typesOf(context).filter((type) => {
    const thread = subagentThread(context, type);
    return kind === 'listing'
      ? listingsOverBudget(context).some(({ tool }) => thread.hasTool(tool))
      : getsClaudeMd(thread);
  });

export function suggestMoves(fleet: Fleet, contexts: AgentContext[], limit = MOST_MOVES): Move[] {
  const move = (
    command: string,
    gain: Gain,
    why: (most: string, whose: string) => string,
    effect: TextKind | 'fixes-loss' = 'instructions',
    gainers = (context: AgentContext) => gainersOf(context, effect as TextKind),
  ): Move[] => {
    const fixesLoss = effect === 'fixes-loss';
    const isOfSpawns = !fixesLoss && effect !== 'turn';
    const gains = contexts
      .map((context) => ({ context, name: context.agent.name, chars: gain(context) }))
      .filter(({ chars }) => chars >= (fixesLoss ? 1 : WORTHWHILE_CHARS))
      .map((one) => ({ ...one, types: isOfSpawns ? gainers(one.context) : undefined }))
      .filter(({ types }) => types?.length !== 0);
    const onlyTypes = gains.some(({ context, types }) => types && types.length < typesOf(context).length)
      ? unique(gains.flatMap(({ types = [] }) => types))
      : undefined;
    const agents = gains.map(({ name }) => name);
    const names = listOf(agents, 3);
    const spawns = onlyTypes ? `each spawn of ${listOf(onlyTypes, 3)} in ${names}` : `each spawn of ${names}`;
    const most = `${gains.length > 1 ? 'up to ' : ''}${formatNumber(Math.max(...gains.map(({ chars }) => chars)))} chars`;
    return gains.length > 0
      ? [
          {
            command: `memfleet ${command}`,
            agents,
            chars: sumOf(gains, ({ chars }) => chars),
            fixesLoss,
            why: why(most, isOfSpawns ? spawns : names),
            spares: fixesLoss ? undefined : effect,
            charsByAgent: gains.map(({ chars }) => chars),
          },
        ]
      : [];
  };

  const imports = surveyImports(fleet, {});
  const imported =
    (paths: Set<string>): Gain =>
    ({ loadedInstructions }) =>
      sumOf(loadedInstructions, ({ realPath, document }) =>
        paths.has(realPath) ? (document?.visible.length ?? 0) : 0,
      );
  const personas = new Set(imports.filter(({ keptBecause }) => !keptBecause).map(({ path }) => path));
  const [largest] = surveyImports(fleet, { all: true })
    .filter(({ path, keptBecause, chars }) => !keptBecause && !personas.has(path) && chars >= LARGE_CHARS)
    .sort((a, b) => b.chars - a.chars);

  const inline = findInlinePersonas(fleet).filter(({ keptBecause }) => !keptBecause);
  // Personas move first, and change what is left to slim.
  const briefs = personas.size > 0 ? [] : firstBriefsOf(fleet);
  const briefsOf = ({ agent }: AgentContext) => briefs.filter(({ agents }) => agents.includes(agent.name));
  const splits = splitMoves(fleet, contexts);
  // A split comes first, and changes what is left in the main index.
  const mainIndexOf = (context: AgentContext) => (splits.length > 0 ? undefined : indexOf(context));
  const cutIndexesOf = (context: AgentContext) =>
    [
      { name: context.agent.name, chars: lostChars(mainIndexOf(context)) },
      ...subagentLossesOf(context),
    ].filter(({ chars }) => chars > 0);
  const cutNames = unique(contexts.flatMap(cutIndexesOf).map(({ name }) => name));
  const moves = [
    ...splits,
    ...move(
      'distill',
      hookChars(lostChars),
      (most, names) => `repairs hooks of ${names} that lose ${most}, or says how`,
      'fixes-loss',
    ),
    ...move(
      'distill',
      hookChars(({ hook, loaded = '' }) =>
        hook?.event === 'UserPromptSubmit' && hook.run ? loaded.length : 0,
      ),
      (most, names) => `takes ${most} of unchanging text out of each turn of ${names}, or says how`,
      'turn',
    ),
    ...move(
      'migrate --inline',
      ({ agent }) => sumOf(inline, ({ agents, chars }) => (agents.includes(agent.name) ? chars : 0)),
      (most, spawns) => `takes ${most} of persona in CLAUDE.md out of ${spawns}`,
    ),
    ...move(
      'memory tidy',
      (context) => sumOf(cutIndexesOf(context), ({ chars }) => chars),
      (most) => `brings back the end of the index of ${listOf(cutNames, 3)}, ${most}`,
      'fixes-loss',
    ),
    ...move(
      'split --main-only',
      (context) => largeChars(mainIndexOf(context)),
      (most, spawns) => `takes ${most} of memory out of ${spawns}, if subagents can do without`,
      'index',
    ),
    ...move(
      'migrate',
      imported(personas),
      (most, spawns) => `takes ${most} of persona and memory imports out of ${spawns}`,
    ),
    ...move(
      'slim',
      // Both figures are those of the brief's largest agent. Their difference is the text that all its agents share.
      (context) => Math.max(...briefsOf(context).map(({ before, paidInFull }) => before - paidInFull)),
      (most, spawns) => `stops ${spawns} paying in full for ${most} of instructions, and edits none of them`,
      'instructions',
      (context) => briefsOf(context).map(({ subagent }) => subagent),
    ),
    ...move(
      'lint',
      (context) => sumOf(listingsOverBudget(context), ({ chars, budget }) => chars - budget),
      (most, spawns) => `names the setting that takes ${most} of listings out of ${spawns}`,
      'listing',
    ),
    ...(largest && briefs.length === 0 && !hasBriefs(fleet)
      ? move(
          `migrate --only ${shellWord(showPath(fleet, largest.path))}`,
          imported(new Set([largest.path])),
          (most, spawns) => `takes ${most} out of ${spawns}, if subagents can read that file on demand`,
        )
      : []),
  ];
  return moves.sort((a, b) => Number(b.fixesLoss) - Number(a.fixesLoss) || b.chars - a.chars).slice(0, limit);
}

const indexOf = (context: AgentContext): Block | undefined => autoMemoryBlocks(context)[0];

const lostChars = (block?: Block) => (block?.loaded ? (block.text?.length ?? 0) - block.loaded.length : 0);
/** What each subagent loses of its own index. */
const subagentLossesOf = (context: AgentContext) =>
  context.definitions.map((definition) => ({
    name: definition.name,
    chars: lostChars(definitionBlocks(context, definition).find(({ channel }) => channel === 'agent-memory')),
  }));
const hookChars =
  (charsOf: (block: Block) => number): Gain =>
  (context) =>
    sumOf(hookBlocks(context), charsOf);
const largeChars = (block?: Block) =>
  block?.loaded && block.loaded.length >= LARGE_CHARS ? block.loaded.length : 0;

function splitMoves(fleet: Fleet, contexts: AgentContext[]): Move[] {
  const remembering = fleet.agents
    .map((agent) => contextOf(fleet, agent))
    .filter(({ memory, agent }) => !memory.offBecause && !agent.mayBeConfigDir);
  const stores = groupBy(remembering, ({ memory }) => fleet.files.realPath(memory.dir));
  const [sharers] = [...stores.values()].filter(
    (group) => group.length > 1 && group.some((context) => contexts.includes(context)),
  );
  if (!sharers) return [];
  const index = indexOf(sharers[0] as AgentContext)?.index;
  const lost =
    index && linesCut(index) > 0 ? `, whose last ${plural(linesCut(index), 'line')} no agent gets` : '';
  return [
    {
      command: 'memfleet split',
      agents: sharers.map(({ agent }) => agent.name),
      chars: (index?.text.length ?? 0) * (sharers.length - 1),
      fixesLoss: true,
      why: `stops ${plural(sharers.length, 'agent')} sharing one memory index${lost}`,
    },
  ];
}

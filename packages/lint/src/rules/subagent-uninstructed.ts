import { join } from 'node:path';
import { excerpt, listOf, memoize, memoizeWeakly, plural } from '@memfleet/base/files';
import {
  type AgentContext,
  CHANNELS,
  type Fleet,
  getsClaudeMd,
  showPath,
  subagentBlocksFromFiles,
  subagentThread,
} from '@memfleet/model';
import { soundsLikeRule, withoutBrief } from '@memfleet/model/hook-script';
import { sessionsByAge, subagentTranscripts, subagentTypeOf } from '@memfleet/model/transcripts';
import { type AgentProblem, forEachAgent, type Rule, SPAWNS } from '../rule.ts';
import { locationOfText, textBlocksOf } from '../shared/blocks.ts';

const SESSIONS = 10;
const MOST_SPAWNS = 200;
const PROJECT = { 'CLAUDE.md': 'Never read the files in secrets/.\n', Explore: SPAWNS };

const replacing = (type: string) =>
  `---\nname: ${type}\ndescription: ${type === 'Plan' ? 'Plans a change' : 'Searches the code'}, and edits nothing.\ndisallowedTools: Write, Edit, NotebookEdit, Agent, Skill\n---\nChange no file. Report what you find.\n`;

export const subagentUninstructed: Rule = {
  id: 'subagent-uninstructed',
  summary: 'Your instructions have hard rules, and a subagent that gets none of them is in use.',
  explanation: `The client gives no CLAUDE.md, rules or memory to \`Explore\` and \`Plan\`, or to a subagent with \`omitClaudeMd\`. A definition with a built-in subagent's name replaces it, and gets the instructions. Info, since the rules may not concern that subagent. It needs a spawn in the agent's last ${SESSIONS} sessions, and among the project's last ${MOST_SPAWNS} spawns. A brief, or a SubagentStart hook that prints a rule, ends it.`,
  check(contexts) {
    // Agents whose first hard rule is in one file get one finding, so only the first of them needs the wording.
    const worded = new Map<string, AgentProblem>();
    const types = recentTypesIn(contexts);
    return forEachAgent((context) =>
      [...(types.get(context) ?? [])].flatMap((type) => {
        const block = isUninstructed(context, type) && firstWithRule(context);
        if (!block) return [];
        const key = `${block.path}\0${type}`;
        if (!worded.has(key)) worded.set(key, problemOf(context, type));
        return worded.get(key) ?? [];
      }),
    )(contexts);
  },
  examples: () => ({ bad: PROJECT, good: { ...PROJECT, '.claude/agents/Explore.md': replacing('Explore') } }),
};

/** Only the small files beside the transcripts are read. */
function recentTypesIn(contexts: AgentContext[]): Map<AgentContext, Set<string>> {
  const sessions = contexts.flatMap((context) =>
    sessionsByAge(context.fleet.files, context.agent)
      .slice(0, SESSIONS)
      .map(({ file, time }) => ({ context, file, time })),
  );
  const types = new Map<AgentContext, Set<string>>();
  let unread = MOST_SPAWNS;
  for (const { context, file } of sessions.sort((a, b) => b.time - a.time)) {
    const { files } = context.fleet;
    const spawns = subagentTranscripts(files, file).slice(0, unread);
    for (const type of spawns.flatMap((spawn) => subagentTypeOf(files, spawn) ?? []))
      types.set(context, (types.get(context) ?? new Set<string>()).add(type));
    unread -= spawns.length;
    if (unread === 0) break;
  }
  return types;
}

/** Cached by text, since agents have most of their instructions in common. */
const hardRulesIn = memoizeWeakly((_: Fleet) =>
  memoize((text: string) =>
    text
      .split('\n')
      .filter((line) => line && !line.startsWith('#') && soundsLikeRule(line))
      .map((line) => line.replace(/^\s*(?:[-*+]|\d+[.)]) +/, '').trim()),
  ),
);

const instructionsOf = (context: AgentContext) =>
  textBlocksOf(context).filter(({ instruction }) => instruction);

const firstWithRule = (context: AgentContext) =>
  instructionsOf(context).find(({ loaded }) => hardRulesIn(context.fleet)(loaded).length > 0);

const hardRulesOf = (context: AgentContext) =>
  instructionsOf(context).flatMap((block) =>
    hardRulesIn(context.fleet)(block.loaded).map((text) => ({ block, text })),
  );

function isUninstructed(context: AgentContext, type: string): boolean {
  const thread = subagentThread(context, type);
  const { definition } = thread;
  if (getsClaudeMd(thread)) return false;
  if (definition && (definition.plugin || withoutBrief(definition.prompt) !== definition.prompt))
    return false;
  // A hook whose output is unknown may print a rule.
  return !subagentBlocksFromFiles(context, type)
    .filter(({ channel }) => CHANNELS[channel].holds !== 'listing')
    .some(({ hook, loaded }) =>
      loaded === undefined ? hook : hardRulesOf(context).some(({ text }) => loaded.includes(text)),
    );
}

function problemOf(context: AgentContext, type: string): AgentProblem {
  const { fleet, agent } = context;
  const { definition } = subagentThread(context, type);
  const rules = hardRulesOf(context);
  const first = rules[0] as (typeof rules)[number];
  const quoted = listOf(
    rules.map(({ text }) => `"${excerpt(text, 50)}"`),
    2,
  );
  return {
    ...locationOfText(fleet, first.block, first.text),
    severity: 'info',
    subject: type,
    message: `${type} was spawned lately, and ${definition ? 'its "omitClaudeMd" keeps all instructions from it' : 'the client gives it no instructions'}. So it lacks ${plural(rules.length, 'hard rule')}: ${quoted}.`,
    fix: definition
      ? `Copy the rules that it needs into ${showPath(fleet, definition.path)}, or remove "omitClaudeMd" there.`
      : `If it needs them, replace it with a subagent of your own, which gets all instructions. Put this in ${showPath(fleet, join(agent.dir, '.claude', 'agents', `${type}.md`))}: ${JSON.stringify(replacing(type))}`,
  };
}

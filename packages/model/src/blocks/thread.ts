import {
  BUILT_IN_SUBAGENT_LACKS,
  isFamilyOf,
  type Model,
  modelNamed,
  switchValue,
} from '../claude-code/index.ts';
import type { AgentContext } from '../context/context.ts';
import type { Definition } from '../context/definitions.ts';
import { textOf } from '../context/fields.ts';
import { allows, isDenied } from '../context/tools.ts';

/** An agent's main thread, or one of its subagents. */
export interface Thread {
  /** Undefined for the main thread. */
  subagentType: string | undefined;
  /** The definition that it runs as. */
  definition: Definition | undefined;
  model: Model;
  /** Its system prompt replaces the client's own. */
  replacesPrompt: boolean;
  /** The replacement comes from a launch script, not from a definition. */
  hasScriptPrompt?: boolean;
  hasTool(name: string): boolean;
}

export const DEFAULT_SUBAGENT = 'general-purpose';
export const INHERIT_NOTHING = ['Explore', 'Plan'];
/** A subagent that starts as a copy of the conversation. */
export const FORK = 'fork';

export function mainThread(context: AgentContext): Thread {
  const { agent, settings, role } = context;
  const hasScriptPrompt =
    agent.launch?.systemPrompt !== undefined || agent.launch?.systemPromptFile !== undefined;
  const model =
    agent.launch?.model ||
    ownModelOf(role) ||
    settings.variable('ANTHROPIC_MODEL') ||
    settings.value('model')?.value;
  return {
    subagentType: undefined,
    definition: role,
    model: modelIn(context, model || 'default'),
    replacesPrompt: hasScriptPrompt || Boolean(role?.prompt || role?.memoryDir),
    hasScriptPrompt,
    hasTool: (name) => !agent.bare && !isDenied(settings, name) && (!role || allows(role.tools, name)),
  };
}

export function subagentThread(context: AgentContext, type: string): Thread {
  const { settings, definitions } = context;
  const definition = definitions.find(({ name }) => name === type);
  const parent = mainThread(context).model;
  const model =
    textOf(definition?.fields.model) || settings.variable('CLAUDE_CODE_SUBAGENT_MODEL') || 'inherit';
  const lacks = Object.hasOwn(BUILT_IN_SUBAGENT_LACKS, type) ? BUILT_IN_SUBAGENT_LACKS[type] : undefined;
  return {
    subagentType: type,
    definition,
    model: model === 'inherit' || isFamilyOf(model, parent) ? parent : modelIn(context, model),
    replacesPrompt: false,
    hasTool: (name) =>
      !isDenied(settings, name) && (definition ? allows(definition.tools, name) : !lacks?.includes(name)),
  };
}

const ownModelOf = (definition: Definition | undefined) =>
  textOf(definition?.fields.model).replace(/^inherit$/, '');

const modelIn = ({ settings }: AgentContext, name: string) =>
  modelNamed(
    name,
    settings.variable,
    switchValue(settings.variable('CLAUDE_CODE_DISABLE_1M_CONTEXT')) === true,
  );

export const isMain = ({ subagentType }: Thread): boolean => subagentType === undefined;

/** Explore and Plan get no instructions or git snapshot, unless the user has defined a subagent of that name. */
export const getsProjectContext = ({ subagentType = '', definition }: Thread): boolean =>
  definition !== undefined || !INHERIT_NOTHING.includes(subagentType);

/** `omitClaudeMd` does nothing to a main thread. */
export const getsClaudeMd = (thread: Thread): boolean =>
  isMain(thread) || (getsProjectContext(thread) && !thread.definition?.omitClaudeMd);

import { switchValue } from '@memfleet/client';
import { memoizeWeakly, sumOf } from '@memfleet/files';
import type { Agent, Fleet } from '../fleet/types.ts';
import { type Hook, hooksOf } from '../hooks/hooks.ts';
import { type Definition, definitionsOf } from './definitions.ts';
import { type GitSnapshot, gitSnapshotOf } from './git-snapshot.ts';
import type { Instruction } from './instruction.ts';
import { instructionsOf } from './instructions.ts';
import { type Memory, memoryOf } from './memory.ts';
import { type OutputStyle, outputStylesOf } from './output-style.ts';
import { type Settings, settingsOf } from './settings.ts';

/** Everything that decides what one agent is given. Each part is worked out when it is first read. */
export class AgentContext {
  readonly fleet: Fleet;
  readonly agent: Agent;
  readonly settings: Settings;
  readonly memory: Memory;
  /** Why no instruction file and no memory index loads, if none does. */
  readonly instructionsOffBecause: string | undefined;
  #instructions: Instruction[] | undefined;
  #gitSnapshot: { value: GitSnapshot | undefined } | undefined;
  #hooks: Hook[] | undefined;
  #definitions: Definition[] | undefined;

  constructor(fleet: Fleet, agent: Agent) {
    this.fleet = fleet;
    this.agent = agent;
    this.settings = settingsOf(fleet, agent);
    this.memory = memoryOf(fleet, agent, this.settings);
    const disabled = switchValue(this.settings.variable('CLAUDE_CODE_DISABLE_CLAUDE_MDS'));
    if (agent.bare) this.instructionsOffBecause = 'the agent starts with --bare';
    else if (disabled) this.instructionsOffBecause = 'CLAUDE_CODE_DISABLE_CLAUDE_MDS is set';
  }

  get instructions(): Instruction[] {
    this.#instructions ??= instructionsOf(this.fleet, this.agent, this.settings);
    return this.#instructions;
  }

  /** The instruction files that reach the model. */
  get loadedInstructions(): Instruction[] {
    return this.instructionsOffBecause ? [] : this.instructions.filter(({ skipped }) => !skipped);
  }

  /** What would load if every pointer were an import again. */
  instructionsThroughPointers(): Instruction[] {
    return instructionsOf(this.fleet, this.agent, this.settings, true);
  }

  get hooks(): Hook[] {
    this.#hooks ??= hooksOf(this.fleet, this.agent, this.settings);
    return this.#hooks;
  }

  /** Reading this runs git. */
  get gitSnapshot(): GitSnapshot | undefined {
    this.#gitSnapshot ??= { value: gitSnapshotOf(this.fleet, this.agent.dir) };
    return this.#gitSnapshot.value;
  }

  get definitions(): Definition[] {
    this.#definitions ??= definitionsOf(this.fleet, this.agent);
    return this.#definitions;
  }

  /** The file that the `outputStyle` setting names. The client's built-in styles have none. */
  get outputStyle(): OutputStyle | undefined {
    const name = this.agent.bare ? undefined : this.settings.value('outputStyle')?.value;
    return name ? outputStylesOf(this.fleet, this.agent).find((style) => style.name === name) : undefined;
  }

  /** The chars of instructions that a subagent inherits. */
  get inheritedChars(): number {
    return sumOf(this.loadedInstructions, ({ document }) => document?.visible.length ?? 0);
  }

  /** The definition that the main thread runs as, through `--agent` or the `agent` setting. */
  get role(): Definition | undefined {
    const name = this.agent.role ?? this.settings.value('agent')?.value;
    return name === undefined ? undefined : this.definitions.find((definition) => definition.name === name);
  }
}

const contextsOf = memoizeWeakly((fleet: Fleet) =>
  memoizeWeakly((agent: Agent) => new AgentContext(fleet, agent)),
);

export const contextOf = (fleet: Fleet, agent: Agent): AgentContext => contextsOf(fleet)(agent);

import { memoizeWeakly, sumOf } from '@memfleet/base/files';
import type { Agent, Fleet } from '../fleet/types.ts';
import { type Hook, hooksOf } from '../hooks/hooks.ts';
import { type HookSource, hooksOfPlugin, hooksOfRole } from '../hooks/sources.ts';
import { pluginsOf } from '../plugins/enabled.ts';
import { type Plugin, pluginRoleOf } from '../plugins/plugin.ts';
import { type Skill, skillsOf } from '../skills/skills.ts';
import { type Definition, definitionsOf, pluginDefinitionsOf } from './definitions.ts';
import { type GitSnapshot, gitSnapshotOf } from './git-snapshot.ts';
import type { Instruction } from './instruction.ts';
import { instructionsOf } from './instructions.ts';
import { type McpServer, mcpServersOf } from './mcp-servers.ts';
import { type AutoMemory, memoryOf } from './memory.ts';
import { type OutputStyle, outputStylesOf } from './output-style.ts';
import { type Settings, settingsOf } from './settings.ts';
import { type Switches, switchesOf } from './switches.ts';

/** Everything that decides what one agent is given. Each part is worked out when it is first read. */
export class AgentContext {
  readonly fleet: Fleet;
  readonly agent: Agent;
  readonly settings: Settings;
  readonly switches: Switches;
  readonly memory: AutoMemory;
  /** Set if all instruction files and the memory index are switched off. */
  readonly instructionsOffBecause: string | undefined;
  #instructions: Instruction[] | undefined;
  #loaded: Instruction[] | undefined;
  #throughPointers: Instruction[] | undefined;
  #gitSnapshot: { value: GitSnapshot | undefined } | undefined;
  #hooks: Hook[] | undefined;
  #plugins: Plugin[] | undefined;
  #skills: Skill[] | undefined;
  #definitions: Definition[] | undefined;

  constructor(fleet: Fleet, agent: Agent) {
    this.fleet = fleet;
    this.agent = agent;
    this.settings = settingsOf(fleet, agent);
    this.switches = switchesOf(fleet, agent, this.settings);
    this.memory = memoryOf(fleet, agent, this.settings, this.switches);
    this.instructionsOffBecause = agent.bare
      ? 'the agent starts with --bare'
      : this.switches.instructions[0]?.because;
  }

  get instructions(): Instruction[] {
    this.#instructions ??= instructionsOf(this.fleet, this.agent, this.settings);
    return this.#instructions;
  }

  /** The instruction files that reach the model. */
  get loadedInstructions(): Instruction[] {
    this.#loaded ??= this.instructionsOffBecause ? [] : this.instructions.filter(({ skipped }) => !skipped);
    return this.#loaded;
  }

  /** What would load if every pointer were an import again. */
  instructionsThroughPointers(): Instruction[] {
    this.#throughPointers ??= instructionsOf(this.fleet, this.agent, this.settings, true);
    return this.#throughPointers;
  }

  get hooks(): Hook[] {
    this.#hooks ??= hooksOf(this.fleet, this.agent, this.settings, this.hookSources);
    return this.#hooks;
  }

  /** Settings from the widest to the narrowest, then plugins, then the definition that the main thread runs as. */
  get hookSources(): HookSource[] {
    return [
      ...this.settings.files.toReversed().map((file) => ({ file })),
      ...this.enabledPlugins.flatMap((plugin) => hooksOfPlugin(this.fleet, plugin)),
      ...hooksOfRole(this.fleet, this.agent, this.role),
    ];
  }

  /** Reading this runs git. */
  get gitSnapshot(): GitSnapshot | undefined {
    this.#gitSnapshot ??= { value: gitSnapshotOf(this.fleet, this.agent.dir) };
    return this.#gitSnapshot.value;
  }

  get definitions(): Definition[] {
    this.#definitions ??= [
      ...definitionsOf(this.fleet, this.agent),
      ...this.plugins.flatMap((plugin) => pluginDefinitionsOf(this.fleet, this.agent, plugin)),
    ];
    return this.#definitions;
  }

  /** Includes plugins that are enabled but do not load yet. */
  get enabledPlugins(): Plugin[] {
    this.#plugins ??= pluginsOf(this.fleet, this.agent, this.settings);
    return this.#plugins;
  }

  get plugins(): Plugin[] {
    return this.enabledPlugins.filter(({ waitsBecause }) => !waitsBecause);
  }

  get skills(): Skill[] {
    this.#skills ??= skillsOf(this.fleet, this.agent, this.plugins);
    return this.#skills;
  }

  get mcpServers(): McpServer[] {
    return mcpServersOf(this.fleet, this.agent, this.settings, this.plugins);
  }

  get outputStyles(): OutputStyle[] {
    return this.agent.bare ? [] : outputStylesOf(this.fleet, this.agent, this.plugins);
  }

  /** The file that the `outputStyle` setting names, or that a plugin forces. The client's built-in styles have none. */
  get outputStyle(): OutputStyle | undefined {
    const name = this.settings.value('outputStyle')?.value;
    const styles = name || this.plugins.length > 0 ? this.outputStyles : [];
    return styles.find(({ forcedBy }) => forcedBy) ?? styles.find((style) => style.name === name);
  }

  /** The chars of instructions that a subagent inherits. */
  get inheritedChars(): number {
    return sumOf(this.loadedInstructions, ({ document }) => document?.visible.length ?? 0);
  }

  /** The definition that the main thread runs as, through `--agent` or the `agent` setting. */
  get role(): Definition | undefined {
    const name =
      this.agent.role ?? this.settings.value('agent')?.value ?? pluginRoleOf(this.fleet.files, this.plugins);
    return name === undefined ? undefined : this.definitions.find((definition) => definition.name === name);
  }
}

const contextsIn = memoizeWeakly((fleet: Fleet) =>
  memoizeWeakly((agent: Agent) => new AgentContext(fleet, agent)),
);

export const contextOf = (fleet: Fleet, agent: Agent): AgentContext => contextsIn(fleet)(agent);

const listsIn = memoizeWeakly((fleet: Fleet) =>
  memoizeWeakly((agents: Agent[]) => agents.map((agent) => contextOf(fleet, agent))),
);

/** Of the selected agents by default. The list is the same each time, so what is worked out from it can be cached. */
export const contextsOf = (fleet: Fleet, agents = fleet.selected): AgentContext[] => listsIn(fleet)(agents);

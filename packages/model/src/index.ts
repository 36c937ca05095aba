export { type Block, type Channel, isCut, loadedCharsOf } from './blocks/block.ts';
export type { CapUse, ChannelDescriptor } from './blocks/descriptor.ts';
export { type Listing, listingsOf, listingsOverBudget } from './blocks/listings.ts';
export { nearMisses } from './blocks/near-misses.ts';
export { type ClientOverhead, clientOverheadOf } from './blocks/overhead.ts';
export {
  DEFAULT_SUBAGENT,
  FORK,
  getsClaudeMd,
  mainThread,
  subagentThread,
  type Thread,
} from './blocks/thread.ts';
export {
  assertSubagentExists,
  definitionBlocks,
  mainBlocks,
  mainBlocksFromFiles,
  subagentBlocks,
  subagentBlocksFromFiles,
  subagentOnlyBlocks,
  subagentTypes,
} from './blocks/threads.ts';
export { gitCheckoutShownTo } from './channels/git-snapshot.ts';
export { HOOK_CHANNELS, hookBlocks, previewOf, sharesCommandWithPlugin } from './channels/hooks.ts';
export { CHANNELS } from './channels/index.ts';
export { instructionBlocks, SKIP_NOTES } from './channels/instructions.ts';
export { probedMcpFile } from './channels/mcp.ts';
export { autoMemoryBlocks, linesCut } from './channels/memory.ts';
export {
  clientStateFile,
  clientStateOf,
  externalImportApproval,
  hasClientState,
} from './context/client-state.ts';
export { type AgentContext, contextOf, contextsOf } from './context/context.ts';
export type { Definition } from './context/definitions.ts';
export { readFrontmatterFile } from './context/fields.ts';
export { foldersOf, markdownIn } from './context/folders.ts';
export { gitSnapshotOf, gitStatusOf } from './context/git-snapshot.ts';
export { type Instruction, importChain, namesAFile } from './context/instruction.ts';
export type { McpServer } from './context/mcp-servers.ts';
export { blocksOutsideReads, defaultMemoryDir, readIndex } from './context/memory.ts';
export { ownStyleOf } from './context/output-style.ts';
export { mergedTable, ownSettingsFile, unreadSettingsOf } from './context/settings.ts';
export { parseSettings, type SettingsFile } from './context/settings-file.ts';
export { hookSitesOf, usedHookSitesOf } from './context/sites.ts';
export { subfolderContexts } from './context/subfolders.ts';
export { SWITCH_VARIABLES } from './context/switches.ts';
export { deniedRules } from './context/tools.ts';
export { type InstructionDocument, readDocument } from './documents.ts';
export { type Environment, environmentOf, NO_HOME, type Variables } from './environment.ts';
export { discoversAgents, unlistedAgents } from './fleet/agents.ts';
export { dirsWithClientFiles } from './fleet/candidates.ts';
export { DEFAULT_CONFIG_FILE } from './fleet/config.ts';
export {
  AGENT_NAME,
  AGENT_NAME_RULE,
  configJsonSchema,
  INHERITED_BUDGET,
  inheritedBudgetOf,
  MIN_BUDGET,
} from './fleet/config-schema.ts';
export type { AgentConfig, Config } from './fleet/config-types.ts';
export { launchArguments, launchOf, readsSource } from './fleet/launch.ts';
export {
  findRoot,
  type LoadOptions,
  loadFleet,
  narrowedTo,
  showPath,
  widened,
  withFiles,
} from './fleet/load.ts';
export {
  assertChangeable,
  assertLayoutKnown,
  assertSettingsValid,
  assertSomethingToRead,
  hasFleet,
} from './fleet/preconditions.ts';
export { type AgentSigns, signsOfAgents } from './fleet/signs.ts';
export type { Agent, Fleet } from './fleet/types.ts';
export { sessionOf } from './hooks/briefs.ts';
export { type DeclaredHook, declaredHooks, isContextHook, matcherAccepts } from './hooks/declared.ts';
export { BLOCKED_BY_POLICY, contextFrom, type Hook, PER_TURN_BUDGET, shellSetupOf } from './hooks/hooks.ts';
export { hooksLacking } from './hooks/lacking.ts';
export type { HookRun } from './hooks/run.ts';
export { endingOf } from './hooks/shell/ending.ts';
export { CRLF_SHEBANG, NOT_EXECUTABLE } from './hooks/shell/interpreter.ts';
export { scriptsOf } from './hooks/shell/scripts.ts';
export { hasAgentMemory, isOutsideProjects, isProject } from './machine/is-project.ts';
export { fleetOfLoneStore, LONE_STORE } from './machine/lone-store.ts';
export { ownStoresOf } from './machine/nesting.ts';
export { findProjects, type KnownStore, projectAround, projectsBelow } from './machine/projects.ts';
export { fileTimesIn, type StoreSummary, summaryOf } from './machine/summary.ts';
export {
  assertOnlyMemories,
  type FleetStore,
  foldOptionsFor,
  fullFrom,
  isUserStore,
  sharedStoresOf,
  storesIn,
  storesOf,
  teamStoreOf,
  usesItsStore,
} from './ownership/catalog.ts';
export { dirsWithKey, isInOurFolder, keyOfStore } from './ownership/default-stores.ts';
export { firstSeenFinder } from './ownership/first-seen.ts';
export { holdsHome, mainRootOf, ownDirOf, placeOf, ROOT_PLACE, storeOf } from './ownership/identity.ts';
export { dispossessedOf, keeperOf, wasMadeFor } from './ownership/keeper.ts';
export { type OtherProject, otherProjectOn } from './ownership/other-projects.ts';
export { kinshipWith, projectOf, signOf } from './ownership/project.ts';
export { recallDirIn, recallKeyOf, SESSION_PREFIX } from './ownership/recalls.ts';
export {
  bornAt,
  guessedSighting,
  hasMark,
  labelOf,
  recordedAt,
  sightingOf,
  sightingsOf,
  wasAddedWithAgent,
} from './ownership/sightings.ts';
export { INSTALLED_PLUGINS, KNOWN_MARKETPLACES, missingPluginsOf } from './plugins/enabled.ts';
export { type Plugin, withPluginRoot } from './plugins/plugin.ts';
export {
  BUDGET_VARIABLE,
  callableSkills,
  descriptionCapOf,
  recentUseOf,
  type SkillEntry,
  skillListingOf,
} from './skills/listing.ts';
export { SKILL_FILE, type Skill } from './skills/skills.ts';
export { namedFolderOf } from './transcripts/index.ts';

import { assertWithin, isRecord, uniqueBy } from '@memfleet/base/files';
import { setsConfigDir } from '../context/client-state.ts';
import type { Settings } from '../context/settings.ts';
import type { Agent, Workspace } from '../fleet/types.ts';
import { isRecallHook, isSyncHook, parseBriefCommand, parseCommand } from '../hook-script/index.ts';
import { type Plugin, withPluginRoot } from '../plugins/plugin.ts';
import { readBriefHook } from './briefs.ts';
import {
  type ContextEvent,
  type DeclaredHook,
  declaredHooks,
  isContextHook,
  MISPLACED,
  matcherAccepts,
} from './declared.ts';
import { readGeneratedHook } from './generated.ts';
import type { HookRun } from './run.ts';
import { readShellCommand, type ShellSetup } from './shell/interpreter.ts';
import type { HookSource } from './sources.ts';

/** A hook that adds up to this many fixed chars to every prompt is taken to be a deliberate reminder. */
export const PER_TURN_BUDGET = 1_000;

export const BLOCKED_BY_POLICY = 'a managed policy allows only its own hooks';

/** A hook that can add context. */
export interface Hook extends DeclaredHook {
  event: ContextEvent;
  /** What the hook would print, if that can be worked out from its command. No hook is ever run for this. */
  run: HookRun | undefined;
  /** Why it does not run, or is not waited for, when a session or subagent starts. */
  idleBecause: string | undefined;
  /** The hook is sound, and idle only until the user trusts the folder or its plugin loads. */
  onlyWaits: boolean;
  plugin: Plugin | undefined;
}

/** Where an agent's hooks run, and what is known of their variables. */
export function shellSetupOf(workspace: Workspace, agent: Agent, settings: Settings): ShellSetup {
  const variable = (name: string) => {
    if (name === 'CLAUDE_PROJECT_DIR') return agent.dir;
    if (name === 'HOME') return workspace.environment.home;
    if (name === 'CLAUDE_CONFIG_DIR') return setsConfigDir(workspace, agent) ? agent.configDir : '';
    // Any other variable may differ where the agent really starts, unless a settings file fixes it.
    return settings.files.some(({ data }) => data.env?.[name] !== undefined)
      ? settings.variable(name)
      : undefined;
  };
  return { files: workspace.files, cwd: agent.dir, variable };
}

export function hooksOf(
  workspace: Workspace,
  agent: Agent,
  settings: Settings,
  sources: HookSource[],
): Hook[] {
  const shell = shellSetupOf(workspace, agent, settings);
  const read = (hook: Omit<Hook, 'run'>) => {
    if (hook.type !== 'command' || isRecallHook(hook)) return undefined;
    if (isSyncHook(hook)) return { stdout: '', exitCode: 0, printed: [], missing: [] };
    const brief = parseBriefCommand(hook.command);
    if (brief) return readBriefHook(workspace, agent, brief);
    if (parseCommand(hook.command)) return readGeneratedHook(workspace, hook, shell.variable);
    if (hook.isPowerShell) return undefined;
    const { plugin } = hook;
    if (!plugin) return readShellCommand(hook, shell);
    // The client replaces `${CLAUDE_PLUGIN_ROOT}` itself, even where no shell would.
    const filled = {
      command: withPluginRoot(hook.command, plugin),
      args: hook.args?.map((arg) => withPluginRoot(arg, plugin)),
    };
    const variable = (name: string) => (name === 'CLAUDE_PLUGIN_ROOT' ? plugin.dir : shell.variable(name));
    return readShellCommand({ ...hook, ...filled }, { ...shell, variable });
  };

  const hooks = sources.flatMap(({ file, plugin, waitsBecause }) =>
    declaredHooks(file)
      .filter(isContextHook)
      .map((hook) => {
        const idleBecause = whyIdle(workspace, agent, settings, hook);
        return {
          ...hook,
          plugin,
          idleBecause: idleBecause ?? waitsBecause,
          onlyWaits: !idleBecause && Boolean(waitsBecause),
        };
      }),
  );
  // The client runs a command once, however many files name it.
  const identity = (hook: Omit<Hook, 'run'>) =>
    JSON.stringify([
      hook.event,
      hook.command,
      hook.args,
      hook.isPowerShell,
      hook.idleBecause,
      hook.plugin?.dir,
      hook.event === 'SubagentStart' && hook.matcher,
    ]);
  let printed = 0;
  return uniqueBy(hooks, identity).map((hook) => {
    const run = read(hook);
    printed += run?.stdout.length ?? 0;
    assertWithin('hookChars', printed, hook.file.path);
    return { ...hook, run };
  });
}

function whyIdle(
  { client }: Workspace,
  agent: Agent,
  settings: Settings,
  hook: DeclaredHook,
): string | undefined {
  if (agent.bare) return 'the agent starts with --bare';
  if (settings.value('disableAllHooks')?.value && hook.file.scope !== 'managed')
    return 'disableAllHooks is true';
  if (
    hook.file.scope !== 'managed' &&
    settings.files.some(({ scope, data }) => scope === 'managed' && data.allowManagedHooksOnly)
  )
    return BLOCKED_BY_POLICY;
  if (hook.hasCondition) return 'it has an "if", which only a tool call can meet';
  if (hook.isMisplaced) return MISPLACED;
  if (hook.flaw) return hook.flaw;
  if (hook.args && !client.hookArgs) return `Claude Code ${client.version} ignores "args"`;
  if (hook.isAsync) return 'it is async, so nothing waits for its output';
  if (hook.event === 'SessionStart' && !matcherAccepts(hook.matcher, 'startup'))
    return 'its matcher leaves out "startup"';
  return undefined;
}

/** The context that the client takes from a hook's run, before the cap. */
export function contextFrom(
  event: ContextEvent,
  { stdout, exitCode }: Pick<HookRun, 'stdout' | 'exitCode'>,
): { text: string; droppedBecause?: string } {
  const output = stdout.trim();
  const dropped = (droppedBecause: string) => ({ text: output, droppedBecause });
  if (output.startsWith('{') && output.endsWith('}')) {
    let specific: unknown;
    try {
      specific = JSON.parse(output).hookSpecificOutput;
    } catch {
      return dropped('its output looks like JSON and is not valid');
    }
    if (!output.includes('additionalContext')) return { text: '' };
    if (!isRecord(specific) || typeof specific.additionalContext !== 'string') {
      return dropped('"additionalContext" is not inside "hookSpecificOutput"');
    }
    if (specific.hookEventName !== event) return dropped(`"hookEventName" is not "${event}"`);
    return { text: specific.additionalContext };
  }
  if (exitCode !== 0) return dropped(`it exits with ${exitCode}`);
  return event === 'SubagentStart' && output
    ? dropped('a SubagentStart hook must print JSON')
    : { text: output };
}

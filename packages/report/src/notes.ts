import { listOf, unique } from '@memfleet/base/files';
import { gitRootOf, projectDirOf } from '@memfleet/base/git';
import { type AgentContext, type Fleet, getsClaudeMd, showPath, subagentThread } from '@memfleet/model';
import { switchValue, unmeasuredNote } from '@memfleet/model/claude-code';
import { lastClientVersionOf } from '@memfleet/model/transcripts';
import type { SubagentReport } from './spawns.ts';

/** What the figures of a report do not explain by themselves. */
export function notesOn(
  fleet: Fleet,
  contexts: AgentContext[],
  agents: { subagents: SubagentReport[] }[],
): string[] {
  const { files, root, client } = fleet;
  const main = projectDirOf(files, root);
  const isWorktree = (gitRootOf(files, root) ?? main) !== main;
  const usingMainStore = contexts.find(
    ({ memory }) => isWorktree && !memory.offBecause && !memory.setting?.usable,
  );
  const lastVersion = contexts[0] && lastClientVersionOf(fleet, contexts[0].agent);
  const uninstructed = unique(
    contexts.flatMap((context, index) =>
      (agents[index]?.subagents ?? [])
        .filter(
          ({ type, spawns, spared }) => spawns && !spared && !getsClaudeMd(subagentThread(context, type)),
        )
        .flatMap(({ type }) => (context.inheritedChars > 0 ? type : [])),
    ),
  );
  return [
    unmeasuredNote(client.version),
    lastVersion &&
      lastVersion !== client.version &&
      `Your last session ran Claude Code ${lastVersion}${unmeasuredNote(lastVersion) ? ', which was not measured' : ''}. "clientVersion" in the config sets the version to model.`,
    usingMainStore &&
      `This is a worktree of ${main}. The client names a store after the main checkout, so all worktrees share ${showPath(fleet, usingMainStore.memory.dir)}.`,
    uninstructed.length > 0 &&
      `The client gives no instructions or memory to ${listOf(uninstructed)}. If that loses a hard rule, \`memfleet lint\` says how to give it.`,
    contexts.some(({ settings }) => switchValue(settings.variable('CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS'))) &&
      'Agent teams are on. A teammate in its own process is a session, not a spawn: it also gets the output style and the output of SessionStart hooks, and so any text that is kept for the main thread.',
  ].filter((note): note is string => Boolean(note));
}

import { formatNumber } from '@memfleet/base/files';
import { gitRootOf } from '@memfleet/base/git';
import type { Block } from '../blocks/block.ts';
import type { ChannelDescriptor } from '../blocks/descriptor.ts';
import { getsProjectContext } from '../blocks/thread.ts';
import { GIT_SNAPSHOT_CAP, switchValue } from '../claude-code/index.ts';
import type { AgentContext } from '../context/context.ts';

export const gitSnapshot: ChannelDescriptor = {
  label: 'git snapshot',
  holds: 'git-state',
  arrivesAs: 'snapshot',
  paid: 'session',
  cached: true,
  inherited: true,
  isLive: true,
  sourceLabel: 'status and commits',
  ofAgent: gitBlocks,
  reaches: (thread) => getsProjectContext(thread) && !thread.replacesPrompt,
  capOf: (_, context) => ({
    limit: GIT_SNAPSHOT_CAP.statusChars,
    unit: 'chars',
    used: context.gitSnapshot?.statusChars ?? null,
  }),
};

/** git runs only once the block's text is read, so commands that do not need it never start it. */
function gitBlocks(context: AgentContext): Block[] {
  const path = gitCheckoutShownTo(context);
  if (!path) return [];
  return [
    {
      channel: 'git-snapshot',
      path,
      get text() {
        return context.gitSnapshot?.text;
      },
      get loaded() {
        return context.gitSnapshot?.loaded;
      },
      get note() {
        const chars = context.gitSnapshot?.statusChars;
        if (chars === undefined) return 'git is not installed, or cannot read this repo';
        return chars > GIT_SNAPSHOT_CAP.statusChars
          ? `its status has ${formatNumber(chars)} chars, and is cut`
          : undefined;
      },
    },
  ];
}

/** The checkout whose git snapshot the agent gets. Undefined if it gets none. */
export const gitCheckoutShownTo = (context: AgentContext): string | undefined =>
  hasSnapshot(context) ? gitRootOf(context.fleet.files, context.agent.dir) : undefined;

function hasSnapshot({ fleet, agent, settings }: AgentContext): boolean {
  const disabled = switchValue(settings.variable('CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS'));
  return (
    !(agent.bare && fleet.client.bareDropsGit) &&
    (disabled === undefined ? settings.value('includeGitInstructions')?.value !== false : !disabled)
  );
}

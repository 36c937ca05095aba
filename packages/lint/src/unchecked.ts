import { plural, unique } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import { contextsOf, gitCheckoutShownTo, hasClientState, hookBlocks } from '@memfleet/model';
import { unmeasuredNote } from '@memfleet/model/claude-code';
import { checkoutStatusIn } from './shared/git.ts';
import { uncheckedPastIn } from './shared/stale/survey.ts';

/** What lint could not look at here, so that a clean result is not taken for more than it is. */
export function uncheckedIn(fleet: Fleet): string[] {
  const contexts = contextsOf(fleet);
  const unknownHooks = unique(
    contexts.flatMap((context) =>
      hookBlocks(context).flatMap(({ hook, loaded }) =>
        hook && loaded === undefined ? `${hook.file.path} ${hook.command}` : [],
      ),
    ),
  );
  const checkouts = unique(contexts.map(gitCheckoutShownTo)).filter((path) => path !== undefined);
  const checksStatus = fleet.config.lint?.rules?.['git-status-cap'] !== 'off';
  return [
    unmeasuredNote(fleet.client.version),
    !fleet.selected.some((agent) => hasClientState(fleet, agent)) &&
      'Memory stores in a home dir, import approvals and transcripts: Claude Code has not run for this user.',
    unknownHooks.length > 0 &&
      `The output of ${plural(unknownHooks.length, 'hook')} that cannot be read without running. \`memfleet probe\` measures it.`,
    checksStatus &&
      checkouts.some((checkout) => checkoutStatusIn(fleet)(checkout) === undefined) &&
      'The git snapshot: git 2.31 or later is not installed, or cannot read this repo.',
    uncheckedPastIn(fleet),
  ].filter((sentence) => typeof sentence === 'string');
}

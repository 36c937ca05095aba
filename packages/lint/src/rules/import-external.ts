import {
  type AgentContext,
  clientStateFile,
  externalImportApproval,
  hasClientState,
  showPath,
  subfolderContexts,
} from '@memfleet/model';
import { type AgentProblem, forEachAgent, type Rule } from '../rule.ts';
import { isLoadedAnotherWay, locationOfImport, skippedImports } from '../shared/imports.ts';

const CASES = {
  declined: { severity: 'error', state: 'external imports were declined for this project' },
  unasked: { severity: 'warning', state: 'nobody has approved external imports for this project here' },
  unknown: { severity: 'info', state: 'each machine must approve external imports' },
} as const;

export const importExternal: Rule = {
  id: 'import-external',
  summary: 'An import leads outside the launch dir, and is waiting for approval.',
  explanation:
    "That includes the root CLAUDE.md's imports, as seen from `agents/a`, or from any subfolder in which the transcripts show a session. An interactive session asks once, and `claude -p` never does. A warning, an error once it was declined, and info where the client has never run, as in CI.",
  check: forEachAgent((context) => [
    ...awaitingApproval(context, 'it is outside the launch dir'),
    ...subfolderContexts(context).flatMap((there) =>
      awaitingApproval(
        there,
        `it is outside ${showPath(there.fleet, there.agent.dir)}, where sessions were started`,
      ),
    ),
  ]),
  examples: () => ({
    bad: { 'CLAUDE.md': '@~/style.md\n', '~/style.md': 'Use tabs.\n', '~/.claude.json': { projects: {} } },
    good: { '.claude/rules/style.md': 'Use tabs.\n' },
  }),
};

function awaitingApproval(context: AgentContext, cause: string): AgentProblem[] {
  const { fleet, agent } = context;
  return skippedImports(context, 'unapproved')
    .filter((file) => !isLoadedAnotherWay(context, file))
    .map((file) => {
      const isDeclined = externalImportApproval(fleet, agent) === 'declined';
      const { severity, state } =
        CASES[isDeclined ? 'declined' : hasClientState(fleet, agent) ? 'unasked' : 'unknown'];
      return {
        ...locationOfImport(file),
        severity,
        message: `@${file.importedBy.at.path} loads nothing until it is approved: ${cause}, and ${state}.`,
        fix: isDeclined
          ? `Set hasClaudeMdExternalIncludesApproved to true for this project in ${showPath(fleet, clientStateFile(fleet, agent))}.`
          : 'Start claude there once and approve, or move the text to .claude/rules/, which needs no approval.',
      };
    });
}

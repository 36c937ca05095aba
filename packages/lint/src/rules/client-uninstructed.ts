import { join } from 'node:path';
import { readText } from '@memfleet/base/files';
import { leftOutOfClones } from '@memfleet/base/git';
import { type Fleet, showPath } from '@memfleet/model';
import { type ClientDescriptor, claude, clientsInUse, linesIn, trustedViewOf } from '@memfleet/model/clients';
import { firstSafe } from '../clients/checked.ts';
import { addToConfig, wordsFor } from '../clients/client-config.ts';
import { addImport } from '../clients/imports.ts';
import { INSTRUCTION_NAMES } from '../clients/twins.ts';
import { severityOfLoss } from '../clients/views.ts';
import type { Problem, Rule } from '../rule.ts';

const isInstructed = (fleet: Fleet, client: ClientDescriptor) =>
  trustedViewOf(fleet, client).loaded.some(
    ({ scope, arrives }) => scope === 'project' && linesIn(arrives).length > 0,
  );

export const clientUninstructed: Rule = {
  id: 'client-uninstructed',
  summary: "A coding client in use gets none of the project's instructions.",
  explanation:
    "Each client [reads other files](clients.md). A warning, or an error if the config's `clients` names it. `--fix` has the client load the file that the project has, by its own means.",
  check(_, fleet) {
    const inUse = clientsInUse(fleet);
    const agents = fleet.selected.filter(({ dir }) => dir === fleet.root);
    if (inUse.length === 0 || agents.length === 0) return [];
    const name = INSTRUCTION_NAMES.find(
      (one) => linesIn(readText(fleet.files, join(fleet.root, one)) ?? '').length > 0,
    );
    const ofClaude = fleet.files.stat(join(fleet.root, '.claude'))
      ? [{ client: claude, sign: join(fleet.root, '.claude') }]
      : [];
    return [...inUse, ...ofClaude].flatMap(({ client, sign }): Problem[] => {
      if (!name || isInstructed(fleet, client)) return [];
      // `instructions-hidden` names the cause for a file that is hidden.
      if (trustedViewOf(fleet, client).hidden.some(({ by }) => by)) return [];
      const [means, file] = [client.otherRootFiles, join(fleet.root, name)];
      const autofix = firstSafe(
        fleet,
        [
          (draft) =>
            means.by === 'import'
              ? addImport(draft, join(fleet.root, means.file), file)
              : addToConfig(draft, fleet.root, means, name),
        ],
        (after) => isInstructed(after, client),
      );
      const isOwn = !autofix && leftOutOfClones(fleet, [file]).size > 0;
      const fix = autofix
        ? wordsFor(means, name)
        : `${isOwn ? 'git ignores this file, so move only what is not private' : 'Move the text'} to ${client.rootFiles.find((one) => !one.includes('override'))}, and import that from ${name}.`;
      return [
        {
          agents,
          severity: severityOfLoss(fleet),
          file,
          subject: client.name,
          message: `${client.label} gets no instructions here: it does not read this file. ${showPath(fleet, sign)} shows that it is in use.`,
          fix: `${fix} If it is not in use, list the clients that are under "clients" in the config.`,
          autofix,
        },
      ];
    });
  },
  examples: () => ({
    bad: { 'CLAUDE.md': 'Use tabs.\n', '.gemini/settings.json': {} },
    good: { 'CLAUDE.md': 'Use tabs.\n', '.gemini/settings.json': { context: { fileName: ['CLAUDE.md'] } } },
  }),
};

import { join } from 'node:path';
import { excerpt, formatNumber, lineAt, listOf, sumOf } from '@memfleet/base/files';
import { type Fleet, showPath } from '@memfleet/model';
import {
  type ClientDescriptor,
  type ClientView,
  clientsInUse,
  OTHER_CLIENTS,
  sharedSignOf,
  trustedViewOf,
  viewOf,
} from '@memfleet/model/clients';
import { firstSafe } from '../clients/checked.ts';
import { setInToml } from '../clients/client-config.ts';
import { forEachView, severityOfLoss } from '../clients/views.ts';
import type { AgentProblem, Rule } from '../rule.ts';

/** A smaller file is not worth modelling each client for. */
const SMALLEST_CAP = 30_000;
const LONG = `${'- Keep each function short.\n'.repeat(1_200)}- Never push to main.\n`;
const ROOMY = { '.memfleetrc.json': { lint: { inheritedBudget: 50_000 } } };

export const clientCap: Rule = {
  id: 'client-cap',
  summary: "Another client cuts the project's instructions at its cap.",
  explanation:
    "Codex takes 32,768 bytes of all its instruction files together, the root's first, and does not tell the model of the rest. A warning, or an error if the config's `clients` names it, and info if only an AGENTS.md hints at it. `--fix` raises the cap in the project's config.",
  async check(contexts, fleet) {
    const inUse = clientsInUse(fleet).map(({ client }) => client);
    const agents = fleet.selected.filter(({ dir }) => dir === fleet.root);
    const mayBeCut =
      agents.length > 0 && (fleet.files.stat(sharedSignOf(fleet) ?? '')?.size ?? 0) > SMALLEST_CAP;
    const possible = OTHER_CLIENTS.filter(
      (client) => mayBeCut && !inUse.includes(client) && client.rootFiles.includes('AGENTS.md'),
    );
    return [
      ...(await forEachView(cutsIn)(contexts, fleet)),
      ...possible.flatMap((client) =>
        cutsIn(viewOf(fleet, client), fleet, client).map((problem) => ({
          ...problem,
          agents,
          severity: 'info' as const,
          autofix: undefined,
        })),
      ),
    ];
  },
  examples: () => ({
    bad: { 'AGENTS.md': LONG, '.codex/config.toml': '', ...ROOMY },
    good: { 'AGENTS.md': LONG, '.codex/config.toml': 'project_doc_max_bytes = 65536\n', ...ROOMY },
  }),
};

function cutsIn(
  { cut, loaded, launchDir }: ClientView,
  fleet: Fleet,
  client: ClientDescriptor,
): AgentProblem[] {
  const means = client.otherRootFiles;
  const total = sumOf(loaded, ({ scope, text }) => (scope === 'project' ? Buffer.byteLength(text) : 0));
  return cut.map(({ path, bytes, keptBytes, cap }) => {
    const { text = '', arrives = '' } = loaded.find((file) => file.path === path) ?? {};
    const start = text.lastIndexOf('\n', arrives.length - 1) + 1;
    const headings = text.slice(start).match(/(?<=^#{1,3} ).*/gm) ?? [];
    const wanted = 2 ** Math.ceil(Math.log2(total * 1.25));
    return {
      severity: severityOfLoss(fleet),
      file: path,
      line: lineAt(text, start),
      message: `${client.label} gets ${formatNumber(keptBytes)} of this file's ${formatNumber(bytes)} bytes${launchDir === fleet.root ? '' : ` when it starts in ${showPath(fleet, launchDir)}`}, as its cap is ${formatNumber(cap.bytes)} for all files. It loses all from "${excerpt(text.slice(start).split('\n', 1)[0] ?? '')}"${
        headings.length > 0
          ? ` on, which includes ${listOf(
              headings.map((one) => `"${excerpt(one, 40)}"`),
              3,
            )}`
          : ' on'
      }.`,
      fix: `Set ${cap.key} = ${wanted} in ${means.file}, which ${client.label} reads once the project is trusted. Or shorten the files.`,
      size: bytes - keptBytes,
      autofix: firstSafe(
        fleet,
        [(draft) => setInToml(draft, join(fleet.root, means.file), cap.key, wanted)],
        (after) => trustedViewOf(after, client, launchDir).cut.length === 0,
      ),
    };
  });
}

import { basename, dirname, join } from 'node:path';
import { excerpt, isInside, plural, readText } from '@memfleet/base/files';
import { leftOutOfClones } from '@memfleet/base/git';
import { type AgentContext, type Fleet, type Instruction, showPath } from '@memfleet/model';
import { type ClientDescriptor, type ClientView, claude, linesIn, viewOf } from '@memfleet/model/clients';
import { firstSafe, lackingFor } from '../clients/checked.ts';
import { addImport, importLineFor } from '../clients/imports.ts';
import { twinsIn } from '../clients/twins.ts';
import { forEachView, nestedDirsOf } from '../clients/views.ts';
import { type AgentProblem, forEachAgent, type Rule } from '../rule.ts';

export const instructionsHidden: Rule = {
  id: 'instructions-hidden',
  summary: 'One instruction file keeps a client from loading another.',
  explanation:
    "Claude Code reads AGENTS.md only where it finds no CLAUDE.md and no CLAUDE.local.md, in the launch dir or above it. That is an error if the model then gets none of the team's instructions, and `--fix` adds the import. If the repo has both files, it is a warning, or info where CLAUDE.md names AGENTS.md. Codex and OpenCode [hide files too](clients.md).",
  check: async (contexts, fleet) => [
    ...(await forEachAgent(hiddenFromClaude)(contexts, fleet)),
    ...(await forEachView(hiddenFromOther)(contexts, fleet)),
  ],
  examples: () => ({
    bad: { 'AGENTS.md': 'Use tabs.\n', 'CLAUDE.local.md': 'Call me Captain.\n' },
    good: { 'AGENTS.md': 'Use tabs.\n', 'CLAUDE.local.md': '@AGENTS.md\n\nCall me Captain.\n' },
  }),
};

/** `instructions-copied` reports a file that has a copy. */
const hasTwin = (fleet: Fleet, path: string) =>
  twinsIn(fleet)(dirname(path)).some((twin) => [twin.path, twin.source].includes(path));

function hiddenFromClaude({
  fleet,
  agent,
  instructions,
  loadedInstructions,
  instructionsOffBecause,
}: AgentContext): AgentProblem[] {
  const hidden = instructions.filter(
    ({ skipped, path }) => skipped === 'shadowed' && isInside(fleet.root, path),
  );
  // `symlink-broken` reports a link that was checked out as text.
  const isLinkAsText = ({ document }: Instruction) => /^[./]*AGENTS\.md$/.test(document?.visible ?? '');
  if (hidden.length === 0 || instructionsOffBecause || loadedInstructions.some(isLinkAsText)) return [];
  const tops = loadedInstructions.filter(
    ({ kind, scope }) => kind === 'claude-md' && ['project', 'local'].includes(scope),
  );
  const ofTeam = tops.filter(
    ({ scope, path, document }) =>
      scope === 'project' && isInside(fleet.root, path) && document?.visible.trim(),
  );
  return hidden.flatMap(({ path }) => {
    const text = readText(fleet.files, path) ?? '';
    const lacking = hasTwin(fleet, path) ? [] : lackingFor(fleet, claude, agent.dir, text);
    const dir = basename(dirname(path)) === '.claude' ? dirname(dirname(path)) : dirname(path);
    const isBeside = (file: string) => [dir, join(dir, '.claude')].includes(dirname(file));
    const isNamed = loadedInstructions.some(({ document }) => document?.visible.includes('AGENTS.md'));
    // A short file that only points to CLAUDE.md has nothing that Claude Code lacks.
    if (lacking.length === 0 || (lacking.length <= 5 && text.includes('CLAUDE.md'))) return [];
    const isAlone = !ofTeam.some((one) => isBeside(one.path));
    const by = tops.find((one) => isBeside(one.path)) ?? tops.at(-1);
    // The cause is on this machine alone, and a new CLAUDE.md would hide each nested AGENTS.md from the whole team.
    const isLocal = by && !isInside(fleet.root, by.path) && nestedDirsOf(fleet).length > 0;
    const host = by && isBeside(by.path) ? by.path : join(dir, isLocal ? 'CLAUDE.local.md' : 'CLAUDE.md');
    const cause = by
      ? `since there is ${showPath(fleet, by.path)}`
      : `which ${fleet.client.version} never reads`;
    const line = importLineFor(host, path);
    const hosts = isLocal ? [...leftOutOfClones(fleet, [host])] : [host, join(dir, '.claude', 'CLAUDE.md')];
    const approval =
      dir === agent.dir
        ? ''
        : ' and approve that import when the client asks, or make that file a link to this one';
    const caution = isLocal
      ? ` Keep ${basename(host)} out of git, or it hides each nested AGENTS.md from your team.`
      : '';
    return {
      severity: isAlone && ofTeam.length === 0 ? 'error' : isNamed ? 'info' : 'warning',
      file: path,
      message: `Claude Code gets none of this file, ${cause}: ${plural(lacking.length, 'line')}, such as "${excerpt(lacking.find((one) => !one.startsWith('#')) ?? lacking[0] ?? '')}".`,
      fix: `Add the line ${line} to ${showPath(fleet, host)}${approval}.${caution}`,
      // Beside the team's own CLAUDE.md, this file may be meant for other clients only.
      autofix: isAlone
        ? firstSafe(
            fleet,
            hosts.map((file) => (draft) => addImport(draft, file, path)),
            (after) => viewOf(after, claude, agent.dir).loaded.some((one) => one.path === path),
          )
        : undefined,
    };
  });
}

function hiddenFromOther(
  { hidden, launchDir }: ClientView,
  fleet: Fleet,
  client: ClientDescriptor,
): AgentProblem[] {
  return hidden.flatMap(({ path, by, reason }) => {
    if (reason !== 'replaced' || !by || !isInside(fleet.root, path) || hasTwin(fleet, path)) return [];
    const text = readText(fleet.files, path) ?? '';
    // A file that imports the loaded file only adds what Claude Code needs, so this client loses nothing.
    const leadsThere = text.includes(importLineFor(path, by));
    const lacking = leadsThere ? [] : lackingFor(fleet, client, launchDir, text);
    if (lacking.length === 0) return [];
    const isForClaude =
      basename(path) === 'CLAUDE.md' &&
      dirname(path) === dirname(by) &&
      linesIn(readText(fleet.files, by) ?? '').length > 0;
    return {
      severity: isForClaude ? 'info' : 'warning',
      file: path,
      subject: showPath(fleet, by),
      message: `Started in ${launchDir === fleet.root ? 'the root' : showPath(fleet, launchDir)}, ${client.label} loads ${showPath(fleet, by)} in place of this file, and lacks ${plural(lacking.length, 'line')} of it.`,
      fix:
        dirname(path) === dirname(by)
          ? `Put what ${client.label} needs in ${showPath(fleet, by)}, or remove that file.`
          : `Give both files the name ${basename(by)}, and import this one from a ${basename(path)}.`,
    };
  });
}

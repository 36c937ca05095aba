import { dirname, join, resolve } from 'node:path';
import { isFile, isInside, portablePath, readExactText, readText } from '@memfleet/base/files';
import { leftOutOfClones } from '@memfleet/base/git';
import { codeAt } from '@memfleet/instructions';
import { type Fleet, showPath } from '@memfleet/model';
import { type ClientDescriptor, claude, trustedViewOf, type UnfollowedImport } from '@memfleet/model/clients';
import { type Fix, firstSafe, lackingFor } from '../clients/checked.ts';
import { addToConfig, wordsFor } from '../clients/client-config.ts';
import { forEachView, severityOfLoss } from '../clients/views.ts';
import type { AgentProblem, Rule } from '../rule.ts';

const WHY = {
  'plain-text': 'it follows no import in this file',
  form: 'it does not take this way of writing one',
  missing: 'it takes the punctuation for a part of the path',
  outside: 'it follows none that leaves the repo',
  'too-deep': 'it follows no chain this long',
};
const INDENTED_CODE = /^(?: {4}|\t)(?!\s*(?:[-*+]|\d+[.)]) )/;
const CODEX = { '.codex/config.toml': '', 'style.md': 'Use tabs.\n' };

export const clientImport: Rule = {
  id: 'client-import',
  summary: 'Another client does not follow an import, or takes a word for one.',
  explanation:
    "Codex and OpenCode send `@path` as plain text, so the model lacks that file. That is a warning, or an error if the config's `clients` names the client, and info for a file that no clone has. Gemini CLI takes any `@word` for an import, and puts an error in its place. `--fix` puts such a word in backticks, and lists a file in OpenCode's config.",
  check: forEachView(({ unfollowed, launchDir }, fleet, client) =>
    unfollowed
      .filter(({ path }) => isInside(fleet.root, path))
      .flatMap((site): AgentProblem[] => {
        const { path, line, written } = site;
        const word = written.replace(written.includes('(') ? /[.,;:!?]+$/ : /[.,;:!?)]+$/, '');
        // Gemini CLI takes a full stop for a part of the path.
        const target = [site.target, resolve(dirname(path), word)].find((one) => isFile(fleet.files, one));
        const problem = target
          ? lostFile(fleet, client, launchDir, { ...site, target })
          : mangledWord(fleet, client, launchDir, site, `@${word}`);
        return problem ? [{ ...problem, file: path, line, subject: written }] : [];
      }),
  ),
  examples: () => ({
    bad: { ...CODEX, 'AGENTS.md': 'Be brief.\n\n@style.md\n' },
    good: { ...CODEX, 'AGENTS.md': 'Be brief.\n\nUse tabs.\n' },
  }),
};

type Verdict = Omit<AgentProblem, 'file'> | undefined;

function mangledWord(
  fleet: Fleet,
  client: ClientDescriptor,
  launchDir: string,
  { path, written, mangledTo }: UnfollowedImport,
  word: string,
): Verdict {
  const { realPath } = fleet.files;
  const sitesFor = (now: Fleet) =>
    trustedViewOf(now, client, launchDir).unfollowed.filter(
      (one) => one.path === path && one.written === written,
    );
  // `import-dead` reports a file that is missing, and backticks would hide that.
  if (!mangledTo || word.endsWith('.md')) return undefined;
  const dead = trustedViewOf(fleet, claude, launchDir).unfollowed;
  if (dead.some((one) => one.written === written && realPath(one.path) === realPath(path))) return undefined;
  const quote: Fix = (draft) =>
    draft.write(
      path,
      sitesFor({ ...fleet, files: draft.files }).reduceRight(
        (all, { start }) => `${all.slice(0, start)}\`${word}\`${all.slice(start + word.length)}`,
        readExactText(draft.files, path) ?? '',
      ),
    );
  // In a shell command, backticks would run the word.
  const source = { text: readText(fleet.files, path) ?? '' };
  const isInCode = sitesFor(fleet).some(
    ({ start, line }) => codeAt(source, start) || INDENTED_CODE.test(source.text.split('\n')[line - 1] ?? ''),
  );
  return {
    severity: 'warning',
    message: `${client.label} takes @${written} for an import, and gives the model an error in its place.`,
    fix: isInCode ? 'Put the code between fences of three backticks.' : 'Put it in backticks.',
    autofix: isInCode ? undefined : firstSafe(fleet, [quote], () => true),
  };
}

function lostFile(
  fleet: Fleet,
  client: ClientDescriptor,
  launchDir: string,
  { path, target, reason }: UnfollowedImport,
): Verdict {
  const isCured = (after: Fleet) =>
    lackingFor(after, client, launchDir, readText(after.files, target) ?? '').length === 0;
  if (reason === 'cycle' || isCured(fleet)) return undefined;
  const message = `${client.label} gets nothing of ${showPath(fleet, target)}: ${WHY[reason]}.`;
  if (!isInside(fleet.root, target) || leftOutOfClones(fleet, [target]).size > 0)
    return {
      severity: 'info',
      message,
      fix: 'No clone has that file. If it is your own, import it from CLAUDE.local.md instead.',
    };

  const severity = severityOfLoss(fleet);
  const [means, name] = [client.otherRootFiles, portablePath(fleet.root, target)];
  if (means.by === 'config' && means.format === 'json' && reason === 'plain-text') {
    // The root's config would give a subfolder's rules to every session.
    const dir = trustedViewOf(fleet, client).loaded.some((one) => one.path === path)
      ? fleet.root
      : dirname(path);
    const own = { ...means, file: portablePath(fleet.root, join(dir, means.file)) };
    const autofix = firstSafe(fleet, [(draft) => addToConfig(draft, fleet.root, own, name)], isCured);
    if (autofix) return { severity, message, fix: wordsFor(own, name), autofix };
  }
  const fix = ['form', 'missing'].includes(reason)
    ? 'Put the import on a line of its own.'
    : `Move its text into ${showPath(fleet, path)}, or write "Read ${name} first" here and import it from a file that only Claude Code reads.`;
  return { severity, message, fix };
}

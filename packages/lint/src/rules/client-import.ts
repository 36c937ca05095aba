import { isFile, isInside, portablePath, readExactText, readText } from '@memfleet/base/files';
import { codeAt } from '@memfleet/instructions';
import { showPath } from '@memfleet/model';
import { trustedViewOf } from '@memfleet/model/clients';
import { type Fix, firstSafe, lackingFor } from '../clients/checked.ts';
import { addToConfig, wordsFor } from '../clients/client-config.ts';
import { forEachView, severityOfLoss } from '../clients/views.ts';
import type { AgentProblem, Rule } from '../rule.ts';

const WHY = {
  'plain-text': 'it follows no import in this file',
  form: 'it does not take this way of writing one',
  outside: 'it follows none that leaves the repo',
  'too-deep': 'it follows no chain this long',
};
const INDENTED_CODE = /^(?: {4}|\t)(?!\s*(?:[-*+]|\d+[.)]) )/;
const CODEX = { '.codex/config.toml': '', 'style.md': 'Use tabs.\n' };

export const clientImport: Rule = {
  id: 'client-import',
  summary: 'Another client does not follow an import, or takes a word for one.',
  explanation:
    "Codex and OpenCode send `@path` as plain text, so the model lacks that file. That is a warning, or an error if the config's `clients` names the client. Gemini CLI takes any `@word` for an import, and puts an error in its place. `--fix` puts such a word in backticks, and lists a file in OpenCode's config.",
  check: forEachView(({ unfollowed, launchDir }, fleet, client) =>
    unfollowed
      .filter(({ path }) => isInside(fleet.root, path))
      .flatMap(({ path, line, written, target, reason, mangledTo }): AgentProblem[] => {
        const location = { file: path, line, subject: written };
        const isCured = (after: typeof fleet) =>
          lackingFor(after, client, launchDir, readText(after.files, target) ?? '').length === 0;
        if (reason === 'cycle') return [];
        if (reason === 'missing' || !isFile(fleet.files, target)) {
          const word = `@${written.replace(written.includes('(') ? /[.,;:!?]+$/ : /[.,;:!?)]+$/, '')}`;
          // `import-dead` reports a file that is missing.
          if (!mangledTo || /\.md$/.test(word)) return [];
          const quote: Fix = (draft) => {
            const text = readExactText(draft.files, path) ?? '';
            const sites = trustedViewOf(
              { ...fleet, files: draft.files },
              client,
              launchDir,
            ).unfollowed.filter((one) => one.path === path && one.written === written);
            draft.write(
              path,
              sites.reduceRight(
                (all, { start }) => `${all.slice(0, start)}\`${word}\`${all.slice(start + word.length)}`,
                text,
              ),
            );
          };
          // In a shell command, backticks would run the word.
          const source = { text: readText(fleet.files, path) ?? '' };
          const isInCode = unfollowed.some(
            (one) =>
              one.path === path &&
              one.written === written &&
              (codeAt(source, one.start) || INDENTED_CODE.test(source.text.split('\n')[one.line - 1] ?? '')),
          );
          const message = `${client.label} takes @${written} for an import, and gives the model an error in its place.`;
          return [
            {
              ...location,
              severity: 'warning',
              message,
              fix: isInCode ? 'Put the code between fences of three backticks.' : 'Put it in backticks.',
              autofix: isInCode ? undefined : firstSafe(fleet, [quote], () => true),
            },
          ];
        }
        if (isCured(fleet)) return [];
        const means = client.otherRootFiles;
        const name = portablePath(fleet.root, target);
        const listed =
          means.by === 'config' &&
          means.format === 'json' &&
          isInside(fleet.root, target) &&
          reason === 'plain-text';
        const autofix = listed
          ? firstSafe(fleet, [(draft) => addToConfig(draft, fleet.root, means, name)], isCured)
          : undefined;
        const otherwise =
          reason === 'form'
            ? 'Put the import on a line of its own.'
            : `Move its text into ${showPath(fleet, path)}, or write "Read ${name} first" here and import it from a file that only Claude Code reads.`;
        return [
          {
            ...location,
            severity: isInside(fleet.root, target) ? severityOfLoss(fleet) : 'info',
            message: `${client.label} gets nothing of ${showPath(fleet, target)}: ${WHY[reason]}.`,
            fix: autofix ? wordsFor(means, name) : otherwise,
            autofix,
          },
        ];
      }),
  ),
  examples: () => ({
    bad: { ...CODEX, 'AGENTS.md': 'Be brief.\n\n@style.md\n' },
    good: { ...CODEX, 'AGENTS.md': 'Be brief.\n\nUse tabs.\n' },
  }),
};

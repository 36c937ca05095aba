import { basename, dirname, join } from 'node:path';
import { formatNumber, isInside, readExactText, readText, withoutBom } from '@memfleet/base/files';
import { leftOutOfClones } from '@memfleet/base/git';
import { bodyStart } from '@memfleet/base/markdown';
import type { Draft } from '@memfleet/history/plan';
import { codeAt } from '@memfleet/instructions';
import { showPath } from '@memfleet/model';
import { linesIn, trustedViewOf } from '@memfleet/model/clients';
import { type Fix, firstSafe } from '../clients/checked.ts';
import { addImport, importLineFor } from '../clients/imports.ts';
import { forEachView } from '../clients/views.ts';
import type { AgentProblem, Rule } from '../rule.ts';

const COPILOT = { 'AGENTS.md': 'Use tabs.\n', '.github/agents/.gitkeep': '' };

export const clientTwice: Rule = {
  id: 'client-twice',
  summary: 'Another client loads one file twice.',
  explanation:
    'Copilot CLI reads AGENTS.md by itself, and again through a CLAUDE.md that imports it. A warning. `--fix` moves the import to `.claude/CLAUDE.md`, which only Claude Code reads. A rule needs no import at all. Below other text, the path stays in backticks.',
  check: forEachView(({ twice, launchDir }, fleet, client) =>
    twice.map((arrivals): AgentProblem => {
      const {
        path = '',
        arrives = '',
        importedBy: site,
      } = arrivals.findLast(({ importedBy }) => importedBy) ?? arrivals[1] ?? {};
      const subject = showPath(fleet, path);
      const common = { severity: 'warning', subject, size: arrives.length } as const;
      const gets = `${client.label} gets the ${formatNumber(arrives.length)} chars of ${subject} ${arrivals.length > 2 ? `${arrivals.length} times` : 'twice'}`;
      if (!site) return { ...common, file: path, message: `${gets}.`, fix: 'Keep one of the links to it.' };

      const means = client.otherRootFiles;
      const location = {
        ...common,
        file: site.path,
        line: site.line,
        message: `${gets}, once through this import.`,
      };
      // The import must stay, since settings may be one user's, and do not apply in a subfolder.
      if (
        means.by === 'config' &&
        arrivals.some(({ depth }) => depth === 0) &&
        !client.rootFiles.includes(basename(path))
      )
        return {
          ...location,
          fix: `Take "${basename(path)}" out of ${means.key.join('.')} in the settings, and import each such file from a ${client.rootFiles[0]} beside it.`,
        };

      const isOfClaude = site.path.endsWith('CLAUDE.md');
      const host = join(dirname(site.path), '.claude', 'CLAUDE.md');
      // Claude Code loads such a rule by itself, unless its frontmatter scopes it.
      const isOwnRule =
        isInside(join(dirname(host), 'rules'), path) && !bodyStart(readText(fleet.files, path) ?? '');
      const needsHost = isOfClaude && !isOwnRule;
      const fix: Fix = (draft) => {
        const rest = withoutImport(draft, site.path, path);
        if (isOfClaude && !withoutBom(rest).trim()) draft.remove(site.path);
        else draft.write(site.path, rest);
        if (needsHost) addImport(draft, host, path);
      };
      const isOnce = (after: typeof fleet) =>
        trustedViewOf(after, client, launchDir).loaded.filter((one) => one.path === path).length === 1;
      const autofix = fleet.files.isLink(site.path) ? undefined : firstSafe(fleet, [fix], isOnce);
      const isIgnored = !autofix && leftOutOfClones(fleet, [host]).size > 0;
      return {
        ...location,
        fix: needsHost
          ? `Take the import out, and put ${importLineFor(host, path)} in ${showPath(fleet, host)}.${isIgnored ? ' git ignores that file, so commit it with `git add --force`.' : ''}`
          : 'Take the import out.',
        autofix,
      };
    }),
  ),
  examples: () => ({
    bad: { ...COPILOT, 'CLAUDE.md': '@AGENTS.md\n' },
    good: { ...COPILOT, '.claude/CLAUDE.md': '@../AGENTS.md\n' },
  }),
};

/** The text of a file without its import of the target. Words above an import may be about it, so there the path stays. */
function withoutImport({ files }: Draft, file: string, target: string): string {
  const source = { text: readExactText(files, file) ?? '' };
  return source.text
    .replace(/^\uFEFF?[ \t]*@(\S+)[ \t]*(?:\r?\n|$)/gm, (line, path: string, at: number) => {
      if (join(dirname(file), path) !== target || codeAt(source, at)) return line;
      const isAtTop = linesIn(source.text.slice(0, at)).every(
        (one, nth) => nth === 0 && one.startsWith('# '),
      );
      return isAtTop ? '' : line.replace(`@${path}`, () => `\`${path}\``);
    })
    .replace(/^(?:\r?\n)+/, '');
}

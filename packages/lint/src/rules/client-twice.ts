import { dirname, join } from 'node:path';
import { formatNumber, readExactText, withoutBom } from '@memfleet/base/files';
import { leftOutOfClones } from '@memfleet/base/git';
import type { Draft } from '@memfleet/history/plan';
import { showPath } from '@memfleet/model';
import { trustedViewOf } from '@memfleet/model/clients';
import { type Fix, firstSafe } from '../clients/checked.ts';
import { addImport, importLineFor } from '../clients/imports.ts';
import { forEachView } from '../clients/views.ts';
import type { AgentProblem, Rule } from '../rule.ts';

const COPILOT = { 'AGENTS.md': 'Use tabs.\n', '.github/agents/.gitkeep': '' };

export const clientTwice: Rule = {
  id: 'client-twice',
  summary: 'Another client loads one file twice.',
  explanation:
    'Copilot CLI reads AGENTS.md by itself, and again through a CLAUDE.md that imports it. A warning. `--fix` moves the import to `.claude/CLAUDE.md`, which only Claude Code reads.',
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

      const isOfClaude = site.path.endsWith('CLAUDE.md');
      const host = join(dirname(site.path), '.claude', 'CLAUDE.md');
      const fix: Fix = (draft) => {
        const rest = withoutImport(draft, site.path, path);
        if (isOfClaude && !withoutBom(rest).trim()) draft.remove(site.path);
        else draft.write(site.path, rest);
        if (isOfClaude) addImport(draft, host, path);
      };
      const isOnce = (after: typeof fleet) =>
        trustedViewOf(after, client, launchDir).loaded.filter((one) => one.path === path).length === 1;
      const autofix = fleet.files.isLink(site.path) ? undefined : firstSafe(fleet, [fix], isOnce);
      const isIgnored = !autofix && leftOutOfClones(fleet, [host]).size > 0;
      return {
        ...common,
        file: site.path,
        line: site.line,
        message: `${gets}, once through this import.`,
        fix: isOfClaude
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

/** The text of a file, less the lines that only import the target. */
function withoutImport({ files }: Draft, file: string, target: string): string {
  const isImport = (line: string) => /^@\S+$/.test(line) && join(dirname(file), line.slice(1)) === target;
  return (readExactText(files, file) ?? '')
    .split(/(?<=\n)/)
    .filter((line) => !isImport(line.trim()))
    .join('')
    .replace(/^(?:\r?\n)+/, '');
}

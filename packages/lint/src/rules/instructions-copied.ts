import { basename, dirname, join } from 'node:path';
import {
  excerpt,
  type FileView,
  isInside,
  lineAt,
  lineEndingOf,
  listOf,
  mayHoldCredential,
  memoize,
  plural,
  portablePath,
  readExactText,
  readText,
  selfAndAncestors,
} from '@memfleet/base/files';
import { leftOutOfClones } from '@memfleet/base/git';
import { applyEdits, findLinkTargets, readInstructions } from '@memfleet/base/markdown';
import { type Fleet, showPath } from '@memfleet/model';
import { clientsInUse } from '@memfleet/model/clients';
import { type Fix, firstSafe } from '../clients/checked.ts';
import { differenceOf } from '../clients/difference.ts';
import { importLineFor } from '../clients/imports.ts';
import { type Twin, twinsIn } from '../clients/twins.ts';
import { nestedDirsOf } from '../clients/views.ts';
import { type AgentProblem, forEachAgent, type Rule } from '../rule.ts';

/** Marks a file that a tool generates, which would overwrite any fix. */
const GENERATED = /<!--[^>]*(?:generated|do not edit|:start\b|\bbegin\b)[^>]*-->/i;
const RULES = '- Use tabs.\n- Run the tests before a commit.\n';

export const instructionsCopied: Rule = {
  id: 'instructions-copied',
  summary: 'AGENTS.md, CLAUDE.md or the file of another client are copies of each other.',
  explanation:
    'Each client then follows its own version. A warning once they differ, and info while they are equal. `--fix` keeps one, adds the lines that only the other has, and has each client in use [load it once](clients.md#one-source). Where they word one thing in two ways, it shows both and changes nothing.',
  check(contexts, fleet) {
    const problemsIn = memoize((dir: string) =>
      twinsIn(fleet)(dir).flatMap((twin) => problemOf(fleet, dir, twin) ?? []),
    );
    const nested = clientsInUse(fleet).length > 0 ? nestedDirsOf(fleet) : [];
    return forEachAgent(({ agent }) =>
      [...selfAndAncestors(agent.dir), ...nested.filter((dir) => isInside(agent.dir, dir))]
        .filter((dir) => isInside(fleet.root, dir))
        .flatMap((dir) => problemsIn(dir)),
    )(contexts, fleet);
  },
  examples: () => ({
    bad: { 'AGENTS.md': RULES, 'CLAUDE.md': `${RULES}- Never push to main.\n` },
    good: { 'AGENTS.md': `${RULES}- Never push to main.\n`, 'CLAUDE.md': '@AGENTS.md\n' },
  }),
};

const quoted = (lines: string[]) =>
  listOf(
    lines.map((line) => `"${excerpt(line, 70)}"`),
    2,
  );

/**
 * Shows a long line from shortly before its first difference, unless the cut could keep a credential from being masked.
 */
function fromDifference(line: string, other: string): string {
  const start = line.lastIndexOf(' ', line.split('').findIndex((char, at) => char !== other[at]) - 30);
  return start > 50 && !line.split(' ').some(mayHoldCredential)
    ? `…${excerpt(line.slice(start), 100)}`
    : excerpt(line, 120);
}

/** The text of the copy, with its links and imports written so that they find their files from the source's folder. */
function asInSource(files: FileView, { path, source }: Twin, whole = ''): string {
  const text = whole.replace(/^\uFEFF?@(\S+)\s*/gm, (line, to) =>
    join(dirname(path), to) === source ? '' : line,
  );
  if (dirname(path) === dirname(source)) return text;
  const imports = readInstructions(text).imports.map(({ start }) => start + 1);
  const edits = [...findLinkTargets(text).map(({ start }) => start), ...imports].flatMap((start) => {
    const written = /^[\w.][\w./-]*\w/.exec(text.slice(start))?.[0];
    if (!written || !files.stat(join(dirname(path), written))) return [];
    return {
      start,
      end: start + written.length,
      text: portablePath(dirname(source), join(dirname(path), written)),
    };
  });
  return applyEdits(text, edits);
}

function problemOf(fleet: Fleet, dir: string, twin: Twin): AgentProblem | undefined {
  const [source, copy] = [
    readText(fleet.files, twin.source) ?? '',
    asInSource(fleet.files, twin, readText(fleet.files, twin.path)),
  ];
  const [sourceName, copyName] = [twin.source, twin.path].map((path) => showPath(fleet, path));
  const { inSource, inCopy, rivals } = differenceOf(source, copy);
  const isEqual = inSource.length + inCopy.length + rivals.length === 0;
  const isGenerated = [source, copy].some((text) => GENERATED.test(text.slice(0, 500)));
  if (isEqual && isGenerated) return undefined;
  const rivalling = rivals.flat();
  const only = (name = '', lines: string[]) => {
    const own = lines.filter((line) => !rivalling.includes(line));
    return own.length > 0 ? [`Only ${name} has ${quoted(own)}.`] : [];
  };
  const differences = [
    ...rivals
      .slice(0, 3)
      .map(
        ([was, now]) =>
          `${sourceName} says "${fromDifference(was, now)}", where ${copyName} says "${fromDifference(now, was)}".`,
      ),
    ...(rivals.length > 3
      ? [`${plural(rivals.length - 3, 'more line differs', 'more lines differ')} in that way.`]
      : []),
    ...only(sourceName, inSource),
    ...only(copyName, inCopy),
  ];
  // Trying a fix in each subfolder would make lint slow.
  const mayFix = fleet.agents.some((agent) => isInside(dir, agent.dir));
  const autofix = mayFix && rivals.length === 0 && !isGenerated ? oneSource(fleet, dir, twin) : undefined;
  const how = autofix
    ? `Keep the text in ${sourceName} alone, as --fix does.`
    : `${isEqual ? 'Make' : `Put the right ${rivals.length > 0 ? 'wording' : 'lines'} in ${sourceName}. Then make`} ${copyName} ${isGenerated ? 'anew with the tool that writes it' : `a link to it${mayFix ? ', or let --fix do the rest once they agree' : ''}`}.`;
  return {
    severity: isEqual ? 'info' : 'warning',
    file: twin.path,
    line: lineAt(copy, Math.max(0, copy.indexOf(rivals[0]?.[1] ?? inCopy[0] ?? '\0'))),
    message: isEqual
      ? `This is a copy of ${sourceName}, so an edit to one will reach only some clients.`
      : `This and ${sourceName} are copies that have drifted apart. ${differences.join(' ')}`,
    fix: (!autofix && adviceForIgnored(fleet, twin)) || how,
    size: inSource.length + inCopy.length,
    autofix,
  };
}

/** If git ignores only one of the two, the other is the team's, and must stay the source. */
function adviceForIgnored(fleet: Fleet, { path, source }: Twin): string | undefined {
  const [own, other] = leftOutOfClones(fleet, [path, source]);
  if (!own || other) return undefined;
  const team = own === path ? source : path;
  const [ownName, teamName] = [own, team].map((one) => showPath(fleet, one));
  return own.endsWith('CLAUDE.md')
    ? `git ignores ${ownName}. Keep only your own lines there, below ${importLineFor(own, team)}`
    : `git ignores ${ownName}. Put any line that the team needs in ${teamName}, and make ${ownName} a link to it.`;
}

/** A fix that keeps the text in the source alone. The simplest safe option is chosen. */
function oneSource(fleet: Fleet, dir: string, { path, source }: Twin): Fix | undefined {
  if ([path, source].some((file) => fleet.files.isLink(file))) return undefined;
  const replacing =
    (file: string, line: string): Fix =>
    (draft) => {
      const [text = '', copy = ''] = [source, path].map((one) => readExactText(draft.files, one));
      const { merged, rivals } = differenceOf(text, asInSource(draft.files, { path, source }, copy));
      // An earlier fix may have merged a third copy into the source, so check again.
      if (rivals.length > 0 || merged === undefined || (file !== path && draft.files.stat(file))) return;
      draft.write(source, merged);
      draft.remove(path);
      draft.write(file, line + lineEndingOf(copy));
    };
  const importIn = (file: string) => replacing(file, importLineFor(file, source));
  const name = basename(source);
  const fixes = path.endsWith('copilot-instructions.md')
    ? [replacing(path, `The instructions are in [${name}](${portablePath(dirname(path), source)}).`)]
    : // Copilot loads both CLAUDE.md and what it imports, and never reads the one in .claude.
      [
        importIn(path),
        ...(path === join(dir, 'CLAUDE.md') ? [importIn(join(dir, '.claude', 'CLAUDE.md'))] : []),
      ];
  return firstSafe(fleet, fixes, (after) => !twinsIn(after)(dir).some((twin) => twin.path === path));
}

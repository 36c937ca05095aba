import { basename, dirname, resolve } from 'node:path';
import {
  groupBy,
  isDir,
  isInside,
  lineAt,
  memoize,
  memoizeWeakly,
  pathIn,
  readJsonObject,
  selfAndAncestors,
  unique,
  unlessUnreadable,
} from '@memfleet/base/files';
import { changedLinesOf } from '@memfleet/base/git';
import {
  dirsEnteredBefore,
  dirsOf,
  isExcused,
  mayBeBanned,
  repoEntries,
  type Source,
} from '@memfleet/instructions';
import { type Fleet, showPath } from '@memfleet/model';
import type { Problem, Rule } from '../rule.ts';
import { adviceAmong } from '../shared/stale/nearest.ts';
import { sourcesIn } from '../shared/stale/survey.ts';
import { type CallInText, callsIn } from './script-missing/calls.ts';
import type { Offer, Tool } from './script-missing/tool.ts';

const running = (script: string) => ({
  'CLAUDE.md': `Before you commit, run \`npm run ${script}\`.\n`,
  'package.json': { scripts: { 'test:unit': 'vitest run' } },
});

const byDir = memoizeWeakly((manifests: string[]) => groupBy(manifests, dirname));

export const scriptMissing: Rule = {
  id: 'script-missing',
  summary: 'A command names a package script, a make target or a just recipe that does not exist.',
  explanation:
    'The agent runs it, fails, and guesses at another. A warning in instructions. Definitions, skills and memories are often written for any project, so there it is a warning only if git shows that the name once existed, and otherwise info. So it is in a negative sentence, which may ban the command. `pnpm x` may run a program, and counts only if `x` was once a script. With no `cd` or flag that says where, any manifest in the repo may have the name. A manifest that cannot be understood without running it raises nothing.',
  check(_, fleet) {
    const offersOf = memoize((tool: Tool) =>
      memoize((file: string) => unlessUnreadable(() => tool.offerOf(fleet, file))),
    );
    const everyManifest = memoize((tool: Tool) =>
      repoEntries(fleet).flatMap(({ dir, name }) => (tool.manifest.test(name) ? pathIn(dir, name) : [])),
    );
    const failing = sourcesIn(fleet).flatMap((source) =>
      callsIn(source).flatMap((call) => {
        const all = everyManifest(call.tool);
        const offers = (unlessUnreadable(() => manifestsFor(fleet, source, call, all)) ?? []).map(
          offersOf(call.tool),
        );
        const [offer] = offers;
        const name =
          call.next && /^[\w-]+$/.test(call.next) && offer?.isModule?.(call.name)
            ? `${call.name}::${call.next}`
            : call.name;
        const mayRun = (one: Offer | undefined) =>
          !one || one.has(name) || (call.mayBeProgram && one.hasProgram?.(name));
        return !offer || offers.some(mayRun) || isExcused(source, call) ? [] : { source, call, name, offer };
      }),
    );
    const pastLines = changedLinesOf(fleet, unique(failing.flatMap(({ offer }) => offer.files)));
    const pastNamesOf = memoize((tool: Tool) => new Set(tool.namesIn(pastLines)));

    return failing.flatMap(({ source, call, name, offer }): Problem[] => {
      const { tool, mayBeProgram, isLoose, start } = call;
      const onceExisted = pastNamesOf(tool).has(name.replace(/.*::/, ''));
      if (!onceExisted && (mayBeProgram || isLoose)) return [];
      const isForThisRepo = source.kind === 'instructions' || source.kind === 'other';
      return [
        {
          agents: source.agents,
          severity: onceExisted || (isForThisRepo && !mayBeBanned(source, call)) ? 'warning' : 'info',
          file: source.file,
          line: lineAt(source.text, start),
          subject: `${tool.noun} ${name}`,
          message: `This runs the ${tool.noun} "${name}", which ${showPath(fleet, offer.files[0] as string)} ${onceExisted ? 'no longer has' : 'does not have'}.`,
          fix: adviceAmong(name, offer.names),
        },
      ];
    });
  },
  examples: () => ({ bad: running('test:units'), good: running('test:unit') }),
};

/** The manifests that a call may mean, likeliest first. Empty if the call's directory is unknown. */
function manifestsFor(fleet: Fleet, source: Source, call: CallInText, all: string[]): string[] {
  const { files, root } = fleet;
  const entered = dirsEnteredBefore(source, call.start);
  const last = entered.at(-1);
  const starts = dirsOf(fleet, source)
    .flatMap((dir) => (last ? [resolve(dir, ...entered.map((one) => one.dir)), resolve(dir, last.dir)] : dir))
    .map((dir) => resolve(dir, call.dir ?? ''))
    .filter((dir) => isInside(root, dir) && isDir(files, dir));
  const { file, workspace } = call;
  if (starts.length === 0) return [];
  if (file)
    return starts.map((dir) => resolve(dir, file)).filter((path) => isInside(root, path) && files.stat(path));
  if (workspace)
    return all.filter((path) => {
      const name = String(readJsonObject(files, path).name);
      return (
        [name, basename(name)].includes(workspace) ||
        starts.some((dir) => resolve(dir, workspace) === dirname(path))
      );
    });

  const nearest = starts.flatMap((dir) =>
    selfAndAncestors(dir)
      .flatMap((above) => byDir(all).get(above) ?? [])
      .slice(0, 1),
  );
  // A folder that the scan of the repo skips may have a manifest of its own.
  const isUnseen = starts.some((dir) =>
    files.list(dir).some(({ name }) => call.tool.manifest.test(name) && !all.includes(pathIn(dir, name))),
  );
  if (nearest.length === 0 || isUnseen) return [];
  const hasExplicitDir = call.dir !== undefined || last?.isOnSameLine;
  return hasExplicitDir && !call.isForAll ? nearest : unique([...nearest, ...all]);
}

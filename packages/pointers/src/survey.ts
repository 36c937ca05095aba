import { basename, dirname, relative } from 'node:path';
import { groupBy, isInside, listOf, portablePath, unique } from '@memfleet/base/files';
import { isMarkdown } from '@memfleet/base/markdown';
import { citesFile } from '@memfleet/instructions';
import {
  contextOf,
  type Fleet,
  type Instruction,
  importChain,
  readFrontmatterFile,
  SKIP_NOTES,
} from '@memfleet/model';
import { type Classification, classify, type ImportKind } from './classify.ts';
import { isConditional } from './condition.ts';
import { assertGlobsMatch, isSectionId, matcher } from './globs.ts';
import type { Use } from './use.ts';

export interface PointerOptions {
  /** Globs of the only files to rewrite, whatever their kind. */
  only?: string[];
  /** Globs of files to leave imported, or the ids of inline sections to leave. */
  keep?: string[];
  /** Globs of files to rewrite whatever the other options say, or the ids of inline sections to move. */
  move?: string[];
  /** Rewrites conventions too. */
  all?: boolean;
  /** Also moves persona sections that are written into a CLAUDE.md to a file of their own. */
  inline?: boolean;
  /** Texts that mark more headings as those of such sections. */
  section?: string[];
}

/** A file that is imported somewhere, and what becomes of its imports. */
export interface ImportedFile {
  path: string;
  kind: ImportKind;
  reason: string;
  chars: number;
  uses: Use[];
  /** Why it stays an import, if it does. */
  keptBecause: string | undefined;
}

/**
 * Whether an import loads or could start to: an empty file may get text, and a repeated import loads once the earlier
 * one is gone.
 */
export const isLive = ({ file }: Use): boolean =>
  [undefined, 'empty', 'repeat', 'cycle'].includes(file.skipped);

/**
 * A subagent whose definition cites the file. `roles` are the definitions that main threads run as: those are skipped,
 * since a main thread keeps its persona anyway.
 */
function subagentCiting(fleet: Fleet, uses: Use[], roles: Set<string | undefined>): string | undefined {
  const citing = uses.flatMap(({ agent, file }) =>
    contextOf(fleet, agent).definitions.filter(
      ({ path, description, prompt }) =>
        !roles.has(path) &&
        unique([file.path, file.realPath]).some((name) =>
          citesFile(`${description}\n${prompt}`, portablePath(fleet.root, name)),
        ),
    ),
  );
  return citing[0]?.name;
}

/** `extracted` are files that were just made from inline sections. They become pointers whatever the globs say. */
export function surveyImports(
  fleet: Fleet,
  options: PointerOptions,
  extracted: readonly string[] = [],
): ImportedFile[] {
  const config = fleet.config.pointers;
  const only = options.only?.length ? options.only : (config?.only ?? []);
  const [isMoved, isChosen, isKept] = [
    matcher(fleet, options.move ?? []),
    matcher(fleet, only),
    matcher(fleet, [...(options.keep ?? []), ...(config?.keep ?? [])]),
  ];
  const selected = new Set(fleet.selected);
  const contexts = fleet.agents
    .map((agent) => contextOf(fleet, agent))
    .filter((context) => !context.instructionsOffBecause);
  const isScoped = (path: string) => Boolean(readFrontmatterFile(fleet.files, path)?.fields.paths);
  const loadedAnyway = new Set(
    contexts.flatMap(({ instructions }) =>
      instructions
        .filter(
          ({ importedBy, skipped, realPath }) =>
            !importedBy && (!skipped || (skipped === 'repeat' && !isScoped(realPath))),
        )
        .map(({ realPath }) => realPath),
    ),
  );
  const allUses = contexts.flatMap(({ agent, instructions }) =>
    instructions
      .filter(
        (file): file is Use['file'] =>
          Boolean(file.importedBy) && fleet.files.stat(file.path)?.kind === 'file',
      )
      .map((file) => ({ agent, file })),
  );

  const importsIn = groupBy(allUses, ({ agent, file }) => `${agent.name} ${dirname(file.realPath)}`);
  const roles = new Set(contexts.map(({ role }) => role?.path));
  const verdicts = new Map<string, Classification>();
  // A condition in a persona's own text reaches the agent along with that persona.
  const hasCondition = (file: Instruction) =>
    (verdicts.get(file.importedBy?.file.realPath ?? '')?.kind ?? 'convention') === 'convention' &&
    isConditional(file);
  const surveyed = [...groupBy(allUses, ({ file }) => file.realPath)].map(([path, uses]): ImportedFile => {
    const { file } = uses.find((use) => use.file.document) ?? (uses[0] as Use);
    const names = new Set(
      uses.filter(({ agent }) => !agent.isRoot).map(({ agent }) => agent.name.toLowerCase()),
    );
    const inRepo = isInside(fleet.root, path) ? relative(fleet.root, path) : basename(path);
    const verdict = classify(file, inRepo, {
      agentNames: names,
      parent: verdicts.get(file.importedBy.file.realPath),
      siblings: uses
        .flatMap(({ agent }) => importsIn.get(`${agent.name} ${dirname(path)}`) ?? [])
        .map((use) => use.file.path),
      isInAgentsDir: uses.some(
        ({ agent }) => !agent.isRoot && agent.dir !== fleet.root && isInside(agent.dir, path),
      ),
    });
    verdicts.set(path, verdict);

    const whyKept = () => {
      const live = uses.filter(isLive);
      const others = unique(live.filter(({ agent }) => !selected.has(agent)).map(({ agent }) => agent.name));
      const importers = live.map((use) => use.file.importedBy.file.realPath);
      if (live.length === 0) return `it does not load: ${SKIP_NOTES[file.skipped ?? 'missing']}`;
      if (extracted.includes(path)) return undefined;
      const isForced = isMoved(uses);
      if (!isForced && isKept(uses)) return 'you asked to keep it';
      if (!isForced && only.length > 0 && !isChosen(uses)) return 'you chose other files';
      const followsDefaults = !isForced && only.length === 0;
      if (followsDefaults && verdict.kind === 'convention' && !(options.all ?? config?.all))
        return 'subagents need conventions';
      const citer = followsDefaults && subagentCiting(fleet, live, roles);
      if (citer) return `the subagent ${citer} cites it`;
      const chains =
        followsDefaults && verdict.kind === 'persona'
          ? live.flatMap((use) => [use.file, ...importChain(use.file)])
          : [];
      if (chains.some(hasCondition))
        return 'the text gives it under a condition, which a hook would leave out (if it always holds, name it with --move)';
      if (loadedAnyway.has(path)) return 'the client loads it without the import too';
      if (others.length > 0) return `it also reaches ${listOf(others)}`;
      if (importers.some((importer) => !isInside(fleet.root, importer)))
        return 'a file outside the repo imports it';
      if (importers.some((importer) => !isMarkdown(importer)))
        return 'a file that is not Markdown imports it';
      if (followsDefaults && !isInside(fleet.root, path))
        return 'it is outside the repo (name it with --move)';
      if (!isInside(fleet.root, path) && !isInside(fleet.files.realPath(fleet.environment.home), path))
        return 'it is outside both the repo and your home';
      return undefined;
    };
    return { path, ...verdict, chars: file.document?.visible.length ?? 0, uses, keptBecause: whyKept() };
  });

  assertGlobsMatch(fleet, '--only', options.only ?? [], allUses);
  assertGlobsMatch(fleet, '--move', options.move?.filter((glob) => !isSectionId(glob)) ?? [], allUses);
  return surveyed.filter(({ uses }) => uses.some(({ agent }) => selected.has(agent)));
}

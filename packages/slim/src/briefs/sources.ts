import { join } from 'node:path';
import {
  encodingProblem,
  isInside,
  memoize,
  memoizeWeakly,
  portablePath,
  sumOf,
  unique,
} from '@memfleet/base/files';
import { isTracked, privateAmong } from '@memfleet/base/git';
import { type Section, sectionsOfFile } from '@memfleet/instructions';
import {
  type Agent,
  type AgentContext,
  contextOf,
  type Fleet,
  type Instruction,
  importChain,
  namesAFile,
} from '@memfleet/model';
import { shortHash } from '@memfleet/model/hook-script';
import { notToCopy } from '../privacy.ts';
import { listedHashes } from './list.ts';

/** The instructions that every clone has for a session in one directory. Only these are copied into briefs. */
export interface Sources {
  files: Instruction[];
  readonly sections: Section[];
  chars: number;
  /** The imports of those files that are personal, ignored, missing or outside the repo. */
  personalImports: string[];
  /** The files that are left out only because git does not track them yet. */
  untracked: string[];
}

/** With the project's settings alone, so that nothing personal decides what is committed. */
const plainSessionIn = (dir: string): Agent => ({
  name: dir,
  dir,
  configDir: join(dir, 'no config dir'),
  launch: { settingSources: ['project'] },
  isRoot: false,
  reason: '',
});

/** Sections are compared by identity, so each file is divided once. */
const sectionsAt = memoizeWeakly((fleet: Fleet) => memoize((path: string) => sectionsOfFile(fleet, path)));

/** The untracked files, which may be private. That holds only if some instructions or definitions are committed. */
function untrackedAmong({ fleet, definitions }: AgentContext, paths: string[]): string[] {
  const others = definitions.map(({ path }) => path);
  const hasCommitted = [...paths, ...others].some(
    (path) => isInside(fleet.root, path) && isTracked(fleet, path),
  );
  // An untracked file whose text is already in the briefs is not private. It may be a rename that is not committed yet.
  const isInBriefs = (path: string) =>
    sectionsAt(fleet)(path).every(({ text }) => listedHashes(fleet).has(shortHash(text)));
  return hasCommitted ? paths.filter((path) => !isTracked(fleet, path) && !isInBriefs(path)) : [];
}

/** Fills git's cache for every agent's files in one call, since starting git takes longer than all else here. */
const askGitOnce = memoizeWeakly((fleet: Fleet) =>
  privateAmong(
    fleet,
    unique(
      fleet.agents.flatMap((agent) => contextOf(fleet, agent).instructions.map(({ realPath }) => realPath)),
    ).filter((path) => isInside(fleet.root, path)),
  ),
);

export const sourcesIn = memoizeWeakly((fleet: Fleet) =>
  memoize((dir: string): Sources => {
    const { root } = fleet;
    const context = contextOf(fleet, plainSessionIn(dir));
    const all = context.instructions;
    const inRepo = all.filter(({ path, realPath }) => isInside(root, path) && isInside(root, realPath));
    const paths = unique(inRepo.flatMap(({ realPath, skipped }) => (skipped === 'missing' ? [] : realPath)));
    askGitOnce(fleet);
    const hidden = notToCopy(fleet, paths);
    const untracked = untrackedAmong(context, paths).filter((path) => !hidden.has(path));
    const isCommitted = (file: Instruction) =>
      [file, ...importChain(file)].every(
        (one) => inRepo.includes(one) && !hidden.has(one.realPath) && !untracked.includes(one.realPath),
      );
    const files = all.filter(
      (file) =>
        !file.skipped && isCommitted(file) && !encodingProblem(fleet.files.read(file.realPath) as Uint8Array),
    );
    let sections: Section[] | undefined;
    const personalImports = all.flatMap((file) => {
      const { importedBy, path, skipped } = file;
      if (!importedBy || !isCommitted(importedBy.file) || !namesAFile(importedBy.at)) return [];
      if (isCommitted(file) && skipped !== 'missing') return [];
      return isInside(root, path) ? portablePath(root, path) : importedBy.at.path;
    });
    return {
      files,
      // Lint needs only the sizes, unless there are briefs.
      get sections() {
        sections ??= files.flatMap(({ realPath }) => sectionsAt(fleet)(realPath));
        return sections;
      },
      chars: sumOf(files, ({ document }) => document?.visible.length ?? 0),
      untracked: untracked.filter((path) => all.some((file) => file.realPath === path && !file.skipped)),
      personalImports: unique(personalImports),
    };
  }),
);

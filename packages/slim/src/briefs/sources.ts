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
  /** What those files import that is personal, ignored or outside the repo, as they write it. */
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

/** Beside committed instructions or definitions, an untracked file may be somebody's own. */
function untrackedAmong({ fleet, definitions }: AgentContext, paths: string[]): string[] {
  const others = definitions.map(({ path }) => path);
  const hasCommitted = [...paths, ...others].some(
    (path) => isInside(fleet.root, path) && isTracked(fleet, path),
  );
  // As after a rename that is not committed yet.
  const isInBriefs = (path: string) =>
    sectionsAt(fleet)(path).every(({ text }) => listedHashes(fleet).has(shortHash(text)));
  return hasCommitted ? paths.filter((path) => !isTracked(fleet, path) && !isInBriefs(path)) : [];
}

/** Starting git takes longer than all else here, so it is asked about every agent's files at once. */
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
    const isShared = (file: Instruction) =>
      [file, ...importChain(file)].every(
        (one) => inRepo.includes(one) && !hidden.has(one.realPath) && !untracked.includes(one.realPath),
      );
    const files = all.filter(
      (file) =>
        !file.skipped && isShared(file) && !encodingProblem(fleet.files.read(file.realPath) as Uint8Array),
    );
    let sections: Section[] | undefined;
    const personalImports = all.flatMap((file) => {
      const { importedBy, path, skipped } = file;
      if (!importedBy || !isShared(importedBy.file) || !namesAFile(importedBy.at)) return [];
      if (isShared(file) && skipped !== 'missing') return [];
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
      untracked,
      personalImports: unique(personalImports),
    };
  }),
);

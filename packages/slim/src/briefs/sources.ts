import { join } from 'node:path';
import {
  encodingProblem,
  isInside,
  memoize,
  memoizeWeakly,
  portablePath,
  sumOf,
  unique,
} from '@memfleet/files';
import { privateAmong } from '@memfleet/git';
import { type Section, sectionsOfFile } from '@memfleet/instructions';
import {
  type Agent,
  contextOf,
  type Fleet,
  type Instruction,
  importChain,
  namesAFile,
} from '@memfleet/model';

/** The instructions that every clone has for a session in one directory. Only these are copied into briefs. */
export interface Sources {
  files: Instruction[];
  sections: Section[];
  chars: number;
  /** What those files import that is personal, ignored or outside the repo, as they write it. */
  personalImports: string[];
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
export const sectionsAt = memoizeWeakly((fleet: Fleet) =>
  memoize((path: string) => sectionsOfFile(fleet, path)),
);

export const sourcesIn = memoizeWeakly((fleet: Fleet) =>
  memoize((dir: string): Sources => {
    const { root } = fleet;
    const all = contextOf(fleet, plainSessionIn(dir)).instructions;
    const inRepo = all.filter(({ path, realPath }) => isInside(root, path) && isInside(root, realPath));
    const hidden = privateAmong(fleet, unique(inRepo.map(({ realPath }) => realPath)));
    const isShared = (file: Instruction) =>
      [file, ...importChain(file)].every((one) => inRepo.includes(one) && !hidden.has(one.realPath));
    const files = all.filter(
      (file) =>
        !file.skipped && isShared(file) && !encodingProblem(fleet.files.read(file.realPath) as Uint8Array),
    );
    const sections = files.flatMap(({ realPath }) => sectionsAt(fleet)(realPath));
    const personalImports = all.flatMap((file) => {
      const { importedBy, path, skipped } = file;
      if (!importedBy || !isShared(importedBy.file) || !namesAFile(importedBy.at)) return [];
      if (isShared(file) && skipped !== 'missing') return [];
      return isInside(root, path) ? portablePath(root, path) : importedBy.at.path;
    });
    return {
      files,
      sections,
      chars: sumOf(files, ({ document }) => document?.visible.length ?? 0),
      personalImports: unique(personalImports),
    };
  }),
);

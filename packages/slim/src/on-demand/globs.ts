import { MemfleetError } from '@memfleet/base/files';
import ignore from 'ignore';

export const partsOf = (glob: string) =>
  (glob.match(/(?:\{[^}]*\}+|[^,])+/g) ?? []).map((part) => part.trim());

function expandBraces(glob: string): string[] {
  const [, before, choices, after] = /^(.*)\{([^{}]*)\}(.*)$/.exec(glob) ?? [];
  return choices?.split(',').flatMap((choice) => expandBraces(before + choice + after)) ?? [glob];
}

/** The client splits at commas, expands braces, drops a final `/**`, and reads what is left as lines of a .gitignore. */
export function matcherOf(glob: string): (file: string) => boolean {
  const patterns = partsOf(glob).flatMap(expandBraces);
  const matcher = ignore({ allowRelativePaths: true }).add(patterns.map((one) => one.replace(/\/\*\*$/, '')));
  return (file) => matcher.ignores(file);
}

/** Whether a rule with these `paths:` would load for some of the files, and each part that selects has a match. */
const wouldLoad = (glob: string, files: string[]): boolean =>
  [glob, ...partsOf(glob).filter((part) => !part.startsWith('!'))].every((one) => files.some(matcherOf(one)));

export const escapeGlob = (path: string): string => path.replace(/(?<!\\)[[\]]/g, '\\$&');

/** Refuses a glob that would always or never load. `files` are relative to `base`, and `base` to the root. */
export function assertScopes(glob: string, files: string[], base: string): void {
  const isForAll = partsOf(glob).some((part) => /^\*\*(?:\/\*\*)?$/.test(part));
  if (!isForAll && wouldLoad(glob, files)) return;
  const plain = partsOf(glob)
    .map((part) =>
      part
        .replace(/\\(?![[\]])/g, '/')
        .replace(/^\.\//, '')
        .replace(/[@+]\(([^()]*)\)/g, (_, choices: string) => `{${choices.replaceAll('|', ',')}}`),
    )
    .map((part) => (part.startsWith(`${base}/`) ? part.slice(base.length + 1) : part))
    .join(',');
  const spelling = !isForAll && [plain, escapeGlob(plain)].find((one) => wouldLoad(one, files));
  throw new MemfleetError(
    `a rule for "${glob}" would ${isForAll ? 'always load' : 'never load: as Claude Code reads it, it matches no file'}`,
    {
      code: 'usage',
      nextStep: spelling
        ? `Write paths:${spelling}`
        : 'Name the files that it is for as in a .gitignore, such as paths:src/api/**',
    },
  );
}

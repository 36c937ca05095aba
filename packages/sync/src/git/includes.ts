import { dirname, resolve } from 'node:path';
import { expandHome, unique } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';

export const LIST_CONFIG = ['config', '--list', '--show-origin', '-z'];

const entriesOf = (listing: string, from: string) =>
  [...listing.matchAll(/([^\0]*)\0([^\0\n]*)\n?([^\0]*)\0/g)].flatMap(
    ([, origin = '', key = '', value = '']) =>
      origin.startsWith('file:') ? { file: resolve(from, origin.slice('file:'.length)), key, value } : [],
  );

/**
 * The files that the user's own config includes only in this project, as with `includeIf "gitdir:~/work/"`. They often
 * hold the credentials, and the history is kept elsewhere. The repo's own config is left out: it could name any program.
 */
export async function conditionalIncludes(
  { root, environment: { home } }: Pick<Fleet, 'root' | 'environment'>,
  configInProject: string,
  configInHistory: () => Promise<string>,
): Promise<string[]> {
  const entries = entriesOf(configInProject, root);
  const includes = entries.filter(({ key }) => /^include(?:if\..*)?\.path$/.test(key));
  if (includes.every(({ key }) => key === 'include.path')) return [];

  const everywhere = new Set(entriesOf(await configInHistory(), root).map(({ file }) => file));
  const usersOwn = new Set(everywhere);
  const conditional: string[] = [];
  for (const { file, key, value } of includes) {
    if (!usersOwn.has(file)) continue;
    const target = resolve(dirname(file), expandHome(value, home));
    usersOwn.add(target);
    if (key !== 'include.path' && !everywhere.has(target)) conditional.push(target);
  }
  return unique(conditional).filter((target) => entries.some(({ file }) => file === target));
}

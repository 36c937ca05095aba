import { dirname, resolve } from 'node:path';
import { type FileView, isFile, readText } from '@memfleet/base/files';
import { type Offer, type Tool, withoutFlags } from './tool.ts';

const VALUED = { '-f': 'file', '--justfile': 'file' } as const;
const PLAIN = /^-(?:[nqv]|-(?:dry-run|quiet|verbose|yes|unstable))$/;
const MODULE = /^mod\?? +([\w-]+)(?: +["']([^"'\n]+)["'])?/gm;

const namesIn = (lines: string) =>
  [
    ...lines.matchAll(
      /^(?:alias +([\w-]+) *:=|(?!(?:set|export|mod|import) .*(?::=|["']))@?([\w-]+)(?: [^\n]*?)?:(?!=))/gm,
    ),
  ].map(([, alias, recipe = '']) => alias ?? recipe);

export const justRecipes: Tool = {
  noun: 'recipe',
  manifest: /^\.?justfile$/i,
  callIn(_, args) {
    const parsed = withoutFlags(args, VALUED, PLAIN);
    const [name, next] = parsed?.words ?? [];
    return name && !/[./]/.test(name) ? { ...parsed, name, next } : undefined;
  },
  offerOf: ({ files }, file) => offerIn(files, file, new Set()),
  namesIn,
};

function offerIn(files: FileView, file: string, above: Set<string>): Offer | undefined {
  const paths = new Set([file]);
  const names: string[] = [];
  const modules = new Map<string, Offer | undefined>();
  for (const path of paths) {
    const text = above.has(path) ? undefined : readText(files, path);
    if (!text || /^set +fallback/m.test(text)) return undefined;
    names.push(...namesIn(text));
    for (const [, name = ''] of text.matchAll(/^import\?? +["']([^"'\n]+)/gm))
      paths.add(resolve(dirname(path), name));
    for (const [, name = '', given] of text.matchAll(MODULE)) {
      const found = [
        given ?? `${name}.just`,
        ...['mod.just', 'justfile', 'Justfile', '.justfile'].map((one) => `${given ?? name}/${one}`),
      ]
        .map((one) => resolve(dirname(path), one))
        .find((one) => isFile(files, one));
      modules.set(name, found ? offerIn(files, found, above.add(path)) : undefined);
    }
  }
  const inModules = [...modules].flatMap(
    ([name, offer]) => offer?.names.map((one) => `${name}::${one}`) ?? [],
  );
  return {
    names: [...names, ...inModules],
    files: [...paths, ...[...modules.values()].flatMap((offer) => offer?.files ?? [])],
    has(name) {
      const [first = '', rest] = name.split(/::(.*)/);
      return modules.has(first) ? !rest || (modules.get(first)?.has(rest) ?? true) : names.includes(name);
    },
    isModule: (name) => modules.has(name),
  };
}

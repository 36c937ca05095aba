import { basename } from 'node:path';
import { readText } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import type { ImportedFile } from './survey.ts';

const SAYS_LOADED =
  /auto[- ]?load|automatically (?:load|includ|import|read|inject)|(?:already|always|is|are) (?:loaded|imported|included|in (?:your )?context)|loaded (?:above|automatically)|常驻|常駐|自[动動](?:加[载載]|载入|載入|的に読)|已.{0,8}加[载載]|読み込まれ|загружа|загружен|подключ[её]н/i;
const NAMES_IMPORTS = /@-?imports?\b/i;

/** Lines that go on telling the agent that a file is imported, once it no longer is. */
export function findStaleProse(after: Fleet, leaving: ImportedFile[]): { file: string; lines: number[] }[] {
  const namesIn = new Map<string, Set<string>>();
  const watch = (file: string, name: string) => namesIn.set(file, (namesIn.get(file) ?? new Set()).add(name));
  for (const { path, uses } of leaving) {
    watch(path, basename(path));
    for (const { file } of uses) watch(file.importedBy.file.realPath, basename(path));
  }
  return [...namesIn].flatMap(([file, names]) => {
    const lines = (readText(after.files, file) ?? '').split('\n').flatMap((line, index) => {
      const isStale =
        NAMES_IMPORTS.test(line) ||
        (SAYS_LOADED.test(line) && [...names].some((name) => line.includes(name)));
      return isStale ? [index + 1] : [];
    });
    return lines.length > 0 ? [{ file, lines }] : [];
  });
}

import { isFile, readExactText, readText, withLineEnding } from '@memfleet/base/files';
import { readVisible } from '@memfleet/base/markdown';
import type { Draft } from '@memfleet/history/plan';
import { enableOrRemoveStyle, personaIn, withoutPersona } from '@memfleet/instructions';
import { type Agent, type Fleet, ownStyleOf } from '@memfleet/model';
import { type HookSite, keysIn, readManifest } from '@memfleet/model/hook-script';
import { corePath, readCore } from './core-file.ts';

import { locate } from './sources.ts';

/** A copy of a persona that has been taken away. */
export interface Withdrawn {
  file: string;
  sources: string[];
  /** Its passages that no source has, each under its heading. The caller must keep them. */
  ownText: string;
}

/** The lines that a core or a style puts around what it copies. */
const FRAME =
  /^(?:# (?:Cardinals: (?:who you are|your hard rules)|Character|Routing)|- `.+` has more on: .*|The above is an extract\. Before you start work, read the full files? first: `.*`\.)$/;
const FROM = /^From (.+):$/gm;
const HEADING = /^#{1,6} /;

export function withdrawCore(draft: Draft, fleet: Fleet, site: HookSite): Withdrawn | undefined {
  const core = readCore(fleet.files, site);
  if (!core) return undefined;
  const file = corePath(site);
  readExactText(fleet.files, file);
  const names = [...core.sources.keys(), ...(readManifest(fleet.files, site.dir)?.distill?.sources ?? [])];
  const sources = names.map((name) => locate(fleet, site.launchDir, name));
  draft.remove(file);
  const body = core.isHandEdited ? core.body : '';
  return { file, sources, ownText: ownTextIn(fleet, body, sources, names, core.taken) };
}

/** What somebody wrote in the style outside the copy stays there, and so does the style. */
export function withdrawStyle(draft: Draft, fleet: Fleet, agent: Agent): Withdrawn | undefined {
  const file = ownStyleOf(fleet, agent).path;
  if (personaIn(readText(draft.files, file) ?? '') === undefined) return undefined;
  const style = readExactText(draft.files, file) ?? '';
  const names: string[] = [];
  const copy = withLineEnding(personaIn(style) ?? '', '\n').replace(FROM, (line, name: string) => {
    if (!isFile(fleet.files, locate(fleet, agent.dir, name))) return line;
    names.push(name);
    return '';
  });
  draft.write(file, withoutPersona(style));
  enableOrRemoveStyle(draft, fleet, agent);
  const sources = names.map((name) => locate(fleet, agent.dir, name));
  return { file, sources, ownText: ownTextIn(fleet, copy, sources, names) };
}

/**
 * The passages of a copy that somebody wrote by hand. Each is kept whole, since a new line may mean nothing alone.
 * `taken` are the sentences that the sources once had.
 */
function ownTextIn(
  { files }: Fleet,
  copy: string,
  sources: string[],
  names: string[],
  taken = new Set<string>(),
): string {
  const keysOf = (text: string) => keysIn([{ text: text.replace(/^#{1,6} +|<\/?[\w-]+>/gm, '') }]);
  const texts = sources.map((path) => readText(files, path) ?? '');
  const tags = texts.flatMap((text) => text.match(/(?<=<)[\w-]+/g) ?? []);
  const today = new Set([...texts, ...texts.map(readVisible), ...names, ...tags].flatMap(keysOf));
  const isNew = (line: string) => keysOf(line).some((key) => !today.has(key) && !taken.has(key));
  const wasRemovedFromSources = (line: string) =>
    !isNew(line) && keysOf(line).length > 0 && !keysOf(line).some((key) => today.has(key));

  const kept: string[] = [];
  let headings: string[] = [];
  for (const passage of passagesOf(copy)) {
    const lines = passage.split('\n').filter((line) => !FRAME.test(line) && !wasRemovedFromSources(line));
    const isHeading = HEADING.test(passage) && !passage.includes('\n');
    if (isHeading) headings = headings.filter((above) => above.indexOf(' ') < passage.indexOf(' '));
    if (lines.some(isNew)) {
      kept.push(...headings, lines.join('\n'));
      headings = [];
    } else if (isHeading && !FRAME.test(passage)) headings.push(passage);
  }
  return kept.join('\n\n');
}

/** Divided by blank lines, but not inside a fence or after a line that introduces what follows. */
const passagesOf = (text: string): string[] =>
  text.match(/(?:^(`{3,}|~{3,})[\s\S]*?^\1|:\n\n(?=[^#])|.|\n(?=.*\S))+/gm)?.map((one) => one.trim()) ?? [];

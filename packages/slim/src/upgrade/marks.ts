import { basename, dirname, extname, join } from 'node:path';
import { excerpt, portablePath, readText } from '@memfleet/base/files';
import { outline } from '@memfleet/base/markdown';
import type { Draft } from '@memfleet/history/plan';
import { baseOf } from '@memfleet/instructions';
import type { Fleet } from '@memfleet/model';
import type { Moved } from './record.ts';

const NOTES = [
  '<!-- A hook gives this file to the main agent\\. Subagents do not get it, so put no hard rule here\\. -->',
  '<!-- Copied from \\S.* for subagents\\. Edit that file, and run `memfleet slim`\\. -->',
  '_Excerpt from `[^`\\n]+`\\._',
  '_Moved to \\[`[^`\\n]+`\\]\\(\\S+\\)\\._',
];
const NOTE = new RegExp(`(?:(?<=\\n)\\r?\\n)?(?<=^\\uFEFF?)(?:${NOTES.join('|')})[ \\t]*(?:\\r?\\n|$)`, 'gm');
const LISTED_POINTER = /^[-*+] `([^`\n]+)`(?: \([^()\n]*\))?: read it when (.*)(?:\r?\n)?/gm;
const EMPTY_LIST =
  /(?:\r?\n)?(?<=^\uFEFF?)## More instructions\s*?(?:(?![\s\S])|\n(?=\r?\n#{1,2} |#{1,2} ))/m;
const INLINE_POINTER = /`([^`\n]+)` \((?:read it when ([^()]*)\)|from the repo root\): read it when (.*))/g;
const USUAL = 'your task touches ';
/** The wording that slim wrote. If there is a second sentence, the user added it. */
const USUAL_IN_LIST = /^your task touches (?!.*\p{Ll}[.!] +\P{Ll}).*\.\s*$/u;

export const importOf = (file: string, target: string): string =>
  `@${portablePath(dirname(file), target)
    .replace(/^(?![\w.])/, './')
    .replaceAll(' ', '\\ ')}`;

/** A text without the notes and pointers that slim wrote, and with its imports again. The user's own words in a pointer stay. */
export function unmarked(draft: Draft, fleet: Fleet, moved: Moved[], file: string, text: string): string {
  const base = baseOf(fleet, file);
  /** A path from the root may still have the name that this agent's directory had. */
  const namedBy = (span: string, pointer: string) => {
    const target = join(pointer.includes(`${span}\` (from the repo root`) ? fleet.root : base, span);
    return (
      moved.find(
        ({ path, home, formerBase }) =>
          baseOf(fleet, home) === base && path.replace(base, () => formerBase) === target,
      ) ?? moved.find(({ path }) => path === target)
    );
  };
  const withoutList = text.replace(LISTED_POINTER, (line, span: string, when: string) => {
    const named = namedBy(span, line);
    if (!named || named.extract) return line;
    if (USUAL_IN_LIST.test(when)) return '';
    const name = portablePath(fleet.root, file);
    draft.warn(
      `${name} keeps your words "${excerpt(when)}" from the pointer to ${span}. Delete them if they are of no use now.`,
    );
    return line.replace(
      /`.*?(?=: read it when )/,
      () => `What was in ${basename(span)} is in these instructions again`,
    );
  });
  const withImports = (part: string): string =>
    part.replace(INLINE_POINTER, (pointer, span: string, enclosed?: string, open = '') => {
      const named = namedBy(span, pointer);
      if (!named?.extract) return pointer;
      const imported = importOf(file, named.path);
      const when: string = enclosed ?? open;
      const usual = wordingsFor(fleet, named).find((one) => (enclosed ? when === one : when.startsWith(one)));
      if (enclosed) return usual ? imported : `${imported} (read it when ${when})`;
      return imported + withImports(usual ? when.slice(usual.length) : ` read it when ${when}`);
    });
  return withImports(withoutList === text ? text : withoutList.replace(EMPTY_LIST, '')).replace(NOTE, '');
}

/** What slim may have written after "read it when" for a document, longest first. It named the first heading. */
function wordingsFor({ files }: Fleet, { path, extract = path }: Moved): string[] {
  const asides = /\s*\(.*|\s[—–-]\s.*|[@`<>()]|[\p{Extended_Pictographic}\p{Variation_Selector}]/gu;
  return [path, extract]
    .flatMap(
      (file) => outline(readText(files, file) ?? '').find(({ kind }) => kind === 'heading')?.text ?? [],
    )
    .concat(basename(path, extname(path)), 'its subject')
    .map((topic) => USUAL + excerpt(topic.replace(asides, '').replace(/:\s*$|^\s*\p{Lu}+:/u, '')))
    .sort((a, b) => b.length - a.length);
}

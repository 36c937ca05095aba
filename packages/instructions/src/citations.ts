import { posix } from 'node:path';
import { withoutBrief } from '@memfleet/model/hook-script';

/** Every subagent is told to follow these files, so citing them says nothing about what it needs. */
const MAIN_FILE = /^(?:\.claude\/)?(?:claude(?:\.local)?|agents)\.md$/i;
const WIKI_LINK = /\[\[([^[\]|#\n]+)[^[\]\n]*\]\]/g;
/** The chars that can continue a file name. Chinese and Japanese are left out, since they put no space around one. */
const NAME_CHAR = '[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\p{N}]';

const comparable = (text: string) => text.normalize().toLowerCase().replace(/\\_/g, '_').replace(/\\/g, '/');

function mentions(text: string, name: string): boolean {
  const literal = name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replaceAll(' ', '(?: |%20)');
  return new RegExp(`(?<!${NAME_CHAR}[-_.]?)${literal}(?![-_]?${NAME_CHAR})`, 'u').test(text);
}

/** Whether a subagent's definition names this file: by its path, by its file name, or as `[[name]]`. */
export function citesFile(definitionText: string, fileFromRoot: string): boolean {
  const file = comparable(fileFromRoot);
  if (MAIN_FILE.test(file)) return false;
  const text = comparable(withoutBrief(definitionText));
  const { base, name, dir } = posix.parse(file);
  if (MAIN_FILE.test(base)) return mentions(text, `${posix.basename(dir)}/${base}`);
  const linked = [...text.matchAll(WIKI_LINK)].map(([, target = '']) => posix.basename(target.trim()));
  return mentions(text, base) || linked.includes(name);
}

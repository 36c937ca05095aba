import { unescape as percentDecoded } from 'node:querystring';
import type { Span } from '@memfleet/base/markdown';

/** Words that may be a path. The span is that of the path, less any `./`, variable, line number or fragment. */
export interface Mention extends Span {
  /** With `/`, and no slash at either end. */
  path: string;
  form: 'link' | 'quoted' | 'word';
  /** The path's prefix. `project` and `skill` stand for `$CLAUDE_PROJECT_DIR` and `$CLAUDE_SKILL_DIR`. */
  anchor: '' | './' | '/' | 'project' | 'skill';
}

const LETTER = String.raw`\w@+\u00C0-\u1FFF-`;
/** These scripts put no space between a path and the prose, so they count only between a slash and more path. */
const UNSPACED = String.raw`\u3040-\u9FFF\uAC00-\uD7AF`;
const ODD_NAME = String.raw`(?<=/)(?:[\w-]{0,40}[${UNSPACED}][\w${UNSPACED}-]{0,40}|\([\w-]+\)|\[+[\w.-]+\]+)(?=/|\.\w)`;
/** Matches from a word's first dot or slash, which is quick to find. The lookbehind captures the start of the word. */
const WORD = new RegExp(
  `(?:/|[.](?=[./${LETTER}]))(?<=(?<![./${LETTER}])([${LETTER}]*).)(?:${ODD_NAME}|[./${LETTER}])*`,
  'g',
);
const LINK =
  /\]\([ \t]*(?:<([^<>\n]*)>|((?:[^\s()]|\([^\s()]*\))+))|^ {0,3}\[[^\]\n]+\]:[ \t]*<?([^\s>]+)/dgm;
/** A path in quotes that has a space, a backslash or another script, and so is not one word. */
const QUOTED =
  /([`"'])(?=[^`"'\n]{0,120}?[ \\\u2000-\uFFFF])([\w.\u00C0-\uFFFF][\w .()/\\\u00C0-\uFFFF-]{1,160}(?:\.[a-z]\w{0,5}|\/))(?::\d+)?\1/g;
const VARIABLE = /\$\{?CLAUDE_(?:(PROJECT)|SKILL)_DIR\}?"?$/;
/**
 * Matches if a word is only the end of a variable, placeholder, glob, revision or URL. It is tested on the word's first
 * char and the two before.
 */
const CONTINUES = /(?:[$}\\%]|\w[:>]).$|(?:[~>\])]|\w"|(?<!\*)\*)[./]$|\*\/$/;
/** A dotfile, or a name with a short extension. `user.isActive` is code. */
const FILE_NAME = /^\.[a-z][\w.-]{2,}$|(?:\w\w|[^\0-~])\.(?:[a-z][a-z\d]{0,5}|R|Rmd)$/;

/** Uses no Markdown parser, for speed. Most false matches do no harm, since git never tracked them. */
export function mentionsIn(text: string): Mention[] {
  const mentions: Mention[] = [];
  const add = (form: Mention['form'], at: number, written: string, given?: Mention['anchor']) => {
    const lead = /^(?:\.[/\\]|\/)?/.exec(written)?.[0] ?? '';
    const own = written.slice(lead.length).replace(/[/\\]$/, '');
    const path = form === 'link' ? percentDecoded(own) : own.replaceAll('\\', '/');
    const anchor = given ?? (lead === '/' ? lead : lead && './');
    const start = at + lead.length;
    if (/[^./]/.test(path) && !/^\/|\/\/|\.{3}|[*…\0]/.test(path))
      mentions.push({ start, end: start + own.length, path, form, anchor });
  };

  const linkEnds = new Map<number, number>();
  for (const { indices } of text.includes('](') || text.includes(']:') ? text.matchAll(LINK) : []) {
    const [start, end] = indices?.[1] ?? indices?.[2] ?? indices?.[3] ?? [0, 0];
    const target = text.slice(start, end).replace(/[#?].*|:\d+(?:[-:]\d+)?$/, '');
    linkEnds.set(start, end);
    if (/[./]/.test(target) && !/^(?:[A-Za-z][\w+.-]*:|www\.|~)/.test(target)) add('link', start, target);
  }
  for (const { 2: written = '', index } of text.matchAll(QUOTED)) add('quoted', index + 1, written);

  let linkEnd = 0;
  for (const { 0: tail, 1: head = '', index: tailAt } of text.matchAll(WORD)) {
    const [word, index] = [head + tail, tailAt - head.length];
    linkEnd = linkEnds.get(index) ?? linkEnd;
    if (index < linkEnd) continue;
    const written = word.replace(/^@|\.+$/g, '');
    const at = index + Number(word.startsWith('@'));
    if (!written.includes('/') && (!FILE_NAME.test(written) || text[index + word.length] === '(')) continue;
    const before = text.slice(Math.max(0, index - 24), index);
    const slash = written.indexOf('/');
    const variable = before.includes('$') && slash !== -1 && VARIABLE.exec(before + written.slice(0, slash));
    if (variable) add('word', at + slash, written.slice(slash), variable[1] ? 'project' : 'skill');
    else if (!CONTINUES.test(before.slice(-2) + word[0])) add('word', at, written);
  }
  return mentions;
}

export const isImport = ({ text }: { text: string }, { start, anchor }: Mention): boolean =>
  text[start - anchor.length - 1] === '@';

import { memoizeWeakly } from '@memfleet/base/files';
import { bodyStart, type Span } from '@memfleet/base/markdown';

type Text = { text: string };

/** A fenced block's content, or a code span's. */
interface Code extends Span {
  /** Undefined for a span. */
  language?: string;
}

const FENCE = /^[ \t>]*(`{3,}|~{3,})[ \t]*([^\s`]*)[^`\n]*$/gm;
const SHELL = /^(?:(?:ba|z|fi)?sh|shell|console|terminal|powershell|text|txt|)$/i;
/** How far to look on each side of a name, so that a file that is one line does not take quadratic time. */
const WINDOW_CHARS = 2_000;

const fencesOf = memoizeWeakly(({ text }: Text): Code[] => {
  const fences: Code[] = [];
  let opening = '';
  for (const { 0: line, 1: marks = '', 2: language, index } of text.matchAll(FENCE)) {
    if (!opening) {
      fences.push({ start: index + line.length, end: text.length, language });
      opening = marks;
    } else if (marks.startsWith(opening) && !language) {
      (fences.at(-1) as Code).end = index;
      opening = '';
    }
  }
  return fences;
});

const textBefore = (text: string, at: number) => text.slice(Math.max(0, at - WINDOW_CHARS), at);
const lastLineOf = (text: string) => text.slice(text.lastIndexOf('\n') + 1);

export function codeAt(source: Text, at: number): Code | undefined {
  const fence = fencesOf(source).find(({ start, end }) => start <= at && at < end);
  if (fence) return fence;
  const parts = lastLineOf(textBefore(source.text, at)).split(/`+/);
  const rest = /^[^`\n]*(?=`)/.exec(source.text.slice(at, at + WINDOW_CHARS))?.[0];
  return parts.length % 2 === 0 && rest !== undefined
    ? { start: at - (parts.at(-1) as string).length, end: at + rest.length }
    : undefined;
}

/** The arguments of each `cd` that comes earlier in the same code. */
export function dirsEnteredBefore(source: Text, at: number): { dir: string; isOnSameLine: boolean }[] {
  const before = textBefore(source.text, at);
  if (!before.includes('cd ')) return [];
  const start = codeAt(source, at)?.start;
  const code =
    start === undefined ? lastLineOf(before) : before.slice(Math.max(0, before.length - (at - start)));
  return [...code.matchAll(/(?<![\w-])cd +(?:"([^"\n]+)"|([^\s;&|)]+))(?=[\s;&])/g)].map((match) => ({
    dir: match[1] ?? match[2] ?? '',
    isOnSameLine: !/\n|\)\s*[;&]/.test(code.slice(match.index)),
  }));
}

const SAYS_GONE =
  /\b(?:deleted|removed|dropped|retired|gone|archived|moved|renamed|replace[ds]|superseded|no longer|former(?:ly)?|previously|used to|obsolete|deprecated|git-?ignored|untracked|upstream|there is no|(?:not|n['’]t|never) (?:yet )?exist\w*)\b|gelöscht|eliminad|supprimé|удал[её]н|已删除|削除(?:済|され|した)|삭제[됨되]/i;
const IS_IMAGINED =
  /\b(?:propos\w+|planned|suggested|hypothetical|not yet|to be (?:created|added|written)|(?:will|would|could) (?:be|go|live|create|add)|placeholder|if (?:present|any|available)|(?:if|unless|whether)\b[^.;]{0,80}\b(?:exists?|missing|absent|present))\b/i;
const HEADS_EXAMPLES = /(?<![\w/.-])(?:examples?|history|changelog)(?![\w/-])/i;
/** Text just before a name that marks it as unwanted, old, or only an example. */
const BEFORE_UNWANTED_OR_EXAMPLE =
  /\b(?:(?:rm|mv)(?: -\w+)?|not|no|instead of|was|old|legacy|(?:migrated|ported|extracted|switched)(?: away)? from)(?: the)?[ :]+[`"'*@[]*(?:\.?\/)?$|(?:\be\.g\.|\bfor (?:example|instance)|\bsuch as|\bexample:)(?:[^.;)]|\.\S){0,100}$/i;
/** Text just before the name of a file that is yet to be created. */
const BEFORE_NEW_FILE =
  /(?:\b(?:(?:re-?)?creat(?:es?|ing)|generates?|writes?|produces?|touch|mkdir(?: -p)?|tee)(?: (?:an?|the|new|file|directory|folder|named|called|at))*|\b(?:writ(?:es?|ten)|save[ds]?|outputs?|logs?|appends?|copy)\b[^.;`]{0,60}? (?:to|as|in|into)|\S +>>?| -o| --out\w*)[ :=]+[`"'*[]*(?:\.?\/)?$/i;
/** Text just after such a name: a note like "(new)", or a pattern for new files in a folder, like `/<name>`. */
const AFTER_NEW_FILE = /^(?:[`/]* *\((?:new|optional|generated)\b|\/[<{])/i;
const BLOCK_BREAK =
  /\n\s*\n|\n(?=\s*(?:[-*+|#]|\d+[.)])[ #])|(?<=^#.*)\n|(?<!\be\.g|\bi\.e)[.!?]\s+(?=[A-Z*])|。/m;
/** Names in code, and paths, are no part of what a sentence says. */
const proseOf = (text: string) => text.replace(/`[^`\n]*`|[\w.-]*\/[\w./-]*|[\w-]+\.\w+/g, '_');

/**
 * Whether the text around a name shows that the file need not exist: it is an example, is said to be gone, or is yet to
 * be created. If git shows that the path has moved to `newPath`, an instruction to create it is stale too.
 */
export function isExcused(source: Text, { start, end }: Span, newPath?: string): boolean {
  const { text } = source;
  const code = codeAt(source, start);
  const isFenced = code?.language !== undefined;
  if (isFenced && !SHELL.test(code.language as string)) return true;
  const [before, after] = [textBefore(text, start), text.slice(end, end + WINDOW_CHARS)];
  const isOpen = (opening: string, closing: string) =>
    before.lastIndexOf(opening) > before.lastIndexOf(closing);
  if (isOpen('<!--', '-->') || isOpen('<example>', '</example>')) return true;

  const line = lastLineOf(before);
  // In a drawing of a tree, a name is relative to the folder drawn above it.
  if (/[├└│]/.test(line)) return true;
  const isQuoted = /(?:^|\s)["“][^"“”]*\s[^"“”]*$/.test(line) && /^[^"“\n]*["”]/.test(after);
  if (isQuoted && !isFenced && start > bodyStart(text)) return true;

  const { head, tail, sentence, above } = wordsAround(source, { start, end });
  return (
    BEFORE_UNWANTED_OR_EXAMPLE.test(head.slice(-200)) ||
    (newPath === undefined && (BEFORE_NEW_FILE.test(head.slice(-200)) || AFTER_NEW_FILE.test(tail))) ||
    // A sentence that has both paths sets the old one against the new.
    (newPath !== undefined &&
      `${head} ${tail}`
        .split(/[\s`'"(),;*]+|\.(?!\S)/)
        .some((word) => word.replace(/^\.?\/|\/$/g, '') === newPath)) ||
    // It is the label of a link to another repo's file.
    /^`?\]\(https?:/.test(tail) ||
    [sentence, above].some((words) => SAYS_GONE.test(words) || IS_IMAGINED.test(words)) ||
    HEADS_EXAMPLES.test(above)
  );
}

/** A ban that protects a file, and so holds wherever the file is. */
const PROTECTS =
  /(?:\b(?:never|not)|n['’]t)\W+(?:be )?(?:hand-)?(?:edit|modif|chang|touch|delet|remov|overwrit|skip|forget)\w*/gi;
const NEGATES =
  /(?<!\p{L})(?:never|not?|cannot|nothing|nobody|avoid|stop|(?:stay|keep) (?:out|away)|off.limits|forbid\w*|prohibi\w*|ban(?:ned)?|disallowed|nie(?:mals)?|nicht|kein\w*|verboten|nunca|não|jamais|pas|non|interdit\w*|не|нельзя|никогда|запрещ\p{L}*)(?!\p{L})|n['’]t\b|[❌🚫⛔禁勿]|不[要得可能准]|ない|ません|금지|마세요|않/iu;

/** Whether the text may ban a path, as in "never import from …". With the new path, that may ban the right place. */
export function mayBeBanned(source: Text, span: Span): boolean {
  const { sentence, above } = wordsAround(source, span);
  return NEGATES.test(`${above}\n${sentence}`.replace(PROTECTS, ''));
}

/** All that gives a name its meaning: its heading and lead-in, its sentence, and the rest of its line. */
export function passageOf(source: Text, span: Span): string {
  const { head, tail, above } = wordsAround(source, span);
  const [restOfLine] = source.text.slice(span.start, span.end + WINDOW_CHARS).split('\n', 1);
  const line = lastLineOf(textBefore(source.text, span.start)) + restOfLine;
  // Line endings differ between checkouts, and whether `tail` has its full stop depends on the text after it.
  return [above, head, tail.replace(/[.!?]\s*$/, ''), line]
    .map((part) => part.replaceAll('\r', '').trim())
    .join('\n');
}

/** A name's sentence, which in a fence is its line: the parts on each side, and its prose. `above` introduces it. */
function wordsAround(source: Text, { start, end }: Span) {
  const { text } = source;
  const code = codeAt(source, start);
  const isFenced = code?.language !== undefined;
  const limit = isFenced ? '\n' : BLOCK_BREAK;
  const head = textBefore(text, start).split(limit).at(-1) as string;
  const tail = text.slice(end, end + WINDOW_CHARS).split(limit, 1)[0] as string;
  const sentence = proseOf(head + text.slice(start, end) + tail);
  return { head, tail, sentence, above: proseOf(leadOf(source, isFenced ? code.start : start)) };
}

/** The heading above an offset, and the line that introduces its list or fence. */
function leadOf(source: Text, at: number): string {
  const lines = textBefore(source.text, at).split('\n');
  const isInList = /^\s*(?:[-*+|]|\d+[.)]|```|~~~)/.test(lines.pop() as string);
  const lead = isInList ? (lines.findLast((line) => /^(?![-*+|] |\d+[.)] )\S/.test(line)) ?? '') : '';
  const heading = headingsOf(source).findLast(({ index }) => index < at)?.[0] ?? '';
  return `${heading}\n${/(?::|\*\*)\s*$/.test(lead) ? lead : ''}`;
}

const headingsOf = memoizeWeakly((source: Text) =>
  [...source.text.matchAll(/^#{1,6} .*/gm)].filter(({ index }) => !codeAt(source, index)),
);

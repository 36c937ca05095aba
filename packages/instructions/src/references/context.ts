import { memoizeWeakly } from '@memfleet/base/files';
import { bodyStart, type Span } from '@memfleet/base/markdown';

type Text = { text: string };

/** A fenced block's content, or a code span's. */
export interface Code extends Span {
  /** Undefined for a span. */
  language?: string;
}

const FENCE = /^[ \t>]*(`{3,}|~{3,})[ \t]*([^\s`]*)[^`\n]*$/gm;
const SHELL = /^(?:(?:ba|z|fi)?sh|shell|console|terminal|powershell|text|txt|)$/i;
/** Lines are cut here, so that a file that is one line does not take quadratic time. */
const MOST_CHARS = 2_000;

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

const textBefore = (text: string, at: number) => text.slice(Math.max(0, at - MOST_CHARS), at);
const lastLineOf = (text: string) => text.slice(text.lastIndexOf('\n') + 1);

export function codeAt(source: Text, at: number): Code | undefined {
  const fence = fencesOf(source).find(({ start, end }) => start <= at && at < end);
  if (fence) return fence;
  const parts = lastLineOf(textBefore(source.text, at)).split(/`+/);
  const rest = /^[^`\n]*(?=`)/.exec(source.text.slice(at, at + MOST_CHARS))?.[0];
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
/** What comes just before a name that is to be shunned, or is one of many that would do. */
const LEADS_AWAY =
  /\b(?:(?:rm|mv)(?: -\w+)?|not|no|instead of|was|old|legacy)(?: the)?[ :]+[`"'*@[]*(?:\.?\/)?$|(?:\be\.g\.|\bfor (?:example|instance)|\bsuch as|\bexample:)(?:[^.;)]|\.\S){0,100}$/i;
/** What comes just before a file that is to be made. */
const LEADS_TO_NEW =
  /(?:\b(?:(?:re-?)?creat(?:es?|ing)|generates?|writes?|produces?|touch|mkdir(?: -p)?|tee)(?: (?:an?|the|new|file|directory|folder|named|called|at))*|\b(?:writ(?:es?|ten)|save[ds]?|outputs?|logs?|appends?|copy)\b[^.;`]{0,60}? (?:to|as|in|into)|\S +>>?| -o| --out\w*)[ :=]+[`"'*[]*(?:\.?\/)?$/i;
/** What comes just after one: a mark, or the pattern for the names of new files in a folder. */
const FOLLOWS_NEW = /^(?:[`/]* *\((?:new|optional|generated)\b|\/[<{])/i;
const BLOCK_BREAK =
  /\n\s*\n|\n(?=\s*(?:[-*+|#]|\d+[.)])[ #])|(?<=^#.*)\n|(?<!\be\.g|\bi\.e)[.!?]\s+(?=[A-Z*])|。/m;
/** Names in code, and paths, are no part of what a sentence says. */
const proseOf = (text: string) => text.replace(/`[^`\n]*`|[\w.-]*\/[\w./-]*|[\w-]+\.\w+/g, '_');

/**
 * Whether the text around a name shows that it need not exist: it is an example, is said to be gone, or is yet to be made.
 * To make a file in a place that `hasMoved` is no excuse.
 */
export function isExcused(source: Text, { start, end }: Span, hasMoved = false): boolean {
  const { text } = source;
  const code = codeAt(source, start);
  const isFenced = code?.language !== undefined;
  if (isFenced && !SHELL.test(code.language as string)) return true;
  const [before, after] = [textBefore(text, start), text.slice(end, end + MOST_CHARS)];
  const isOpen = (opening: string, closing: string) =>
    before.lastIndexOf(opening) > before.lastIndexOf(closing);
  if (isOpen('<!--', '-->') || isOpen('<example>', '</example>')) return true;

  const line = lastLineOf(before);
  // In a drawing of a tree, a name starts at the line above it.
  if (/[├└│]/.test(line)) return true;
  const isQuoted = /(?:^|\s)["“][^"“”]*\s[^"“”]*$/.test(line) && /^[^"“\n]*["”]/.test(after);
  if (isQuoted && !isFenced && start > bodyStart(text)) return true;

  const head = isFenced ? line : (before.split(BLOCK_BREAK).at(-1) as string);
  const tail = after.split(isFenced ? '\n' : BLOCK_BREAK, 1)[0] as string;
  const sentence = proseOf(head + text.slice(start, end) + tail);
  const above = proseOf(leadOf(source, isFenced ? code.start : start));
  return (
    LEADS_AWAY.test(head.slice(-200)) ||
    (!hasMoved && (LEADS_TO_NEW.test(head.slice(-200)) || FOLLOWS_NEW.test(tail))) ||
    // It is the label of a link to another repo's file.
    /^`?\]\(https?:/.test(tail) ||
    [sentence, above].some((words) => SAYS_GONE.test(words) || IS_IMAGINED.test(words)) ||
    HEADS_EXAMPLES.test(above)
  );
}

/** The heading over a place, and the line that leads into its list or fence. */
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

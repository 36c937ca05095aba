// Keeps a note's summaries (its index line and its description) true after an edit.
import { excerpt, isFunctionWord, wordsOf } from '@memfleet/base/files';
import { applyEdits, bodyStart } from '@memfleet/base/markdown';
import { linkTo, noteFrom, PIN } from '@memfleet/model/store';

const SUMMARY_CHARS = 150;
const LINE = /^(\s*[-*+] +)\[([^\]\n]*)\]\((<[^>\n]*>|[^\s()]*)\)(?: *[—–:-] *)?(.*)$/s;

const wordsIn = (text: string) => wordsOf(text.toLowerCase());
const contentWordsIn = (text: string) => wordsIn(text).filter((word) => !isFunctionWord(word));

const sentencesOf = (note: string) =>
  note
    .slice(bodyStart(note))
    .split(/\r?\n\s*(?:\r?\n|(?=[-*+#|] ))|(?<=[.!?])\s+(?=\p{Lu})|(?<=[。！？])/u)
    .map((text) =>
      text
        .replace(/\s+/g, ' ')
        .replace(/^ ?(?:[-*+]|#+) /, '')
        .trim(),
    )
    .filter(Boolean);

/** Returns a function that gives a replacement for a summary, if the edit has made that summary untrue. */
function correctorFor(before: string, after: string): (summary: string) => string | undefined {
  const [old, fresh] = [sentencesOf(before), sentencesOf(after)];
  const [removed, added] = [
    old.filter((one) => !fresh.includes(one)),
    fresh.filter((one) => !old.includes(one)),
  ];
  const present = new Set(wordsIn(fresh.join(' ')));
  const gone = new Set(contentWordsIn(removed.join(' ')).filter((word) => !present.has(word)));
  return (summary) => {
    const words = contentWordsIn(summary);
    const shareIn = (sentence: string) => {
      const own = new Set(wordsIn(sentence));
      return words.filter((word) => own.has(word)).length / words.length;
    };
    // Adding "not" removes no word, so a summary is also untrue if the sentence that it sums up has changed.
    if (!words.some((word) => gone.has(word)) && !removed.some((sentence) => shareIn(sentence) > 0.5))
      return undefined;
    const [best = ''] = (added.length > 0 ? added : fresh).toSorted((a, b) => shareIn(b) - shareIn(a));
    return excerpt(best, SUMMARY_CHARS);
  };
}

/** The edited note, with a new description if the user left one that is no longer true. */
export function withTrueDescription(before: string, after: string): string {
  const { description } = noteFrom(after);
  const sentence =
    description && description === noteFrom(before).description && correctorFor(before, after)(description);
  const field = sentence && /^description:.*(?:\r?\n[ \t]+.*)*/m.exec(after.slice(0, bodyStart(after)));
  if (!field) return after;
  const text = `description: ${JSON.stringify(sentence)}`;
  return applyEdits(after, [{ start: field.index, end: field.index + field[0].length, text }]);
}

/** The note's entry after the edit. Undefined if it may be untrue and is not in a form that can be rewritten. */
export function trueEntry(entry: string, before: string, after: string): string | undefined {
  const [was, now, correct] = [noteFrom(before), noteFrom(after), correctorFor(before, after)];
  const [, bullet, title = '', target = '', rest = ''] = LINE.exec(entry) ?? [];
  if (!bullet) return correct(entry) === undefined && was.description === now.description ? entry : undefined;
  const summary = rest.replace(PIN, '').trim();
  const described =
    now.description !== was.description
      ? now.description && excerpt(now.description, SUMMARY_CHARS)
      : undefined;
  const newSummary = described ?? correct(summary) ?? summary;
  // A title of one word names the subject, and claims nothing.
  const newTitle =
    now.name !== was.name ? now.name : contentWordsIn(title).length > 1 ? correct(title) : undefined;
  if (newSummary === summary && !newTitle) return entry;
  const link = newTitle
    ? linkTo(newTitle, '').replace(/\(\)$/, () => `(${target})`)
    : `[${title}](${target})`;
  return [
    bullet + link,
    newSummary && newSummary !== newTitle && `— ${newSummary}`,
    rest.includes(PIN) && PIN,
  ]
    .filter(Boolean)
    .join(' ');
}

// Keeps a note's summaries (its index line and its description) true after an edit.
import { isFunctionWord, unique, wordsOf } from '@memfleet/base/files';
import { applyEdits, bodyStart } from '@memfleet/base/markdown';
import { hasLink, linkTo, mayBeRule, noteFrom, PIN } from '@memfleet/model/store';

const LINE = /^(\s*[-*+] +)\[([^\]\n]*)\]\((<[^>\n]*>|[^\s()]*)\)(?: *[—–:-] *)?([^\r\n]*)(.*)$/s;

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

/** A summary may hold several statements, and the note may lack some of them. */
const CLAUSE_BREAK = /; |[.!?] (?=\p{Lu})|[；。！？](?=.)/u;
/** With this many words that a sentence lacks, a clause says something of its own. */
const OWN_WORDS = 3;
/** A longer sentence is no summary, but mostly a block of code or a list. It would crowd other entries out of the index. */
const MOST_CHARS = 400;

type Change = { was: string; now: string };

/**
 * Returns a function that replaces each clause of a summary that sums up a changed sentence, or a changed `description`.
 * It gives undefined if such a clause also says something else, since that would no longer load.
 */
function correctorFor(before: string, after: string) {
  const [old, fresh] = [sentencesOf(before), sentencesOf(after)];
  const removed = old.filter((one) => !fresh.includes(one));
  const added = fresh.filter((one) => !old.includes(one));
  const kept = old.filter((one) => fresh.includes(one));
  const present = new Set(wordsIn(fresh.join(' ')));
  const gone = new Set(contentWordsIn(removed.join(' ')).filter((word) => !present.has(word)));
  const corrected = (clause: string, description: Change | undefined) => {
    if (!clause) return description?.now ?? clause;
    const words = contentWordsIn(clause);
    const lacks = (sentence: string) => {
      const own = new Set(wordsIn(sentence));
      return words.filter((word) => !own.has(word)).length;
    };
    const closest = (sentences: string[]) => sentences.toSorted((a, b) => lacks(a) - lacks(b))[0] ?? '';
    const sumsUp = (sentence: string) => lacks(sentence) * 2 < words.length;
    const isDescribed = description && sumsUp(description.was);
    const source = isDescribed ? description.was : closest(removed);
    const hasOldWord = words.some((word) => gone.has(word));
    // Adding "not" removes no word, so a clause is also untrue if the sentence that it sums up has changed.
    if (!sumsUp(source) && !hasOldWord) return clause;
    const saysMore = hasLink(clause) || lacks(source) >= (hasOldWord && !mayBeRule(clause) ? OWN_WORDS : 1);
    const joinsSentences = lacks([source, ...old].join(' ')) < lacks(source);
    if (saysMore || joinsSentences) return undefined;
    if (isDescribed) return description.now;
    const successor = closest(added.length > 0 ? added : fresh);
    return lacks(closest(kept)) > lacks(source) && successor.length <= MOST_CHARS ? successor : undefined;
  };
  return (summary: string, description?: Change): string | undefined => {
    const clauses = summary.split(CLAUSE_BREAK);
    const next = clauses.map((clause) => corrected(clause, description));
    if (next.includes(undefined)) return undefined;
    if (next.every((clause, at) => clause === clauses[at])) return summary;
    return unique(next).join('; ').replaceAll('.; ', '; ');
  };
}

/** The edited note, with a new description if the user left one that is no longer true. Undefined if it cannot be rewritten. */
export function withTrueDescription(before: string, after: string): string | undefined {
  const { description } = noteFrom(after);
  const field = /^description:.*(?:\r?\n[ \t]+.*)*/m.exec(after.slice(0, bodyStart(after)));
  if (!field || !description || description !== noteFrom(before).description) return after;
  const sentence = correctorFor(before, after)(description);
  if (sentence === description) return after;
  const text = `description: ${JSON.stringify(sentence)}`;
  return sentence && applyEdits(after, [{ start: field.index, end: field.index + field[0].length, text }]);
}

/** The note's entry after the edit. Undefined if it may be untrue and is not in a form that can be rewritten. */
export function trueEntry(entry: string, before: string, after: string): string | undefined {
  const [was, now, correct] = [noteFrom(before), noteFrom(after), correctorFor(before, after)];
  const [, bullet, title = '', target = '', rest = '', below = ''] = LINE.exec(entry) ?? [];
  const holds = (text: string) => correct(text) === text;
  if (!bullet) return holds(entry) && was.description === now.description ? entry : undefined;
  const summary = rest.replace(PIN, '').trim();
  const described = now.description !== was.description && now.description;
  const newSummary = correct(
    summary,
    described ? { was: was.description ?? '', now: described.replace(/\s+/g, ' ') } : undefined,
  );
  // A title of one word names the subject, and claims nothing.
  const newTitle =
    (now.name !== was.name && now.name) || (contentWordsIn(title).length > 1 ? correct(title) : title);
  if (newSummary === undefined || newTitle === undefined || !holds(below)) return undefined;
  if (newSummary === summary && newTitle === title) return entry;
  const link =
    newTitle === title ? `[${title}](${target})` : linkTo(newTitle, '').replace(/\(\)$/, () => `(${target})`);
  // A title is cut short, and half a sentence may say the opposite of the whole.
  if (newTitle !== title && link.includes('…](')) return undefined;
  const parts = [
    bullet + link,
    newSummary && newSummary !== newTitle && `— ${newSummary}`,
    rest.includes(PIN) && PIN,
  ];
  return parts.filter(Boolean).join(' ') + below;
}

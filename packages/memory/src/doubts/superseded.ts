import { groupBy, isFunctionWord, wordsOf } from '@memfleet/base/files';
import { looseName } from '@memfleet/model/store';
import { clausesOf, type Note, titleOf } from './statements.ts';

const PENDING =
  /\bnot (?:yet|been|started)\b|\bnot \w+ yet\b|\b(?:pending|unresolved|todo|in progress)\b|(?:\b(?:still|remains?|is|are|left)|[\d,:]|^) *open\W*$|\b(?:still|remains?) open\b/i;
const DONE = /\b(?:closed|resolved|fixed|done|completed?|finished|merged|shipped)\b/i;
const HEDGED = /\b(?:not|never|part|partly|partial(?:ly)?|until|once|when|if|be|reopened)\b/i;
/** A title with such a word reports how something went. */
const OUTCOME = /\b(?:results?|outcome|findings)\b/i;
const STAGE = /\b(?:plan(?:ned|ning)?|scoping|proposal|draft|status|open|now|yet|run|started)\b/i;
const STATUS = new RegExp([PENDING, DONE, OUTCOME, STAGE].map(({ source }) => source).join('|'), 'gi');
/** `#12`, `ABC-12`, or `ABC-12/13` for two. */
const TICKETS = /(#|\b[A-Z]{1,10}-)(\d+(?:\/\d+)*)/g;

const ticketsIn = (text: string) =>
  [...text.matchAll(TICKETS)].flatMap(([, prefix, numbers = '']) =>
    numbers.split('/').map((number) => `${prefix}${number}`),
  );
const isDone = (clause: string) => DONE.test(clause) && !HEDGED.test(clause) && !PENDING.test(clause);

/** What an entry calls open or done: the tickets that its clauses name, and the subject of its title. */
function statesOf(note: Note): { note: Note; subject: string; isOpen: boolean }[] {
  if (!note.prose.match(STATUS)) return [];
  const clauses = clausesOf(note);
  const [head = '', next = ''] = clauses;
  const states = clauses
    .filter((clause) => (PENDING.test(clause) && !DONE.test(clause)) || isDone(clause))
    .flatMap((clause) => ticketsIn(clause).map((subject) => ({ note, subject, isOpen: !isDone(clause) })));

  // In "Load test results: 40 a second", the subject ends at the word "results".
  const title = head.replace(/(?<=results?|outcome|findings)\W{0,2}: .*/is, '');
  const words = wordsOf(title.replace(STATUS, ' ').toLowerCase()).filter((word) => !isFunctionWord(word));
  const own = clauses.filter((clause) => clause === head || ticketsIn(clause).length === 0);
  const isOpen = own.some((clause) => PENDING.test(clause));
  if (words.length === 0 || !(isOpen || OUTCOME.test(head) || isDone(head) || isDone(next))) return states;
  // The same words under two headings are about two things, but a title stands on its own.
  return [
    ...states,
    { note, subject: `${note.file ? '' : note.context}\0${words.sort().join(' ')}`, isOpen },
  ];
}

/** Each entry that calls something open, with a later one that calls it done. `notes` are the oldest first. */
function settledAmong(notes: Note[]): [Note, string][] {
  const dateOf = ({ prose }: Note) =>
    prose
      .match(/\d{4}-\d\d-\d\d/g)
      ?.sort()
      .at(-1);
  return [...groupBy(notes.flatMap(statesOf), ({ subject }) => subject)].flatMap(([subject, states]) => {
    const last = states.findLastIndex(({ isOpen }) => !isOpen);
    const done = states[last]?.note;
    if (!done) return [];
    const isTicket = !subject.includes('\0');
    const reason = `it calls ${isTicket ? subject : 'something'} open, which ${titleOf(done)} reports as done`;
    return states.flatMap(({ note, isOpen }, at): [Note, string][] => {
      const [opened, closed] = [dateOf(note), dateOf(done)];
      // A note that calls a ticket open after it was closed is about follow-up work, and is not superseded.
      const isEarlier = opened && closed && opened !== closed ? opened < closed : at < last || !isTicket;
      return isOpen && note !== done && isEarlier ? [[note, reason]] : [];
    });
  });
}

const LINK = String.raw`[\s:*]{1,4}(?:\[\[([^\]|#\n]{1,200})|\[[^\]\n]{0,200}\]\(([^()\n]{1,200})\))`;
const REPLACES = new RegExp(String.raw`\b(?:supersedes|replaces|obsoletes)${LINK}`, 'gi');
/** Matches only at the start of a line or clause. "X is replaced by" is about X, and not about the whole note. */
const REPLACED = new RegExp(
  String.raw`(?:^|[—–:.;] )[*> ]{0,4}(?:superseded|replaced|obsolete)\b[^a-z\n]{0,20}(?:by|see)${LINK}`,
  'gim',
);

/** The [old, new] pairs in which a note says, with a link, that it replaces the other or is replaced by it. */
function declaredAmong(notes: Note[]): [Note, Note][] {
  const byName = new Map(notes.flatMap((note) => (note.file ? [[looseName(note.file), note] as const] : [])));
  return notes.flatMap((note) => {
    const linked = (pattern: RegExp) =>
      [...`${note.text}\n${note.fileText}`.matchAll(pattern)]
        .flatMap(([, name, path]) => byName.get(looseName(name ?? path ?? '')) ?? [])
        .filter(({ file }) => file !== note.file);
    return [
      ...linked(REPLACES).map((old): [Note, Note] => [old, note]),
      ...linked(REPLACED).map((later): [Note, Note] => [note, later]),
    ];
  });
}

/** Each entry that another entry of its store has superseded, with the reason. */
export function supersededAmong(notes: Note[]): Map<Note, string> {
  return new Map([
    ...settledAmong(notes),
    ...declaredAmong(notes).map(([old, later]) => [old, `${titleOf(later)} is said to replace it`] as const),
  ]);
}

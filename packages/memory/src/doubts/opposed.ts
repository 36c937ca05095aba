import { groupBy, isFunctionWord, unique, wordsOf } from '@memfleet/base/files';
import { clausesOf, type Note } from './statements.ts';

/** What follows such a word, up to a comma, is what the clause is against. */
const AGAINST = /\b(?:not|never|no|avoid|instead of|rather than|over(?<=\bprefer\b.{1,80}))\b([^,]*)/g;
const STANCE = new Set(['avoid', 'instead', 'rather', 'prefer']);

// "Runs" and "run" are one word, and so is `snake_case`.
const subjectOf = (text: string) =>
  unique(
    wordsOf(text.replaceAll('_', ''))
      .filter((word) => !isFunctionWord(word) && !STANCE.has(word))
      .map((word) => word.replace(/s$/, '')),
  ).sort();

/** Pairs of notes that have a clause in the same words, one for its subject and one against. */
export function opposedAmong(notes: Note[]): Note[][] {
  const claims = notes
    .filter(({ text }) => !text.startsWith('|'))
    .flatMap((note) =>
      clausesOf(note)
        // In an entry with no file, the later clauses depend on the first, so only the first is compared.
        .slice(0, note.file ? undefined : 1)
        .map((written) => written.toLowerCase())
        .map((clause) => ({ note, clause, words: subjectOf(clause) })),
    )
    .filter(({ words }) => words.length > 1);
  const groups = groupBy(claims, ({ note, words }) => `${note.file ? '' : note.context}\0${words.join(' ')}`);
  return [...groups.values()].flatMap((group) => {
    if (group.length < 2) return [];
    const alike = group.map(({ note, clause }) => ({
      note,
      against: subjectOf([...clause.matchAll(AGAINST)].map(([, rest]) => rest).join(' ')),
    }));
    const con = alike.find(({ against }) => against.length > 0);
    const pro =
      con &&
      alike.find(
        ({ note, against }) => note !== con.note && !against.some((word) => con.against.includes(word)),
      );
    return pro ? [alike.filter((one) => one === pro || one === con).map(({ note }) => note)] : [];
  });
}

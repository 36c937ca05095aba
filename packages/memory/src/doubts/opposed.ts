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

/** Pairs with a clause in the same words, of which one is against what the other is for. Their titles may differ. */
export function opposedAmong(notes: Note[]): Note[][] {
  const claims = notes
    .filter(({ text }) => !text.startsWith('|'))
    .flatMap((note) =>
      clausesOf(note).map((written, at) => {
        const clause = written.toLowerCase();
        const against = subjectOf([...clause.matchAll(AGAINST)].map(([, rest]) => rest).join(' '));
        return { note, at, against, words: subjectOf(clause) };
      }),
    )
    // With no title, the later clauses of an entry are about what its first one names.
    .filter(({ note, at, words }) => words.length > 1 && (note.file || at === 0));
  const groups = groupBy(claims, ({ note, words }) => `${note.file ? '' : note.context}\0${words.join(' ')}`);
  return [...groups.values()].flatMap((alike) => {
    const con = alike.find(({ against }) => against.length > 0);
    const pro =
      con &&
      alike.find(
        ({ note, against }) => note !== con.note && !against.some((word) => con.against.includes(word)),
      );
    return pro ? [alike.filter((one) => one === pro || one === con).map(({ note }) => note)] : [];
  });
}

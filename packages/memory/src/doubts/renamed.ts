import { memoizeWeakly } from '@memfleet/base/files';
import type { Note } from './statements.ts';

/** A flag, a name with `_` or `.` in it, or one word in a code span. A plain word has too many other uses. */
const NAME = String.raw`(?<![\w./-])(?:--[a-z][\w-]*|\.?[A-Za-z][\w/-]*[_.][\w./-]*\w|\.[a-z][\w-]+|(?<=\x60)[A-Za-z][\w/-]+(?=\x60))`;
const NAMES = new RegExp(NAME, 'g');
const CHANGE = new RegExp(
  String.raw`(${NAME})\x60?(?: flag| option)?(?: (?:was|is|has been))?(?: renamed)? ?(?:→|->|\bto\b) ?\x60?(${NAME})`,
  'g',
);
const SAYS_RENAMED = /\brenam(?:e|ed|ing)\b/i;
const IS_NO_FACT = /\b(?:not|never|would|should|could|if|propos\w+)\b/i;

interface Rename {
  from: string;
  to: string;
  by: Note;
}

/** What these notes record as renamed, by its old name. A topic file's body has too many other arrows to count. */
const renamesIn = memoizeWeakly((notes: Note[]) => {
  const renames = notes.flatMap((by) =>
    `${by.prose}\n${/^description:.*/m.exec(by.fileText)?.[0] ?? ''}`
      .split(/[;\n]/)
      .filter((clause) => SAYS_RENAMED.test(clause) && !IS_NO_FACT.test(clause))
      .flatMap((clause) => [...clause.slice(0, 1000).matchAll(CHANGE)])
      .map(([, from = '', to = '']): [string, Rename] => [from, { from, to, by }]),
  );
  return new Map(renames);
});

/** The first rename among `all` whose old name the note uses. A note that also has the new name is not out of date. */
export function renameMissedBy(note: Note, all: Note[]): Rename | undefined {
  const renames = renamesIn(all);
  return (renames.size > 0 ? (note.prose.slice(0, 1000).match(NAMES) ?? []) : [])
    .flatMap((name) => renames.get(name) ?? [])
    .find(({ to }) => !note.prose.includes(to) && !note.fileText.includes(to));
}
